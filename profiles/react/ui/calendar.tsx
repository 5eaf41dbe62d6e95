// A month to pick a day, several days or a range from.
import { ChevronDown, ChevronLeft, ChevronRight } from "lucide-react";
import { type ChevronProps, DayPicker, type DayPickerProps } from "react-day-picker";
import { FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const STEP = `relative z-10 flex size-7 items-center justify-center rounded-md border hover:bg-accent ${FOCUS}
  aria-disabled:opacity-40`;
const CLASSES = {
  months: "relative flex w-fit flex-wrap gap-4",
  month: "space-y-3",
  nav: "absolute inset-x-0 top-0 flex justify-between",
  button_previous: STEP,
  button_next: STEP,
  month_caption: "flex h-7 items-center justify-center text-sm font-medium",
  caption_label: "flex items-center gap-1",
  dropdowns: "flex gap-2",
  dropdown_root: "relative rounded px-1 focus-within:ring-2 focus-within:ring-ring",
  dropdown: "absolute inset-0 bg-popover opacity-0",
  weekday: "h-8 w-9 text-xs font-normal text-muted-foreground",
  week_number: "w-9 text-xs font-normal text-muted-foreground",
  day: "rounded-md p-0 text-center text-sm",
  day_button: `size-9 rounded-md hover:bg-foreground/10 disabled:pointer-events-none ${FOCUS}`,
  today: "bg-accent font-semibold",
  selected: "aria-selected:bg-primary aria-selected:text-primary-foreground",
  range_middle: "!rounded-none !bg-accent !text-accent-foreground",
  outside: "text-muted-foreground",
  disabled: "opacity-40",
  hidden: "invisible",
};

function Chevron({ orientation }: ChevronProps) {
  const Icon = orientation === "left" ? ChevronLeft : orientation === "right" ? ChevronRight : ChevronDown;
  return <Icon size={16} />;
}

export function Calendar({ className, classNames, components, ...props }: DayPickerProps) {
  return (
    <DayPicker
      showOutsideDays
      {...props}
      className={cn("w-fit p-3", className)}
      classNames={{ ...CLASSES, ...classNames }}
      components={{ Chevron, ...components }}
    />
  );
}
