// Keeps a reader's place in a conversation while it grows. It works on the DOM, so scrolling renders no row again.

export interface TranscriptOptions {
  /** Follows new content for as long as the reader is at the end. */
  autoScroll?: boolean;
  defaultScrollPosition?: "start" | "end" | "last-anchor";
  /** How near to an edge counts as being at it. */
  scrollEdgeThreshold?: number;
  scrollMargin?: number;
  /** How much of the row before a new anchor stays in view. */
  scrollPreviousItemPeek?: number;
}

export interface Jump {
  align?: "start" | "center" | "end" | "nearest";
  behavior?: ScrollBehavior;
  scrollMargin?: number;
}

const isAnchor = (row: HTMLElement) => row.dataset.scrollAnchor === "true";

export class Transcript {
  options: TranscriptOptions = {};
  preserveOnPrepend = true;
  #parts: { viewport: HTMLElement; spacer: HTMLElement } | undefined;
  #rows: HTMLElement[] = [];
  #opened = false;
  #following = false;
  /** Whether a scroll to the end is under way. */
  #returning = false;
  #lastTop = 0;
  /** The row that starts the newest turn. The spacer makes room for it to be at the top. */
  #anchor: HTMLElement | undefined;
  /** The first row in view, and how far below the top of the viewport it starts. */
  #place: { row: HTMLElement; offset: number } | undefined;
  #queued: [id: string, jump: Jump] | undefined;
  readonly #listeners = new Set<() => void>();

  /** Starts to watch, and returns the way to stop. `spacer` follows `content`. */
  attach(viewport: HTMLElement, content: HTMLElement, spacer: HTMLElement): () => void {
    this.#parts = { viewport, spacer };
    const update = () => this.#update(Array.from(content.children) as HTMLElement[]);
    const [rows, sizes] = [new MutationObserver(update), new ResizeObserver(update)];
    rows.observe(content, { childList: true });
    sizes.observe(content);
    sizes.observe(viewport);
    viewport.addEventListener("scroll", this.#onScroll);
    update();
    return () => {
      rows.disconnect();
      sizes.disconnect();
      viewport.removeEventListener("scroll", this.#onScroll);
      this.#parts = undefined;
    };
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** The edges that have more beyond them: "start", "end", both with a space between, or "". */
  scrollable = (): string => {
    if (!this.#parts) return "";
    const start = this.#viewport.scrollTop > this.#threshold;
    const end = !this.#isAtEnd && !(this.#following && this.options.autoScroll);
    return [start && "start", end && "end"].filter(Boolean).join(" ");
  };

  isReturning = (): boolean => this.#returning;

  visibility(): { currentAnchorId: string | null; visibleMessageIds: string[] } {
    if (!this.#parts) return { currentAnchorId: null, visibleMessageIds: [] };
    const { scrollTop, clientHeight } = this.#viewport;
    const first = this.#countEndingAbove(scrollTop + (this.options.scrollMargin ?? 0));
    const inView = this.#rows.slice(first, this.#countEndingAbove(scrollTop + clientHeight - 1) + 1);
    const passed = this.#rows.slice(0, this.#countEndingAbove(scrollTop + this.#readingLine + 1) + 1);
    return {
      currentAnchorId:
        passed.findLast((row) => isAnchor(row) && this.#topOf(row) <= scrollTop + this.#readingLine + 1)?.dataset
          .messageId ?? null,
      visibleMessageIds: inView.flatMap(
        (row) => (this.#topOf(row) < scrollTop + clientHeight && row.dataset.messageId) || [],
      ),
    };
  }

  readonly commands = {
    scrollToStart: ({ behavior }: Jump = {}): boolean => this.#scrollTo(0, false, behavior),
    scrollToEnd: ({ behavior }: Jump = {}): boolean =>
      this.#scrollTo(this.#parts?.viewport.scrollHeight ?? 0, true, behavior),
    /** Until there are rows, it waits for them. */
    scrollToMessage: (id: string, jump: Jump = {}): boolean => {
      if (!this.#opened) {
        this.#queued = [id, jump];
        return true;
      }
      const row = this.#parts?.viewport.querySelector<HTMLElement>(`[data-message-id="${CSS.escape(id)}"]`);
      if (!row) return false;
      const { scrollTop, clientHeight } = this.#viewport;
      const margin = jump.scrollMargin ?? this.options.scrollMargin ?? 0;
      const start = this.#topOf(row) - margin;
      const end = this.#topOf(row) + row.offsetHeight + margin - clientHeight;
      const nearest = Math.min(Math.max(scrollTop, Math.min(start, end)), Math.max(start, end));
      return this.#scrollTo(
        { start, end, center: (start + end) / 2, nearest }[jump.align ?? "start"],
        false,
        jump.behavior,
      );
    },
  };

  get #viewport(): HTMLElement {
    return this.#parts!.viewport;
  }

  get #threshold(): number {
    return this.options.scrollEdgeThreshold ?? 8;
  }

  /** How far below the top an anchor is put. */
  get #readingLine(): number {
    return (this.options.scrollMargin ?? 0) + (this.options.scrollPreviousItemPeek ?? 64);
  }

  get #isAtEnd(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = this.#viewport;
    return scrollHeight - scrollTop - clientHeight <= this.#threshold;
  }

  /** By layout, which a row's entrance animation does not change. The viewport is the offset parent. */
  #topOf(element: HTMLElement): number {
    const parent = element.offsetParent as HTMLElement | null;
    return element.offsetTop + (parent && parent !== this.#viewport ? this.#topOf(parent) : 0);
  }

  #countEndingAbove(line: number): number {
    let low = 0;
    for (let high = this.#rows.length; low < high;) {
      const middle = (low + high) >> 1;
      const row = this.#rows[middle]!;
      if (this.#topOf(row) + row.offsetHeight <= line) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #scrollTo(top: number, following: boolean, behavior?: ScrollBehavior): boolean {
    if (!this.#parts) return false;
    this.#following = this.#returning = following;
    this.#viewport.scrollTo({ top, behavior });
    this.#settle();
    return true;
  }

  #update(rows: HTMLElement[]): void {
    if (this.#viewport.clientHeight === 0) return;
    const known = new Set(this.#rows);
    const appended = rows.slice(rows.findLastIndex((row) => known.has(row)) + 1);
    const isPrepended = rows.findIndex((row) => known.has(row)) > 0;
    const isOpening = !this.#opened && rows.length > 0;
    const turn = isOpening ? undefined : appended.findLast(isAnchor);
    this.#rows = rows;
    this.#anchor = turn ?? (this.#anchor?.isConnected ? this.#anchor : undefined);
    this.#makeRoom();

    if (isOpening) this.#open();
    else if (turn) this.#scrollTo(this.#topOf(turn) - this.#readingLine, true);
    else if (this.#following && this.options.autoScroll) this.commands.scrollToEnd();
    else if (isPrepended && this.preserveOnPrepend && this.#place?.row.isConnected) {
      this.#viewport.scrollTop = this.#topOf(this.#place.row) - this.#place.offset;
    }
    this.#settle();
  }

  #makeRoom(): void {
    const { viewport, spacer } = this.#parts!;
    const wanted = this.#anchor ? this.#topOf(this.#anchor) - this.#readingLine + viewport.clientHeight : 0;
    spacer.style.height = `${Math.max(0, wanted - this.#topOf(spacer))}px`;
  }

  #open(): void {
    this.#opened = true;
    if (this.#queued && this.commands.scrollToMessage(...this.#queued)) return;
    const position = this.options.defaultScrollPosition;
    const anchor = position === "last-anchor" ? this.#rows.findLast(isAnchor) : undefined;
    // A last turn that fits cannot reach the top, so it opens at the end.
    this.#viewport.scrollTop =
      position === "start" ? 0 : anchor ? this.#topOf(anchor) - this.#readingLine : this.#viewport.scrollHeight;
    this.#following = this.#isAtEnd;
  }

  readonly #onScroll = (): void => {
    const { scrollTop } = this.#viewport;
    // Content that shrinks also moves the view up, but leaves it at the end.
    if (scrollTop < this.#lastTop && !this.#isAtEnd) this.#following = this.#returning = false;
    else if (scrollTop > this.#lastTop && this.#isAtEnd) this.#following = true;
    this.#settle();
  };

  #settle(): void {
    const { scrollTop } = this.#viewport;
    const row = this.#rows[this.#countEndingAbove(scrollTop)];
    this.#lastTop = scrollTop;
    this.#place = row && { row, offset: this.#topOf(row) - scrollTop };
    this.#returning &&= !this.#isAtEnd;
    for (const listener of this.#listeners) listener();
  }
}
