// A panel that slides in from an edge, the bottom by default, and can be dragged away.
import type { ComponentProps } from "react";
import { Drawer as Base } from "vaul";
import { MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const PANEL = `group/drawer fixed inset-0 z-50 flex flex-col border bg-background outline-none
  data-[vaul-drawer-direction=bottom]:top-auto data-[vaul-drawer-direction=bottom]:max-h-[90%]
  data-[vaul-drawer-direction=bottom]:rounded-t-xl data-[vaul-drawer-direction=top]:bottom-auto
  data-[vaul-drawer-direction=left]:right-auto data-[vaul-drawer-direction=left]:w-80
  data-[vaul-drawer-direction=right]:left-auto data-[vaul-drawer-direction=right]:w-80`;
const GRIP = "mx-auto mt-3 hidden h-1.5 w-16 shrink-0 rounded-full bg-border";

export const Drawer = (props: ComponentProps<typeof Base.Root>) => <Base.Root autoFocus {...props} />;
export const DrawerTrigger = Base.Trigger;
export const DrawerPortal = Base.Portal;
export const DrawerClose = Base.Close;
export const DrawerOverlay = styled(Base.Overlay, "fixed inset-0 z-50 bg-black/60");
export const DrawerHeader = styled("div", `${MODAL_HEADER} p-4`);
export const DrawerFooter = styled("div", "mt-auto flex flex-col gap-2 p-4");
export const DrawerTitle = styled(Base.Title, MODAL_TITLE);
export const DrawerDescription = styled(Base.Description, MUTED);

export function DrawerContent({ className, children, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <DrawerOverlay />
      <Base.Content {...props} className={cn(PANEL, className)}>
        <div className={`${GRIP} group-data-[vaul-drawer-direction=bottom]/drawer:block`} />
        {children}
      </Base.Content>
    </Base.Portal>
  );
}
