// A sandbox's frames. There is one, but for the time that a source needs another: a frame serves one profile, and runs
// one page's scripts in its life.
import { takesPages } from "../../../../wasm/js/check.js";
import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";
import type { Profile } from "../../profile.js";
import { ignore } from "../../tasks.js";
import type { Build } from "../compiler/build.js";
import { extras } from "../load-extras.js";
import type { Settings } from "../options.js";
import type { Revisions } from "../render/revisions.js";
import { connect, type FrameEvents } from "./connect.js";
import type { Connection } from "./connection.js";

interface Screen {
  container: Element;
  settings: Settings;
  revisions: Revisions;
  events: FrameEvents;
  /** Another frame is in front. */
  onFront(): void;
  onPath(path: string): void;
}

const UNSEEN = "position:fixed;left:0;top:0;z-index:-1;opacity:0;pointer-events:none";

export class Frames {
  /** The one that a person sees. */
  front: Connection;
  /** Where the screen in front is. */
  path = "/";
  /** The one in which a source is starting. */
  #next: Connection | undefined;
  /** While a stream draws in another frame: the one from before it, and how it looked. */
  #shelved: { frame: Connection; style: string } | undefined;
  readonly #screen: Screen;

  constructor(screen: Screen) {
    this.#screen = screen;
    this.front = this.#open(screen.settings.profiles.all[0]);
  }

  get #all(): Connection[] {
    return [this.front, this.#next, this.#shelved?.frame].filter((frame) => !!frame);
  }

  /** The one that has the last whole revision. */
  get home(): Connection {
    return this.#shelved?.frame ?? this.front;
  }

  /** Sends something to each. Only the one in front has to get it. */
  toEach(send: (frame: Connection) => Promise<unknown>): Promise<unknown> {
    const [front, ...others] = this.#all.map(send);
    for (const other of others) other.catch(ignore);
    return front!;
  }

  /** The frame for a build. Unless that is the front one, `bringForward` or `giveUp` has to follow. */
  stageFor({ program, result }: Build, fresh: boolean): Connection {
    const { settings, revisions } = this.#screen;
    const { front } = this;
    const { page } = result.linked!;
    const profile = settings.profiles.all.find(({ name }) => name === result.profile);
    const running = revisions.current?.build.result.linked!.page;
    const isPatch = !fresh && !program.partial && page?.kind === running?.kind && page?.scripts === running?.scripts;
    if (front.profile === profile && (!page || !front.isUsed || revisions.draft || isPatch)) return front;
    if (!front.isUsed) return this.#replace(this.#open(profile));

    const { offsetWidth, offsetHeight } = front.iframe;
    // The first of the two is the one that a person sees, but for the moment before a first draft.
    const next = this.#open(profile, (iframe) => front.iframe[program.partial ? "before" : "after"](iframe));
    hide(next.iframe, offsetWidth, offsetHeight);
    return (this.#next = next);
  }

  /** A revision has started in `frame`. */
  bringForward(frame: Connection, isDraft: boolean): void {
    const { front } = this;
    this.#next = undefined;
    if (frame !== front) {
      const style = front.iframe.style.cssText;
      this.#takeOver(frame, style);
      if (isDraft && !this.#shelved) {
        hide(front.iframe, frame.iframe.offsetWidth, frame.iframe.offsetHeight);
        this.#shelved = { frame: front, style };
      } else front.giveWayTo(frame);
    }
    if (isDraft) return;
    this.#shelved?.frame.giveWayTo(frame);
    this.#shelved = undefined;
  }

  /** A revision has failed in `frame`. What a page has done there cannot be taken back. */
  giveUp(frame: Connection): void {
    const { current, draft } = this.#screen.revisions;
    if (frame !== this.front) this.#dropNext();
    else if (takesPages(frame.profile) && !current && !draft && !frame.closed) this.#replace(this.#open(frame.profile));
  }

  /** Drops what a stream has drawn, and brings back the screen from before it. */
  async rewind(): Promise<void> {
    const { front } = this;
    if (this.#shelved) {
      const { frame, style } = this.#shelved;
      this.#shelved = undefined;
      this.#takeOver(frame, style);
      front.giveWayTo(frame);
    } else if (takesPages(front.profile)) this.#replace(this.#open(front.profile));
    if (!takesPages(this.front.profile)) await this.front.ask("rewind").catch(ignore);
  }

  notePath(frame: Connection, path: string): void {
    if (frame === this.front && path !== this.path) this.#screen.onPath((this.path = path));
  }

  /** Whether the sandbox can go on without a frame that it has lost. */
  canSpare(lost: Connection): boolean {
    return lost === this.#next;
  }

  /** Starts over with one empty frame. */
  reset(reason: Error): void {
    const { profile } = this.home;
    this.close(reason);
    this.front = this.#open(profile);
    this.#screen.onFront();
  }

  close(reason: Error): void {
    for (const frame of this.#all) frame.close(reason);
    this.#next = this.#shelved = undefined;
  }

  #open(profile: Profile | undefined, insert?: (iframe: HTMLIFrameElement) => void): Connection {
    const { container, settings, events } = this.#screen;
    const neighbour = (this.front as Connection | undefined)?.iframe;
    if (neighbour?.isConnected) insert ??= (iframe) => neighbour.after(iframe);
    return connect({ container, insert, profile }, settings, events);
  }

  #dropNext(): void {
    this.#next?.close(new RpcError(ENDPOINT_CLOSED, "This screen did not start."));
    this.#next = undefined;
  }

  #replace(frame: Connection): Connection {
    const { front } = this;
    this.#takeOver(frame, front.iframe.style.cssText);
    front.giveWayTo(frame);
    return frame;
  }

  /** The host may have styled the element, and the person may be in it. */
  #takeOver(frame: Connection, style: string): void {
    const [old, iframe] = [this.front.iframe, frame.iframe];
    const { height } = iframe.style;
    iframe.style.cssText = style;
    if (this.#screen.settings.height === "auto") iframe.style.height = height;
    if (old.className) iframe.className = old.className;
    for (const name of ["aria-hidden", "tabindex"]) iframe.removeAttribute(name);
    if ((old.getRootNode() as Document).activeElement === old) {
      // WebKit refuses the second of these, and the inner frame is then one Tab away.
      iframe.focus({ preventScroll: true });
      iframe.contentWindow?.[0]?.focus();
    }
    this.front = frame;
    // What was asked of the old one may need them.
    extras?.extend(frame);
    this.#screen.onFront();
  }
}

/** It keeps its size, and its place in the window: a browser would stop the animation frames of one that has neither. */
function hide(iframe: HTMLIFrameElement, width: number, height: number): void {
  iframe.style.cssText += `;${UNSEEN};width:${width}px;height:${height}px`;
  iframe.ariaHidden = "true";
  iframe.tabIndex = -1;
}
