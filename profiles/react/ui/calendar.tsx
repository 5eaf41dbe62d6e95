// A month to pick a day, several days or a range from.
import { ChevronDown, ChevronLeft, ChevronRight } from "lucide-react";
import { type ChevronProps, DayButton, DayPicker, type DayPickerProps } from "react-day-picker";
import { type ButtonLook, buttonVariants } from "./button.js";
import { usePlaceDirection } from "./shared/direction.js";
import { FOCUS, MIRRORED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const STEP = "relative z-10 size-7 p-0 aria-disabled:opacity-40";
const CLASSES = {
  months: "relative flex w-fit flex-wrap gap-4",
  month: "space-y-3",
  nav: "absolute inset-x-0 top-0 flex justify-between",
  month_caption: "flex h-7 items-center justify-center text-sm font-medium",
  caption_label: "flex items-center gap-1",
  dropdowns: "flex gap-2",
  dropdown_root: "relative rounded px-1 focus-within:ring-2 focus-within:ring-ring",
  dropdown: "absolute inset-0 bg-popover opacity-0",
  weekday: "h-8 w-[var(--cell-size,2.25rem)] text-xs font-normal text-muted-foreground",
  week_number: "w-9 text-xs font-normal text-muted-foreground",
  day: "rounded-md p-0 text-center text-sm",
  day_button: `size-[var(--cell-size,2.25rem)] rounded-md hover:bg-foreground/10 disabled:pointer-events-none ${FOCUS}`,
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

type CalendarProps = DayPickerProps & {
  /** The look of the buttons that change the month. */
  buttonVariant?: ButtonLook["variant"];
};

export function Calendar({ buttonVariant = "outline", className, classNames, components, ...props }: CalendarProps) {
  const [dir, marker] = usePlaceDirection(props.dir);
  // The picker turns its arrows round by itself only when they are around the month.
  const step = buttonVariants({
    variant: buttonVariant,
    className: cn(STEP, props.navLayout !== "around" && MIRRORED),
  });
  return (
    <>
      {marker}
      <DayPicker
        showOutsideDays
        {...props}
        dir={dir}
        className={cn("w-fit p-3", className)}
        classNames={{ ...CLASSES, button_previous: step, button_next: step, ...classNames }}
        components={{ Chevron, ...components }}
      />
    </>
  );
}

/** A day, for `components.DayButton`. A `<span>` among its children is a second line. */
export const CalendarDayButton = styled(
  DayButton,
  "flex flex-col items-center justify-center gap-0.5 leading-none [&>span]:text-xs/none [&>span]:opacity-70",
);
