// A row of toggles, of which one or several are pressed.
import * as Base from "radix-ui/toggle-group";
import { type ComponentProps, createContext, use } from "react";
import { directed } from "./shared/direction.js";
import { JOINED } from "./shared/look.js";
import { type Multiple, selection } from "./shared/selection.js";
import { cn } from "./shared/utils.js";
import { type ToggleLook, toggleVariants } from "./toggle.js";

type GroupProps = ComponentProps<typeof Base.Root> &
  ToggleLook &
  Multiple & {
    /** The room between the toggles, in steps of Tailwind's scale. With 0 they are joined. */
    spacing?: number;
  };

const Root = directed(Base.Root);
const GroupLook = createContext<ToggleLook>({});

export function ToggleGroup({ variant, size, spacing, className, style, ...props }: GroupProps) {
  const axis = props.orientation === "vertical" ? "vertical" : "horizontal";
  const layout =
    axis === "vertical" ? "w-fit flex-col" : "items-center [[data-slot=field]>&.justify-center]:justify-start";
  return (
    <GroupLook value={{ variant, size }}>
      <Root
        {...selection(props)}
        className={cn("flex justify-center gap-1", layout, spacing === 0 && JOINED[axis], className)}
        style={spacing === undefined ? style : { gap: `${spacing / 4}rem`, ...style }}
      />
    </GroupLook>
  );
}

export function ToggleGroupItem({ variant, size, className, ...props }: ComponentProps<typeof Base.Item> & ToggleLook) {
  const group = use(GroupLook);
  const look = toggleVariants({ variant: variant ?? group.variant, size: size ?? group.size, className });
  return <Base.Item data-slot="toggle-group-item" {...props} className={look} />;
}
