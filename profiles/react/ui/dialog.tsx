// A modal window.
import { X } from "lucide-react";
import * as Base from "radix-ui/dialog";
import type { ComponentProps } from "react";
import { BACKDROP, MODAL, MODAL_CLOSE, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

export const Dialog = Base.Root;
export const DialogTrigger = Base.Trigger;
export const DialogPortal = Base.Portal;
export const DialogClose = Base.Close;
export const DialogOverlay = styled(Base.Overlay, BACKDROP);
export const DialogHeader = styled("div", MODAL_HEADER);
export const DialogFooter = styled("div", MODAL_FOOTER);
export const DialogTitle = styled(Base.Title, MODAL_TITLE);
export const DialogDescription = styled(Base.Description, MUTED);

type ContentProps = ComponentProps<typeof Base.Content> & { showCloseButton?: boolean };

export function DialogContent({ showCloseButton = true, className, children, ...props }: ContentProps) {
  return (
    <Base.Portal>
      <DialogOverlay />
      <Base.Content {...props} className={cn(MODAL, className)}>
        {children}
        {showCloseButton && (
          <Base.Close aria-label="Close" className={MODAL_CLOSE}>
            <X size={16} />
          </Base.Close>
        )}
      </Base.Content>
    </Base.Portal>
  );
}
