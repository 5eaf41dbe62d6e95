// A number, or a range, on a track. It has a thumb for each entry of `value`.
import * as Base from "radix-ui/slider";
import type { ComponentProps } from "react";
import { directed } from "./shared/direction.js";
import { FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const Root = directed(Base.Root);
const THUMB = `block size-5 rounded-full border-2 border-primary bg-background ${FOCUS}`;

/** Models often give a bare number. */
const list = (value: number | number[] | undefined) => (value == null ? undefined : [value].flat());

export function Slider({ value, defaultValue, className, ...given }: ComponentProps<typeof Base.Root>) {
  const { "aria-label": label, "aria-labelledby": labelledBy, ...props } = given;
  const upright = props.orientation === "vertical";
  const look = "relative flex touch-none select-none items-center data-[disabled]:opacity-50";
  return (
    <Root
      {...props}
      value={list(value)}
      defaultValue={list(defaultValue)}
      className={cn(look, upright ? "h-full min-h-24 flex-col" : "w-full", className)}
    >
      <Base.Track className={`relative grow overflow-hidden rounded-full bg-secondary ${upright ? "w-2" : "h-2"}`}>
        <Base.Range className={`absolute bg-primary ${upright ? "w-full" : "h-full"}`} />
      </Base.Track>
      {(list(value ?? defaultValue) ?? [0]).map((_, index) => (
        <Base.Thumb key={index} aria-label={label} aria-labelledby={labelledBy} className={THUMB} />
      ))}
    </Root>
  );
}
