// A setting that is on or off.
import * as Base from "radix-ui/switch";
import type { ComponentProps } from "react";
import { DISABLED, FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const TRACK = `peer inline-flex h-6 w-11 shrink-0 items-center rounded-full bg-input p-0.5 transition-colors
  data-[state=checked]:bg-primary ${FOCUS} ${DISABLED}`;
const THUMB = "size-5 rounded-full bg-background shadow transition-transform data-[state=checked]:translate-x-5";

export function Switch({ className, ...props }: ComponentProps<typeof Base.Root>) {
  return (
    <Base.Root {...props} className={cn(TRACK, className)}>
      <Base.Thumb className={THUMB} />
    </Base.Root>
  );
}
