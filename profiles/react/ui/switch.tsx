// A setting that is on or off.
import * as Base from "radix-ui/switch";
import type { ComponentProps } from "react";
import { usePlaceDirection } from "./shared/direction.js";
import { DISABLED, FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const TRACK = `peer inline-flex shrink-0 items-center rounded-full bg-input p-0.5 transition-colors
  data-[state=checked]:bg-primary aria-[invalid=true]:ring-2 aria-[invalid=true]:ring-destructive ${FOCUS} ${DISABLED}`;
const THUMB = "rounded-full bg-background shadow transition-transform";
const SIZES = {
  default: {
    track: "h-6 w-11",
    thumb: "size-5 data-[state=checked]:translate-x-5 [&[data-state=checked]:dir(rtl)]:-translate-x-5",
  },
  sm: {
    track: "h-4 w-7",
    thumb: "size-3 data-[state=checked]:translate-x-3 [&[data-state=checked]:dir(rtl)]:-translate-x-3",
  },
};

export function Switch({
  size,
  className,
  ...props
}: ComponentProps<typeof Base.Root> & { size?: keyof typeof SIZES }) {
  const look = SIZES[size!] ?? SIZES.default;
  const [dir, marker] = usePlaceDirection(props.dir);
  // Left to right is only a guess in the first render, and the thumb would be seen to slide back from it.
  return (
    <>
      {marker}
      <Base.Root {...props} dir={dir === "rtl" ? dir : props.dir} className={cn(TRACK, look.track, className)}>
        <Base.Thumb className={`${THUMB} ${look.thumb}`} />
      </Base.Root>
    </>
  );
}
