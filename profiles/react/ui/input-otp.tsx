// A field for a one-time code, with a box for each character.
import { OTPInput, OTPInputContext } from "input-otp";
import { type ComponentProps, use } from "react";
import { INVALID } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const BOX = `flex h-10 w-10 items-center justify-center rounded-md border border-input text-sm ${INVALID}`;

export function InputOTP({ containerClassName, ...props }: ComponentProps<typeof OTPInput>) {
  // A code reads from the left in any script, and the caret of its field moves that way.
  const look = cn(
    "flex items-center gap-2 [direction:ltr] [&:dir(rtl)]:justify-end",
    props.disabled && "opacity-50",
    containerClassName,
  );
  return <OTPInput {...props} containerClassName={look} />;
}

export const InputOTPGroup = styled("div", "flex items-center gap-1");
export const InputOTPSeparator = styled("div", "h-0.5 w-2 bg-muted-foreground", { role: "separator" });

export function InputOTPSlot({ index, className, ...props }: ComponentProps<"div"> & { index: number }) {
  const slot = use(OTPInputContext).slots?.[index];
  return (
    <div data-slot="input-otp-slot" {...props} className={cn(BOX, slot?.isActive && "ring-2 ring-ring", className)}>
      {slot?.hasFakeCaret ? <span className="h-4 w-px animate-caret-blink bg-foreground" /> : slot?.char}
    </div>
  );
}
