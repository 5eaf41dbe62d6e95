// Links to the pages of a list.
import { ChevronLeft, ChevronRight, Ellipsis } from "lucide-react";
import type { ComponentProps, KeyboardEvent } from "react";
import { type ButtonLook, buttonVariants } from "./button.js";
import { MIRRORED } from "./shared/look.js";
import { styled } from "./shared/styled.js";

type LinkProps = ComponentProps<"a"> & Pick<ButtonLook, "size"> & { isActive?: boolean };

export const Pagination = styled("nav", "mx-auto flex w-full justify-center", { "aria-label": "Pagination" });
export const PaginationContent = styled("ul", "flex items-center gap-1");
export const PaginationItem = styled("li", "");
export const PaginationEllipsis = styled("span", "flex size-9 items-center justify-center", {
  role: "img",
  "aria-label": "More pages",
  children: <Ellipsis size={16} />,
});

/** A link with only an `onClick` is no link to the keyboard. */
const AS_BUTTON = {
  role: "button",
  tabIndex: 0,
  onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.currentTarget.click();
  },
};

export function PaginationLink({ isActive, size = "icon", className, ...props }: LinkProps) {
  const look = buttonVariants({ variant: isActive ? "outline" : "ghost", size, className });
  return (
    <a aria-current={isActive ? "page" : undefined} {...(props.href ? {} : AS_BUTTON)} {...props} className={look} />
  );
}

export function PaginationPrevious({ text = "Previous", ...props }: LinkProps & { text?: string }) {
  return (
    <PaginationLink size="default" {...props}>
      <ChevronLeft className={MIRRORED} /> {props.children ?? text}
    </PaginationLink>
  );
}

export function PaginationNext({ text = "Next", ...props }: LinkProps & { text?: string }) {
  return (
    <PaginationLink size="default" {...props}>
      {props.children ?? text} <ChevronRight className={MIRRORED} />
    </PaginationLink>
  );
}
