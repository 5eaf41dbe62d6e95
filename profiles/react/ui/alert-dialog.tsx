// A modal question that has to be answered.
import * as Base from "radix-ui/alert-dialog";
import type { ComponentProps } from "react";
import { type ButtonLook, buttonVariants } from "./button.js";
import { directed } from "./shared/direction.js";
import { BACKDROP, LARGE_ICONS, MODAL, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, MUTED } from "./shared/look.js";
import { renderable } from "./shared/render.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

export const AlertDialog = Base.Root;
export const AlertDialogTrigger = renderable(Base.Trigger);
export const AlertDialogPortal = Base.Portal;
export const AlertDialogOverlay = styled(Base.Overlay, BACKDROP);
export const AlertDialogHeader = styled(
  "div",
  `${MODAL_HEADER} group-data-[size=sm]/alert:items-center group-data-[size=sm]/alert:text-center`,
);
export const AlertDialogFooter = styled(
  "div",
  `${MODAL_FOOTER} group-data-[size=sm]/alert:flex-row [[data-size=sm]>&>*]:flex-1`,
);
export const AlertDialogMedia = styled(
  "div",
  `mb-2 flex size-12 items-center justify-center rounded-md bg-muted ${LARGE_ICONS}`,
);
export const AlertDialogTitle = styled(Base.Title, MODAL_TITLE);
export const AlertDialogDescription = styled(Base.Description, MUTED);

const Panel = directed(Base.Content);

export function AlertDialogContent({
  size = "default",
  className,
  ...props
}: ComponentProps<typeof Base.Content> & { size?: "default" | "sm" }) {
  return (
    <Base.Portal>
      <AlertDialogOverlay />
      <Panel data-size={size} {...props} className={cn(MODAL, "group/alert", size === "sm" && "max-w-xs", className)} />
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
