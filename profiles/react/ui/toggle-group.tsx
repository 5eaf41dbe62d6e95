// A row of toggles, of which one or several are pressed.
import * as Base from "radix-ui/toggle-group";
import { type ComponentProps, createContext, use } from "react";
import { cn } from "./shared/utils.js";
import { type ToggleLook, toggleVariants } from "./toggle.js";

const GroupLook = createContext<ToggleLook>({});

export function ToggleGroup({ variant, size, className, ...props }: ComponentProps<typeof Base.Root> & ToggleLook) {
  const look = cn("flex items-center justify-center gap-1", className);
  return (
    <GroupLook value={{ variant, size }}>
      <Base.Root {...{ ...props, type: (props.type ?? "single") as never }} className={look} />
    </GroupLook>
  );
}

export function ToggleGroupItem({ variant, size, className, ...props }: ComponentProps<typeof Base.Item> & ToggleLook) {
  const group = use(GroupLook);
  const look = toggleVariants({ variant: variant ?? group.variant, size: size ?? group.size, className });
  return <Base.Item {...props} className={look} />;
}
