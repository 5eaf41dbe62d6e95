// A site's main links, some of which open a panel.
import { ChevronDown } from "lucide-react";
import * as Base from "radix-ui/navigation-menu";
import type { ComponentProps } from "react";
import { directed } from "./shared/direction.js";
import { FLOATING, FOCUS, ICONS } from "./shared/look.js";
import { renderable } from "./shared/render.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const Root = directed(Base.Root);
const PANEL_LINKS = `[:where(&_[data-slot=navigation-menu-link])]:block
  [:where(&_[data-slot=navigation-menu-link].flex-row)]:flex [:where(&_[data-slot=navigation-menu-link])]:rounded
  [:where(&_[data-slot=navigation-menu-link])]:p-2 [:where(&_[data-slot=navigation-menu-link])]:text-sm
  [:where(&_[data-slot=navigation-menu-link]:hover)]:bg-accent`;

export const navigationMenuTriggerStyle = () =>
  `group/nav inline-flex h-10 items-center gap-1 rounded-md px-4 text-sm font-medium transition-colors
  hover:bg-accent data-[state=open]:bg-accent disabled:opacity-50 ${FOCUS}`;

export const NavigationMenuList = styled(Base.List, "flex items-center gap-1");
export const NavigationMenuItem = styled(Base.Item, "relative");
export const NavigationMenuLink = styled(renderable(Base.Link), ICONS, { "data-slot": "navigation-menu-link" });
export const NavigationMenuIndicator = styled(Base.Indicator, "top-full h-0.5 bg-primary");
export const NavigationMenuViewport = styled(Base.Viewport, "absolute start-0 top-full");
export const NavigationMenuContent = styled(
  Base.Content,
  `absolute start-0 top-full mt-1.5 w-max p-1.5 ${FLOATING} ${PANEL_LINKS}`,
);

/** Each panel opens under its own item, so `viewport` changes nothing. */
export function NavigationMenu(given: ComponentProps<typeof Base.Root> & { viewport?: boolean }) {
  const { viewport: _viewport, className, ...props } = given;
  return <Root {...props} className={cn("relative z-10 flex max-w-max items-center", className)} />;
}

export function NavigationMenuTrigger({ className, children, ...props }: ComponentProps<typeof Base.Trigger>) {
  return (
    <Base.Trigger {...props} className={cn(navigationMenuTriggerStyle(), className)}>
      {children}
      <ChevronDown size={12} className="transition-transform group-aria-expanded/nav:rotate-180" />
    </Base.Trigger>
  );
}
