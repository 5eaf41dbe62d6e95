// A modal panel at one edge.
import { X } from "lucide-react";
import * as Base from "radix-ui/dialog";
import type { ComponentProps } from "react";
import { directed } from "./shared/direction.js";
import { BACKDROP, MODAL_CLOSE, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { renderable } from "./shared/render.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const PANEL = `fixed z-50 gap-4 overflow-y-auto bg-background p-6 shadow-xl outline-none
  data-[state=open]:animate-in data-[state=closed]:animate-out`;
// Newer sources expect a column with no padding, and show it by padding the body that follows the header.
const COLUMN = `[&.p-6:has(>[data-slot=sheet-header]+.px-4)]:flex [&.p-6:has(>[data-slot=sheet-header]+.px-4)]:flex-col
  [&.p-6>[data-slot=sheet-header]+.px-4]:-mx-4 [&>[data-slot=sheet-header]+.px-4~[data-slot=sheet-footer]]:mt-auto`;
const SIDES = {
  top: "inset-x-0 top-0 max-h-full border-b data-[state=open]:slide-in-from-top data-[state=closed]:slide-out-to-top",
  bottom: `inset-x-0 bottom-0 max-h-full border-t
    data-[state=open]:slide-in-from-bottom data-[state=closed]:slide-out-to-bottom`,
  left: `inset-y-0 left-0 w-3/4 border-r sm:max-w-sm
    data-[state=open]:slide-in-from-left data-[state=closed]:slide-out-to-left`,
  right: `inset-y-0 right-0 w-3/4 border-l sm:max-w-sm
    data-[state=open]:slide-in-from-right data-[state=closed]:slide-out-to-right`,
};

export const Sheet = Base.Root;
export const SheetTrigger = renderable(Base.Trigger);
export const SheetPortal = Base.Portal;
export const SheetClose = renderable(Base.Close);
export const SheetOverlay = styled(Base.Overlay, BACKDROP);
export const SheetHeader = styled("div", MODAL_HEADER, { "data-slot": "sheet-header" });
export const SheetFooter = styled("div", MODAL_FOOTER, { "data-slot": "sheet-footer" });
export const SheetTitle = styled(Base.Title, MODAL_TITLE);
export const SheetDescription = styled(Base.Description, MUTED);

const Panel = directed(Base.Content);

type ContentProps = ComponentProps<typeof Base.Content> & { side?: keyof typeof SIDES; showCloseButton?: boolean };

export function SheetContent({ side = "right", showCloseButton = true, className, children, ...props }: ContentProps) {
  return (
    <Base.Portal>
      <SheetOverlay />
      <Panel {...props} className={cn(PANEL, COLUMN, SIDES[side], className)}>
        {children}
        {showCloseButton && (
          <Base.Close aria-label="Close" className={MODAL_CLOSE}>
            <X size={16} />
          </Base.Close>
        )}
      </Panel>
    </Base.Portal>
  );
}
