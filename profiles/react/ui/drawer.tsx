// A panel that slides in from an edge, the bottom by default, and can be dragged away.
import { type ComponentProps, createContext, use, useMemo } from "react";
import { Drawer as Base } from "vaul";
import { directed } from "./shared/direction.js";
import { MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { renderable } from "./shared/render.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const PANEL = `group/drawer fixed inset-0 z-50 flex flex-col border bg-background outline-none
  data-[vaul-snap-points=true]:h-full data-[vaul-drawer-direction=bottom]:top-auto
  data-[vaul-drawer-direction=bottom]:max-h-[90%] data-[vaul-drawer-direction=bottom]:rounded-t-xl
  data-[vaul-drawer-direction=top]:bottom-auto data-[vaul-drawer-direction=left]:right-auto
  data-[vaul-drawer-direction=left]:w-80 data-[vaul-drawer-direction=right]:left-auto
  data-[vaul-drawer-direction=right]:w-80`;
const GRIP = "mx-auto mt-3 hidden h-1.5 w-16 shrink-0 rounded-full bg-border";

const EDGES = { up: "top", right: "right", down: "bottom", left: "left" } as const;

interface Manner {
  showSwipeHandle?: boolean;
  /** A press outside it leaves it open. */
  disablePointerDismissal?: boolean;
}

type DrawerProps = ComponentProps<typeof Base.Root> & Manner & { swipeDirection?: keyof typeof EDGES };

const Asked = createContext<Manner>({});
const Panel = directed(Base.Content);

/** vaul reads any length as pixels. */
const inPixels = (point: number | string) =>
  typeof point === "string" && point.endsWith("rem")
    ? `${parseFloat(point) * parseFloat(getComputedStyle(document.documentElement).fontSize)}px`
    : point;

export function Drawer({ swipeDirection, showSwipeHandle, disablePointerDismissal, ...props }: DrawerProps) {
  const snapPoints = useMemo(() => props.snapPoints?.map(inPixels), [props.snapPoints]);
  return (
    <Asked value={{ showSwipeHandle, disablePointerDismissal }}>
      <Base.Root
        autoFocus
        direction={EDGES[swipeDirection ?? "down"]}
        {...({ ...props, snapPoints } as typeof props)}
      />
    </Asked>
  );
}

export const DrawerTrigger = renderable(Base.Trigger);
export const DrawerPortal = Base.Portal;
export const DrawerClose = renderable(Base.Close);
export const DrawerOverlay = styled(Base.Overlay, "fixed inset-0 z-50 bg-black/60");
export const DrawerHeader = styled("div", `${MODAL_HEADER} p-4`);
export const DrawerFooter = styled("div", "mt-auto flex flex-col gap-2 p-4");
export const DrawerTitle = styled(Base.Title, MODAL_TITLE);
export const DrawerDescription = styled(Base.Description, MUTED);

export function DrawerContent({ className, children, ...props }: ComponentProps<typeof Base.Content>) {
  const { showSwipeHandle = true, disablePointerDismissal } = use(Asked);
  return (
    <Base.Portal>
      <DrawerOverlay />
      <Panel
        onPointerDownOutside={disablePointerDismissal ? (event) => event.preventDefault() : undefined}
        {...props}
        className={cn(PANEL, className)}
      >
        {showSwipeHandle && <div className={`${GRIP} group-data-[vaul-drawer-direction=bottom]/drawer:block`} />}
        {children}
      </Panel>
    </Base.Portal>
  );
}
