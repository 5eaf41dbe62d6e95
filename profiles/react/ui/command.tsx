// A list that is filtered as one types: a command palette, or with a popover a combobox.
import { Command as Base } from "cmdk";
import { Search } from "lucide-react";
import type { ComponentProps } from "react";
import { Dialog, DialogContent, DialogDescription, DialogTitle } from "./dialog.js";
import { MENU_SEPARATOR, MENU_SHORTCUT } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

export const Command = styled(
  Base,
  "flex w-full flex-col overflow-hidden rounded-md bg-popover text-popover-foreground",
);
export const CommandList = styled(Base.List, "max-h-72 overflow-y-auto overflow-x-hidden");
export const CommandEmpty = styled(Base.Empty, "py-6 text-center text-sm text-muted-foreground");
export const CommandSeparator = styled(Base.Separator, MENU_SEPARATOR);
export const CommandShortcut = styled("span", MENU_SHORTCUT);
export const CommandItem = styled(
  Base.Item,
  `flex cursor-default select-none items-center gap-2 rounded px-2 py-1.5 text-sm [&>svg]:size-4 [&>svg]:shrink-0
  aria-selected:bg-accent aria-selected:text-accent-foreground aria-disabled:opacity-50`,
);

export function CommandGroup({ heading, className, ...props }: ComponentProps<typeof Base.Group>) {
  const title = heading && <div className="px-2 py-1.5 text-xs font-medium text-muted-foreground">{heading}</div>;
  return <Base.Group {...props} heading={title} className={cn("p-1", className)} />;
}

export function CommandInput({ className, ...props }: ComponentProps<typeof Base.Input>) {
  const look = "h-11 w-full bg-transparent text-sm outline-none placeholder:text-muted-foreground";
  return (
    <div className="flex items-center gap-2 border-b px-3">
      <Search size={16} className="shrink-0 text-muted-foreground" />
      <Base.Input {...props} className={cn(look, className)} />
    </div>
  );
}

interface CommandDialogProps extends ComponentProps<typeof Dialog> {
  title?: string;
  description?: string;
  className?: string;
  showCloseButton?: boolean;
}

export function CommandDialog({
  title,
  description,
  className,
  showCloseButton,
  children,
  ...props
}: CommandDialogProps) {
  return (
    <Dialog {...props}>
      <DialogContent className={cn("p-0", className)} showCloseButton={showCloseButton}>
        <DialogTitle className="sr-only">{title ?? "Commands"}</DialogTitle>
        <DialogDescription className="sr-only">{description ?? "Type to filter the list."}</DialogDescription>
        <Command>{children}</Command>
      </DialogContent>
    </Dialog>
  );
}
