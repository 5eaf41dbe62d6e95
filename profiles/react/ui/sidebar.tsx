// An app's side navigation, which folds away or down to its icons, and is a sheet in a narrow frame.
import { PanelLeft } from "lucide-react";
import { type ComponentProps, createContext, type CSSProperties, use, useEffect, useState } from "react";
import { Button } from "./button.js";
import { useIsMobile } from "./hooks/use-mobile.js";
import { Input } from "./input.js";
import { Separator } from "./separator.js";
import { directed } from "./shared/direction.js";
import { ICONS, MIRRORED } from "./shared/look.js";
import { type AsChild, slotted } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";
import { Sheet, SheetContent, SheetTitle } from "./sheet.js";
import { Skeleton } from "./skeleton.js";

interface ProviderProps extends ComponentProps<"div"> {
  defaultOpen?: boolean;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

interface SidebarProps extends ComponentProps<"div"> {
  side?: "left" | "right";
  variant?: "sidebar" | "floating" | "inset";
  collapsible?: "offcanvas" | "icon" | "none";
}

interface MenuButtonProps extends ComponentProps<"button">, AsChild {
  isActive?: boolean;
  variant?: "default" | "outline";
  size?: "default" | "sm" | "lg";
  /** Its name while the sidebar shows only icons. */
  tooltip?: string | { children?: string };
}

const nothing = (_open?: boolean) => {};

/** Outside a provider a sidebar is simply open. */
const State = createContext({
  state: "expanded",
  open: true,
  openMobile: false,
  isMobile: false,
  setOpen: nothing as (open: boolean) => void,
  setOpenMobile: nothing as (open: boolean) => void,
  toggleSidebar: nothing as () => void,
});

/** The sheet is in a portal, where the provider's `--sidebar-width-mobile` does not reach. */
const MobileWidth = createContext<string | undefined>(undefined);

export const useSidebar = () => use(State);

export function SidebarProvider({ defaultOpen = true, open: given, onOpenChange, className, ...props }: ProviderProps) {
  const isMobile = useIsMobile();
  const [own, setOwn] = useState(defaultOpen);
  const [openMobile, setOpenMobile] = useState(false);
  const open = given ?? own;
  const setOpen = (next: boolean) => {
    setOwn(next);
    onOpenChange?.(next);
  };
  const toggleSidebar = () => (isMobile ? setOpenMobile(!openMobile) : setOpen(!open));
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "b" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      toggleSidebar();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const state = open ? "expanded" : "collapsed";
  return (
    <State value={{ state, open, setOpen, openMobile, setOpenMobile, isMobile, toggleSidebar }}>
      <MobileWidth value={(props.style as Record<string, string> | undefined)?.["--sidebar-width-mobile"]}>
        <div {...props} className={cn("group/sidebar-wrapper flex min-h-screen w-full", className)} />
      </MobileWidth>
    </State>
  );
}

const Placed = directed(Panel);

/** With no `side`, it is where the lines start. */
export const Sidebar = (props: SidebarProps) => <Placed {...props} />;

function Panel({ variant = "sidebar", collapsible = "offcanvas", ...given }: SidebarProps) {
  const start = given.dir === "rtl" ? "right" : "left";
  const { side = start, className, style, ...props } = given;
  const { state, open, isMobile, openMobile, setOpenMobile } = useSidebar();
  const look = "flex h-full flex-col bg-sidebar text-sidebar-foreground";
  if (isMobile && collapsible !== "none") {
    return (
      <Sheet open={openMobile} onOpenChange={setOpenMobile}>
        <SheetContent
          side={side}
          showCloseButton={false}
          className="w-72 p-0"
          style={{ width: use(MobileWidth) }}
          aria-describedby={undefined}
        >
          <SheetTitle className="sr-only">Sidebar</SheetTitle>
          <div {...props} className={look} />
        </SheetContent>
      </Sheet>
    );
  }
  const folded = open || collapsible === "none" ? "" : collapsible;
  const width = { "": "var(--sidebar-width, 16rem)", icon: "var(--sidebar-width-icon, 3rem)", offcanvas: 0 }[folded];
  const edge = variant === "floating" ? "rounded-lg border shadow" : side === "left" ? "border-r" : "border-l";
  const placed: CSSProperties = { width, visibility: folded === "offcanvas" ? "hidden" : undefined, ...style };
  return (
    <div
      data-state={state}
      data-collapsible={folded}
      data-variant={variant}
      data-side={side}
      className={cn(
        "group peer shrink-0 transition-[width,visibility]",
        collapsible !== "none" && "sticky top-0 h-screen",
        collapsible !== "none" && side !== start && "order-last",
        variant === "floating" && !folded && "p-2",
        className,
      )}
      style={placed}
    >
      <div {...props} className={cn(look, "overflow-hidden border-sidebar-border", variant !== "inset" && edge)} />
    </div>
  );
}

export function SidebarTrigger({ onClick, children, ...props }: ComponentProps<typeof Button>) {
  const { toggleSidebar, isMobile, open, openMobile } = useSidebar();
  return (
    <Button
      variant="ghost"
      size="icon-sm"
      aria-label="Toggle sidebar"
      aria-expanded={isMobile ? openMobile : open}
      {...props}
      onClick={(event) => {
        onClick?.(event);
        toggleSidebar();
      }}
    >
      {children ?? <PanelLeft className={MIRRORED} />}
    </Button>
  );
}

export function SidebarRail({ className, ...props }: ComponentProps<"button">) {
  const look = "absolute inset-y-0 right-0 w-1 cursor-ew-resize hover:bg-sidebar-border group-data-[side=right]:left-0";
  const { toggleSidebar } = useSidebar();
  return (
    <button
      aria-label="Toggle sidebar"
      tabIndex={-1}
      onClick={toggleSidebar}
      {...props}
      className={cn(look, className)}
    />
  );
}

const WIDE_ONLY = "group-data-[collapsible=icon]:hidden";
const TARGET = `rounded-md outline-none ring-sidebar-ring focus-visible:ring-2 hover:bg-sidebar-accent
  hover:text-sidebar-accent-foreground [&>svg]:size-4 [&>svg]:shrink-0`;
const ACTION = `absolute flex size-5 items-center justify-center ${TARGET} ${WIDE_ONLY}`;
const ROW = `flex w-full items-center gap-2 overflow-hidden whitespace-nowrap px-2 text-start text-sm ${TARGET}
  disabled:opacity-50 data-[active=true]:bg-sidebar-accent data-[active=true]:font-medium`;
const HEIGHTS = { default: "h-8", sm: "h-7 text-xs", lg: "h-12 group-data-[collapsible=icon]:px-0" };
const Row = slotted("button", ROW, { "data-slot": "sidebar-menu-button" });
const SubRow = slotted("a", `${ROW} h-7`);
const Action = slotted("button", `${ACTION} end-1 top-1.5`);

export const SidebarInset = styled("main", "relative flex min-w-0 flex-1 flex-col bg-background");
export const SidebarInput = styled(Input, "h-8");
export const SidebarHeader = styled("div", "flex flex-col gap-2 p-2");
export const SidebarFooter = styled("div", "flex flex-col gap-2 p-2");
export const SidebarSeparator = styled(Separator, "mx-2 w-auto bg-sidebar-border");
export const SidebarContent = styled("div", "flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto overflow-x-hidden");
export const SidebarGroup = styled("div", "relative flex flex-col p-2");
export const SidebarGroupLabel = slotted(
  "div",
  `flex h-8 items-center px-2 text-xs font-medium opacity-75 ${ICONS} ${WIDE_ONLY}`,
);
export const SidebarGroupAction = slotted("button", `${ACTION} end-3 top-3.5`);
export const SidebarGroupContent = styled("div", "text-sm");
export const SidebarMenu = styled("ul", "flex flex-col gap-1");
export const SidebarMenuItem = styled("li", "group/menu-item relative");
export const SidebarMenuBadge = styled(
  "div",
  `pointer-events-none absolute end-2 top-2 text-xs font-medium ${WIDE_ONLY}`,
);
export const SidebarMenuSub = styled("ul", `ms-4 flex flex-col gap-1 border-s border-sidebar-border ps-2 ${WIDE_ONLY}`);
export const SidebarMenuSubItem = styled("li", "relative");

export function SidebarMenuButton({ isActive, variant, size, tooltip, className, ...props }: MenuButtonProps) {
  const name = typeof tooltip === "string" ? tooltip : tooltip?.children;
  const look = cn(HEIGHTS[size ?? "default"], variant === "outline" && "border bg-background", className);
  return (
    <Row data-active={Boolean(isActive)} title={useSidebar().open ? undefined : name} {...props} className={look} />
  );
}

export function SidebarMenuSubButton({
  isActive,
  size,
  className,
  ...props
}: ComponentProps<typeof SubRow> & { isActive?: boolean; size?: "sm" | "md" }) {
  return <SubRow data-active={Boolean(isActive)} {...props} className={cn(size === "sm" && "text-xs", className)} />;
}

export function SidebarMenuAction(given: ComponentProps<typeof Action> & { showOnHover?: boolean }) {
  const { showOnHover, className, ...props } = given;
  const shy = "opacity-0 focus-visible:opacity-100 group-hover/menu-item:opacity-100 data-[state=open]:opacity-100";
  return <Action {...props} className={cn(showOnHover && shy, className)} />;
}

export function SidebarMenuSkeleton({ showIcon, className, ...props }: ComponentProps<"div"> & { showIcon?: boolean }) {
  return (
    <div {...props} className={cn("flex h-8 items-center gap-2 px-2", className)}>
      {showIcon && <Skeleton className="size-4" />}
      <Skeleton className="h-4 w-2/3" />
    </div>
  );
}
