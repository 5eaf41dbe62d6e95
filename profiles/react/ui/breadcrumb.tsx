// The path to the current page.
import { ChevronRight, Ellipsis } from "lucide-react";
import { MIRRORED } from "./shared/look.js";
import { slotted } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

export const Breadcrumb = styled("nav", "", { "aria-label": "Breadcrumb" });
export const BreadcrumbList = styled("ol", "flex flex-wrap items-center gap-2 text-sm text-muted-foreground");
export const BreadcrumbItem = styled("li", "inline-flex items-center gap-1.5");
export const BreadcrumbLink = slotted("a", "transition-colors hover:text-foreground");
export const BreadcrumbPage = styled("span", "text-foreground", { "aria-current": "page" });
export const BreadcrumbSeparator = styled("li", "[&>svg]:size-3.5", {
  "aria-hidden": true,
  children: <ChevronRight className={MIRRORED} />,
});
export const BreadcrumbEllipsis = styled("span", "flex size-8 items-center justify-center", {
  role: "img",
  "aria-label": "More",
  children: <Ellipsis size={16} />,
});
