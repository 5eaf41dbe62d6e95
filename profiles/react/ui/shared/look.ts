// The classes that several primitives have in common.

export const FOCUS =
  "outline-none ring-offset-background focus-visible:ring-2 focus-visible:ring-ring focus-visible:ring-offset-2";
export const DISABLED = "disabled:cursor-not-allowed disabled:opacity-50";
export const FIELD = `w-full rounded-md border border-input bg-background px-3 py-2 text-sm ${FOCUS} ${DISABLED}
  placeholder:text-muted-foreground aria-[invalid=true]:border-destructive`;
export const FADE = `data-[state=open]:animate-in data-[state=open]:fade-in-0
  data-[state=closed]:animate-out data-[state=closed]:fade-out-0`;
export const FLOATING = `z-50 rounded-md border bg-popover text-popover-foreground shadow-md outline-none ${FADE}`;
export const MUTED = "text-sm text-muted-foreground";

export const BACKDROP = `fixed inset-0 z-50 bg-black/60 ${FADE}`;
export const MODAL = `fixed inset-0 z-50 m-auto grid h-fit max-h-[calc(100%-2rem)] w-[calc(100%-2rem)] max-w-lg gap-4
  overflow-y-auto rounded-lg border bg-background p-6 shadow-xl outline-none ${FADE} data-[state=open]:zoom-in-95`;
export const MODAL_HEADER = "flex flex-col gap-1.5 text-left";
export const MODAL_FOOTER = "flex flex-col-reverse gap-2 sm:flex-row sm:justify-end";
export const MODAL_TITLE = "text-lg font-semibold leading-tight";
export const MODAL_CLOSE = `absolute right-4 top-4 rounded text-muted-foreground hover:text-foreground ${FOCUS}`;

export const MENU = `${FLOATING} min-w-32 overflow-y-auto p-1 max-h-[var(--radix-popper-available-height)]`;
export const MENU_ITEM = `relative flex cursor-default select-none items-center gap-2 rounded px-2 py-1.5 text-sm
  outline-none data-[highlighted]:bg-accent data-[highlighted]:text-accent-foreground
  data-[disabled]:pointer-events-none data-[disabled]:opacity-50 [&>svg]:size-4 [&>svg]:shrink-0`;
export const MENU_MARK = "absolute left-2 flex size-4 items-center justify-center";
export const MENU_LABEL = "px-2 py-1.5 text-sm font-semibold";
export const MENU_SEPARATOR = "-mx-1 my-1 h-px bg-border";
export const MENU_SHORTCUT = "ml-auto pl-4 text-xs tracking-wider text-muted-foreground";
