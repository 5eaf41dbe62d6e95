// A choice of one from a list that opens.
import { Check, ChevronDown, ChevronUp } from "lucide-react";
import * as Base from "radix-ui/select";
import {
  type ChangeEvent,
  Children,
  type ComponentProps,
  createContext,
  isValidElement,
  type ReactNode,
  use,
} from "react";
import { directed } from "./shared/direction.js";
import { FIELD, MENU, MENU_ITEM, MENU_LABEL, MENU_MARK, MENU_SEPARATOR } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

/** Radix keeps the empty string for "nothing chosen", but models give it to an "All" item. */
const EMPTY = "\u200b";
/** Base UI's way to offer "nothing" is an item whose value is `null`. */
const NONE = "\u200c";
const TRIGGER = `flex h-10 items-center justify-between gap-2 text-start ${FIELD}
  data-[placeholder]:text-muted-foreground [&>span]:truncate`;

type SelectProps = ComponentProps<typeof Base.Root> & {
  /** The label of the item whose value is `null` is the placeholder. */
  items?: readonly { label: ReactNode; value: unknown }[];
};

const Root = directed(Base.Root);
const Placeholder = createContext<ReactNode>(undefined);

/** Given bare items it adds a trigger and a list. Given `<option>` children, it is the browser's own `<select>`. */
export function Select({ items, onValueChange, ...props }: SelectProps) {
  const has = (...types: unknown[]) =>
    Children.toArray(props.children).some((child) => isValidElement(child) && types.includes(child.type));
  if (!has("option", "optgroup")) {
    const choose = (value: string) => onValueChange?.(value === EMPTY ? "" : value === NONE ? null! : value);
    return (
      <Placeholder value={Array.isArray(items) ? items.find((item) => item?.value === null)?.label : undefined}>
        <Root {...props} value={props.value === null ? "" : props.value} onValueChange={choose}>
          {has(SelectItem) ? (
            <>
              <SelectTrigger>
                <SelectValue />
              </SelectTrigger>
              <SelectContent>{props.children}</SelectContent>
            </>
          ) : (
            props.children
          )}
        </Root>
      </Placeholder>
    );
  }
  const { className, onChange, ...rest } = props as ComponentProps<"select">;
  const change = (event: ChangeEvent<HTMLSelectElement>) => {
    onChange?.(event);
    onValueChange?.(event.target.value);
  };
  return <select {...rest} onChange={change} className={cn("h-10", FIELD, className)} />;
}

export function SelectValue(props: ComponentProps<typeof Base.Value>) {
  return <Base.Value data-slot="select-value" placeholder={use(Placeholder)} {...props} />;
}

export const SelectSeparator = styled(Base.Separator, MENU_SEPARATOR);
export const SelectScrollUpButton = styled(Base.ScrollUpButton, "flex justify-center py-1", {
  children: <ChevronUp size={16} />,
});
export const SelectScrollDownButton = styled(Base.ScrollDownButton, "flex justify-center py-1", {
  children: <ChevronDown size={16} />,
});

const Grouped = createContext(false);

export function SelectGroup(props: ComponentProps<typeof Base.Group>) {
  return (
    <Grouped value>
      <Base.Group {...props} />
    </Grouped>
  );
}

/** Outside a group it is only a heading. */
export function SelectLabel({ className, ...props }: ComponentProps<typeof Base.Label>) {
  const Tag = use(Grouped) ? Base.Label : "div";
  return <Tag {...props} className={cn(MENU_LABEL, "ps-8", className)} />;
}

type TriggerProps = ComponentProps<typeof Base.Trigger> & { size?: "default" | "sm" };

export function SelectTrigger({ size, className, children, ...props }: TriggerProps) {
  return (
    <Base.Trigger data-slot="select-trigger" {...props} className={cn(TRIGGER, size === "sm" && "h-8", className)}>
      {children}
      <ChevronDown size={16} className="shrink-0 text-muted-foreground" />
    </Base.Trigger>
  );
}

type ContentProps = ComponentProps<typeof Base.Content> & {
  /** The same as `position="item-aligned"`. */
  alignItemWithTrigger?: boolean;
};

export function SelectContent({ alignItemWithTrigger, className, children, ...props }: ContentProps) {
  const look = cn(MENU, "min-w-[var(--radix-select-trigger-width)] p-0", className);
  return (
    <Base.Portal>
      <Base.Content
        position={alignItemWithTrigger ? "item-aligned" : "popper"}
        sideOffset={4}
        {...props}
        className={look}
      >
        <SelectScrollUpButton />
        <Base.Viewport className="max-h-80 p-1">{children}</Base.Viewport>
        <SelectScrollDownButton />
      </Base.Content>
    </Base.Portal>
  );
}

export function SelectItem({ value, className, children, ...props }: ComponentProps<typeof Base.Item>) {
  return (
    <Base.Item {...props} value={value === "" ? EMPTY : (value ?? NONE)} className={cn(MENU_ITEM, "ps-8", className)}>
      <Base.ItemIndicator className={MENU_MARK}>
        <Check size={16} />
      </Base.ItemIndicator>
      <Base.ItemText>{children}</Base.ItemText>
    </Base.Item>
  );
}
