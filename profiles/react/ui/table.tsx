// A table of data, which scrolls sideways when it is too wide.
import type { ComponentProps } from "react";
import { MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

export function Table({ className, ...props }: ComponentProps<"table">) {
  return (
    <div className="relative w-full overflow-auto">
      <table {...props} className={cn("w-full caption-bottom text-sm", className)} />
    </div>
  );
}

export const TableHeader = styled("thead", "");
export const TableBody = styled("tbody", "[&>:last-child]:border-b-0");
export const TableFooter = styled("tfoot", "border-t bg-muted/50 font-medium [&>:last-child]:border-b-0");
export const TableRow = styled("tr", "border-b transition-colors hover:bg-muted/50 data-[state=selected]:bg-muted");
export const TableHead = styled("th", "h-12 px-4 text-start font-medium text-muted-foreground");
export const TableCell = styled("td", "p-4");
export const TableCaption = styled("caption", `mt-4 ${MUTED}`);
