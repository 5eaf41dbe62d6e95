// Scrolls a conversation: it starts each turn near the top, can follow a streamed reply, and keeps the reader's place.
import { ArrowDown, ArrowUp } from "lucide-react";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useCallback,
  useMemo,
  useState,
  useSyncExternalStore,
} from "react";
import { Button } from "./button.js";
import { Transcript, type TranscriptOptions } from "./shared/transcript.js";
import { cn } from "./shared/utils.js";

interface ItemProps extends ComponentProps<"div"> {
  messageId?: string;
  /** It starts a turn. */
  scrollAnchor?: boolean;
}

type ButtonProps = ComponentProps<typeof Button> & { direction?: "start" | "end"; behavior?: ScrollBehavior };

const Shared = createContext<Transcript | undefined>(undefined);

function useTranscript(): Transcript {
  const transcript = use(Shared);
  if (!transcript) throw new Error("A message scroller's parts and hooks need a <MessageScrollerProvider> above them.");
  return transcript;
}

function useScrollState() {
  const { subscribe, scrollable, isReturning } = useTranscript();
  return {
    "data-scrollable": useSyncExternalStore(subscribe, scrollable) || undefined,
    "data-autoscrolling": useSyncExternalStore(subscribe, isReturning) ? "" : undefined,
  };
}

export function MessageScrollerProvider({ children, ...options }: TranscriptOptions & { children?: ReactNode }) {
  const [transcript] = useState(() => new Transcript());
  transcript.options = options;
  return <Shared value={transcript}>{children}</Shared>;
}

/** It fills its parent. With no provider above it, it has the defaults. */
export function MessageScroller(props: ComponentProps<"div">) {
  const frame = <Frame {...props} />;
  return use(Shared) ? frame : <MessageScrollerProvider>{frame}</MessageScrollerProvider>;
}

function Frame({ className, ...props }: ComponentProps<"div">) {
  return (
    <div
      {...useScrollState()}
      {...props}
      className={cn("relative flex size-full min-h-0 flex-col overflow-hidden", className)}
    />
  );
}

export function MessageScrollerViewport({
  preserveScrollOnPrepend = true,
  className,
  ...props
}: ComponentProps<"div"> & { preserveScrollOnPrepend?: boolean }) {
  useTranscript().preserveOnPrepend = preserveScrollOnPrepend;
  const look = cn("relative min-h-0 flex-auto overflow-y-auto overscroll-contain outline-offset-[-2px]", className);
  return (
    <div
      role="region"
      aria-label="Messages"
      tabIndex={0}
      {...useScrollState()}
      {...props}
      data-slot="message-scroller-viewport"
      className={look}
    />
  );
}

export function MessageScrollerContent({
  spacerClassName,
  className,
  ...props
}: ComponentProps<"div"> & { spacerClassName?: string }) {
  const transcript = useTranscript();
  const attach = useCallback(
    (spacer: HTMLDivElement) => {
      const viewport = spacer.closest<HTMLElement>("[data-slot=message-scroller-viewport]");
      return viewport ? transcript.attach(viewport, spacer.previousElementSibling as HTMLElement, spacer) : undefined;
    },
    [transcript],
  );
  return (
    <>
      <div role="log" aria-relevant="additions" {...props} className={cn("flex flex-col gap-6", className)} />
      <div ref={attach} aria-hidden className={spacerClassName} />
    </>
  );
}

export function MessageScrollerItem({ messageId, scrollAnchor = false, className, ...props }: ItemProps) {
  return (
    <div
      data-message-id={messageId}
      data-scroll-anchor={scrollAnchor}
      {...props}
      className={cn("min-w-0 shrink-0", className)}
    />
  );
}

/** It shows only while there is more in its direction. */
export function MessageScrollerButton({
  direction = "end",
  behavior = "smooth",
  className,
  children,
  onClick,
  ...props
}: ButtonProps) {
  const { scrollToStart, scrollToEnd } = useMessageScroller();
  const active = useMessageScrollerScrollable()[direction];
  const [Arrow, scroll, edge] =
    direction === "end" ? [ArrowDown, scrollToEnd, "bottom-4"] : [ArrowUp, scrollToStart, "top-4"];
  return (
    <Button
      type="button"
      variant="outline"
      size={children ? "sm" : "icon-sm"}
      aria-label={children ? undefined : `Scroll to the ${direction}`}
      data-direction={direction}
      data-active={active}
      inert={!active}
      tabIndex={active ? undefined : -1}
      {...props}
      className={cn(
        "absolute inset-x-0 mx-auto rounded-full shadow transition-opacity",
        edge,
        Boolean(children) && "w-fit",
        !active && "opacity-0",
        className,
      )}
      onClick={(event) => {
        onClick?.(event);
        if (!event.defaultPrevented) scroll({ behavior });
      }}
    >
      {children ?? <Arrow />}
    </Button>
  );
}

/** Gives `scrollToMessage`, `scrollToStart` and `scrollToEnd`. */
export const useMessageScroller = () => useTranscript().commands;

/** Gives `start` and `end`: whether there is more that way. */
export function useMessageScrollerScrollable() {
  const edges = useScrollState()["data-scrollable"] ?? "";
  return { start: edges.includes("start"), end: edges.includes("end") };
}

/** Gives `currentAnchorId` and `visibleMessageIds`. */
export function useMessageScrollerVisibility(): ReturnType<Transcript["visibility"]> {
  const transcript = useTranscript();
  const text = useSyncExternalStore(transcript.subscribe, () => JSON.stringify(transcript.visibility()));
  return useMemo(() => JSON.parse(text), [text]);
}
