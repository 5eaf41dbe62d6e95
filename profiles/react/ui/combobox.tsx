// A field that filters a list as one types, to choose one item or several.
import { Combobox as Base } from "@base-ui/react/combobox";
import { DirectionProvider, useDirection } from "@base-ui/react/direction-provider";
import { Check, ChevronDown, X } from "lucide-react";
import { DismissableLayer, FocusScope } from "radix-ui/internal";
import {
  type ComponentProps,
  createContext,
  type ElementType,
  type ReactNode,
  type SyntheticEvent,
  use,
  useRef,
} from "react";
import { InputGroup, InputGroupAddon, InputGroupButton, InputGroupInput } from "./input-group.js";
import { usePlaceDirection } from "./shared/direction.js";
import { DISABLED, FLOATING, MENU_ITEM, MENU_SEPARATOR, MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

/** Base UI also takes a function for `className`, which cannot be merged. */
type Props<Part extends ElementType> = Omit<ComponentProps<Part>, "className"> & { className?: string };
type Placement = Pick<Base.Positioner.Props, "side" | "sideOffset" | "align" | "alignOffset" | "anchor">;

interface InputProps extends Props<typeof Base.Input> {
  showTrigger?: boolean;
  showClear?: boolean;
}

const POPUP = `flex max-h-[min(20rem,var(--available-height))] w-[var(--anchor-width)] min-w-32
  max-w-[var(--available-width)] flex-col overflow-hidden ${FLOATING} [&>[data-slot=input-group]]:m-2
  [&>[data-slot=input-group]]:mb-1 [&>[data-slot=input-group]]:w-auto [&>[data-slot=input-group]]:shrink-0`;

const InPopup = createContext(false);

export function Combobox(props: Base.Root.Props<unknown, boolean>) {
  const [direction, marker] = usePlaceDirection();
  // Base UI would show an item that has no `label` as JSON.
  const itemToStringLabel = (item: unknown) =>
    (item as { label?: string } | null)?.label ?? props.itemToStringValue!(item);
  return (
    <DirectionProvider direction={direction}>
      {marker}
      <Base.Root {...(props.itemToStringValue && { itemToStringLabel })} {...props} />
    </DirectionProvider>
  );
}

export const ComboboxValue = Base.Value;
export const ComboboxCollection = Base.Collection;
export const ComboboxGroup = Base.Group;
export const ComboboxLabel = styled(Base.GroupLabel, "px-2 py-1.5 text-xs font-medium text-muted-foreground");
export const ComboboxSeparator = styled(Base.Separator, MENU_SEPARATOR);
export const ComboboxList = styled(
  Base.List,
  "scroll-py-1 overflow-y-auto overscroll-contain p-1 outline-none empty:p-0",
);
export const ComboboxEmpty = styled(Base.Empty, `py-4 text-center empty:p-0 ${MUTED}`);

/** A ref for `ComboboxChips`, to give to the content as its `anchor`. */
export const useComboboxAnchor = () => useRef<HTMLDivElement>(null);

export function ComboboxTrigger({ children, ...props }: Props<typeof Base.Trigger>) {
  return (
    <Base.Trigger {...props}>
      {children}
      <ChevronDown size={16} className="inline shrink-0 text-muted-foreground" />
    </Base.Trigger>
  );
}

/** `className` is for the box around the field, and its children are more addons. */
export function ComboboxInput({ showTrigger = true, showClear, className, children, ...props }: InputProps) {
  const button = <InputGroupButton size="icon-xs" />;
  // The list lines up with the group, unless the group is inside it.
  const Group = use(InPopup) ? InputGroup : AnchorGroup;
  return (
    <Group className={className}>
      <Base.Input render={<InputGroupInput />} {...props} />
      {(showTrigger || showClear) && (
        <InputGroupAddon align="inline-end" className="gap-0">
          {showClear && (
            <Base.Clear render={button} aria-label="Clear" disabled={props.disabled}>
              <X />
            </Base.Clear>
          )}
          {showTrigger && <ComboboxTrigger render={button} aria-label="Show the list" disabled={props.disabled} />}
        </InputGroupAddon>
      )}
      {children}
    </Group>
  );
}

function AnchorGroup(props: { className?: string; children?: ReactNode }) {
  return <Base.InputGroup render={<InputGroup />} {...props} />;
}

export function ComboboxContent(given: Props<typeof Base.Popup> & Placement) {
  const { side, sideOffset = 6, align = "start", alignOffset, anchor, className, ...props } = given;
  return (
    <Base.Portal>
      <Base.Positioner
        dir={useDirection()}
        positionMethod="fixed"
        {...{ side, sideOffset, align, alignOffset, anchor }}
        className="pointer-events-auto z-50"
      >
        <InPopup value>
          <Base.Popup
            render={(popup, { open }) => <Layer {...popup} open={open} />}
            {...props}
            className={cn(POPUP, className)}
          />
        </InPopup>
      </Base.Positioner>
    </Base.Portal>
  );
}

const prevent = (event: Event) => event.preventDefault();
const stop = (event: SyntheticEvent) => event.stopPropagation();

/** A dialog of Radix's keeps Escape, the focus and the wheel to itself, unless a layer of Radix's is open above it. */
function Layer({ open, children, ...props }: ComponentProps<"div"> & { open: boolean }) {
  return (
    <div {...props} onWheel={stop} onTouchMove={stop}>
      {open && (
        <FocusScope.Root asChild onMountAutoFocus={prevent} onUnmountAutoFocus={prevent}>
          <DismissableLayer.Root hidden />
        </FocusScope.Root>
      )}
      {children}
    </div>
  );
}

export function ComboboxItem({ className, children, ...props }: Props<typeof Base.Item>) {
  return (
    <Base.Item {...props} className={cn(MENU_ITEM, "pe-8", className)}>
      {children}
      <Base.ItemIndicator className="absolute end-2">
        <Check size={16} />
      </Base.ItemIndicator>
    </Base.Item>
  );
}

export const ComboboxChips = styled(
  Base.Chips,
  `flex min-h-10 flex-wrap items-center gap-1.5 rounded-md border border-input bg-background px-2 py-1.5 text-sm
  ring-ring ring-offset-background focus-within:ring-2 focus-within:ring-offset-2
  has-[[aria-invalid=true]]:border-destructive`,
);
export const ComboboxChipsInput = styled(
  Base.Input,
  `w-16 flex-auto bg-transparent px-1 outline-none placeholder:text-muted-foreground ${DISABLED}`,
);

export function ComboboxChip({
  showRemove = true,
  className,
  children,
  ...props
}: Props<typeof Base.Chip> & { showRemove?: boolean }) {
  const look =
    "flex h-6 items-center gap-1 rounded bg-muted px-2 text-xs font-medium outline-none ring-ring focus:ring-2";
  return (
    <Base.Chip {...props} className={cn(look, className)}>
      {children}
      {showRemove && (
        <Base.ChipRemove aria-label="Remove" className="-me-1 rounded p-0.5 opacity-60 hover:opacity-100">
          <X size={12} />
        </Base.ChipRemove>
      )}
    </Base.Chip>
  );
}
