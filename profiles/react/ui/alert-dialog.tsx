// A modal question that has to be answered.
import * as Base from "radix-ui/alert-dialog";
import type { ComponentProps } from "react";
import { type ButtonLook, buttonVariants } from "./button.js";
import { BACKDROP, MODAL, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

export const AlertDialog = Base.Root;
export const AlertDialogTrigger = Base.Trigger;
export const AlertDialogPortal = Base.Portal;
export const AlertDialogOverlay = styled(Base.Overlay, BACKDROP);
export const AlertDialogHeader = styled("div", MODAL_HEADER);
export const AlertDialogFooter = styled("div", MODAL_FOOTER);
export const AlertDialogTitle = styled(Base.Title, MODAL_TITLE);
export const AlertDialogDescription = styled(Base.Description, MUTED);

export function AlertDialogContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <AlertDialogOverlay />
      <Base.Content {...props} className={cn(MODAL, className)} />
    </Base.Portal>
  );
}

type AnswerProps = ComponentProps<typeof Base.Action> & ButtonLook;

export function AlertDialogAction({ variant, size, className, ...props }: AnswerProps) {
  return <Base.Action {...props} className={buttonVariants({ variant, size, className })} />;
}

export function AlertDialogCancel({ variant = "outline", size, className, ...props }: AnswerProps) {
  return <Base.Cancel {...props} className={buttonVariants({ variant, size, className })} />;
}
