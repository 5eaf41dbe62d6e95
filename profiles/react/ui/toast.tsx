// The parts of a toast. Most screens need only `useToast`.
import { X } from "lucide-react";
import * as Base from "radix-ui/toast";
import type { ComponentProps } from "react";
import { usePlaceDirection } from "./shared/direction.js";
import { FADE, FOCUS } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const LOOK = `pointer-events-auto relative flex items-center justify-between gap-4 rounded-lg border bg-popover p-4 pe-9
  text-popover-foreground shadow-lg ${FOCUS} ${FADE} data-[swipe=move]:translate-x-[var(--radix-toast-swipe-move-x)]`;

/** A toast is swiped towards the edge that it is at. */
export function ToastProvider(props: ComponentProps<typeof Base.Provider>) {
  const [dir, marker] = usePlaceDirection();
  return (
    <>
      {marker}
      <Base.Provider swipeDirection={dir === "rtl" ? "left" : "right"} {...props} />
    </>
  );
}

export const ToastViewport = styled(
  Base.Viewport,
  "pointer-events-none fixed bottom-0 end-0 z-[100] flex w-full max-w-sm flex-col gap-2 p-4 outline-none",
);
export const ToastTitle = styled(Base.Title, "text-sm font-semibold");
export const ToastDescription = styled(Base.Description, "text-sm opacity-90");
export const ToastAction = styled(
  Base.Action,
  `h-8 shrink-0 rounded-md border px-3 text-sm font-medium hover:bg-foreground/10 ${FOCUS}`,
  { altText: "Act on this notice" },
);
export const ToastClose = styled(Base.Close, `absolute end-2 top-2 rounded p-1 opacity-60 hover:opacity-100 ${FOCUS}`, {
  "aria-label": "Close",
  children: <X size={14} />,
});

export function Toast({
  variant,
  className,
  ...props
}: ComponentProps<typeof Base.Root> & { variant?: "default" | "destructive" }) {
  const tone = variant === "destructive" && "border-destructive bg-destructive text-destructive-foreground";
  return <Base.Root {...props} className={cn(LOOK, tone, className)} />;
}
