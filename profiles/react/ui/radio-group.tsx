// A choice of one among a few.
import * as Base from "radix-ui/radio-group";
import type { ComponentProps } from "react";
import { directed } from "./shared/direction.js";
import { DISABLED, FOCUS, INVALID } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const LOOK = `peer h-4 w-4 shrink-0 rounded-full border border-primary text-primary ${FOCUS} ${DISABLED} ${INVALID}`;

export const RadioGroup = styled(directed(Base.Root), "grid gap-2");

export function RadioGroupItem({ className, ...props }: ComponentProps<typeof Base.Item>) {
  return (
    <Base.Item {...props} className={cn(LOOK, className)}>
      <Base.Indicator className="m-auto block size-2 rounded-full bg-current" />
    </Base.Item>
  );
}
