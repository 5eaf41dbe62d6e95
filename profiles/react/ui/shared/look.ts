// The classes that several primitives have in common.

export const FOCUS =
  "outline-none ring-offset-background focus-visible:ring-2 focus-visible:ring-ring focus-visible:ring-offset-2";
export const DISABLED = "disabled:cursor-not-allowed disabled:opacity-50";
export const INVALID = "aria-[invalid=true]:border-destructive";
export const FIELD = `w-full rounded-md border border-input bg-background px-3 py-2 text-sm ${FOCUS} ${DISABLED}
  placeholder:text-muted-foreground ${INVALID}`;
export const FADE = `data-[state=open]:animate-in data-[state=open]:fade-in-0
  data-[state=closed]:animate-out data-[state=closed]:fade-out-0`;
export const FLOATING = `z-50 rounded-md border bg-popover text-popover-foreground shadow-md outline-none ${FADE}`;
export const MUTED = "text-sm text-muted-foreground";

// A rule in `:where` loses to any class of the source's. An icon that was given no size is 24 pixels wide, or unsized.
export const ICONS = "[&>svg]:shrink-0 [:where(&>svg:is([width='24'],:not([width])))]:size-4";
export const SMALL_ICONS = "[&>svg]:shrink-0 [:where(&>svg:is([width='24'],:not([width])))]:size-3";
export const LARGE_ICONS = "[&>svg]:shrink-0 [:where(&>svg:is([width='24'],:not([width])))]:size-6";
/** Room between an icon and its text, unless the icon brings a margin. */
export const ICON_GAP = "[:where(&:has(>svg:not([class*='mr-'],[class*='ml-'])))]:gap-1.5";
export const LINKS = "[:where(&>a)]:underline [:where(&>a)]:underline-offset-4";
/** For an arrow that points along the line. */
export const MIRRORED = "[&:dir(rtl)]:-scale-x-100";

export const BACKDROP = `fixed inset-0 z-50 bg-black/60 ${FADE}`;
// WebKit stretches the rows of a grid between its insets, whatever its height, unless they are aligned.
export const MODAL = `[&.h-fit]:content-start fixed inset-0 z-50 m-auto grid h-fit max-h-[calc(100%-2rem)]
  w-[calc(100%-2rem)] max-w-lg gap-4 overflow-y-auto rounded-lg border bg-background p-6 shadow-xl outline-none
  ${FADE} data-[state=open]:zoom-in-95`;
export const MODAL_HEADER = "flex flex-col gap-1.5 text-start";
export const MODAL_FOOTER = "flex flex-col-reverse gap-2 sm:flex-row sm:justify-end";
export const MODAL_TITLE = "text-lg font-semibold leading-tight";
export const MODAL_CLOSE = `absolute end-4 top-4 rounded text-muted-foreground hover:text-foreground ${FOCUS}`;

export const MENU = `${FLOATING} min-w-32 overflow-y-auto p-1 max-h-[var(--radix-popper-available-height)]`;
export const MENU_ITEM = `relative flex cursor-default select-none items-center gap-2 rounded px-2 py-1.5 text-sm
  outline-none data-[highlighted]:bg-accent data-[highlighted]:text-accent-foreground
  data-[disabled]:pointer-events-none data-[disabled]:opacity-50 [&>svg]:size-4 [&>svg]:shrink-0`;
export const MENU_MARK = "absolute start-2 flex size-4 items-center justify-center";
export const MENU_LABEL = "px-2 py-1.5 text-sm font-semibold";
export const MENU_SEPARATOR = "-mx-1 my-1 h-px bg-border";
export const MENU_SHORTCUT = "ms-auto ps-4 text-xs tracking-wider text-muted-foreground";

/** Children that make one shape. In a form, Radix's select leaves a hidden `<select>` among them. */
export const JOINED = {
  horizontal: `[&>*+*]:rounded-s-none [&>*+*]:border-s-0 [&>:has(~:not(select[aria-hidden]))]:rounded-e-none
  [&>:focus-visible]:z-10`,
  vertical: `[&>*+*]:rounded-t-none [&>*+*]:border-t-0 [&>:has(~:not(select[aria-hidden]))]:rounded-b-none
  [&>:focus-visible]:z-10`,
};
/** Text in the middle of a line. */
export const RULED = "flex items-center before:flex-1 before:border-t after:flex-1 after:border-t";
