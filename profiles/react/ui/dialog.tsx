// A modal window.
import { X } from "lucide-react";
import * as Base from "radix-ui/dialog";
import type { ComponentProps } from "react";
import { buttonVariants } from "./button.js";
import { directed } from "./shared/direction.js";
import { BACKDROP, MODAL, MODAL_CLOSE, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { renderable } from "./shared/render.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

export const Dialog = Base.Root;
export const DialogTrigger = renderable(Base.Trigger);
export const DialogPortal = Base.Portal;
export const DialogClose = renderable(Base.Close);
export const DialogOverlay = styled(Base.Overlay, BACKDROP);
export const DialogHeader = styled("div", MODAL_HEADER);
export const DialogTitle = styled(Base.Title, MODAL_TITLE);
export const DialogDescription = styled(Base.Description, MUTED);

const Panel = directed(Base.Content);

type ContentProps = ComponentProps<typeof Base.Content> & { showCloseButton?: boolean };

export function DialogContent({ showCloseButton = true, className, children, ...props }: ContentProps) {
  return (
    <Base.Portal>
      <DialogOverlay />
      <Panel {...props} className={cn(MODAL, className)}>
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

export function DialogFooter({
  showCloseButton,
  className,
  children,
  ...props
}: ComponentProps<"div"> & { showCloseButton?: boolean }) {
  return (
    <div {...props} className={cn(MODAL_FOOTER, className)}>
      {children}
      {showCloseButton && <Base.Close className={buttonVariants({ variant: "outline" })}>Close</Base.Close>}
    </div>
  );
}
