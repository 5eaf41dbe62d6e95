// A field for a one-time code, with a box for each character.
import { OTPInput, OTPInputContext } from "input-otp";
import { type ComponentProps, use } from "react";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const BOX = "flex h-10 w-10 items-center justify-center rounded-md border border-input text-sm";

export function InputOTP({ containerClassName, ...props }: ComponentProps<typeof OTPInput>) {
  const look = cn("flex items-center gap-2", props.disabled && "opacity-50", containerClassName);
  return <OTPInput {...props} containerClassName={look} />;
}

export const InputOTPGroup = styled("div", "flex items-center gap-1");
export const InputOTPSeparator = styled("div", "h-0.5 w-2 bg-muted-foreground", { role: "separator" });

export function InputOTPSlot({ index, className, ...props }: ComponentProps<"div"> & { index: number }) {
  const slot = use(OTPInputContext).slots?.[index];
  return (
    <div {...props} className={cn(BOX, slot?.isActive && "ring-2 ring-ring", className)}>
      {slot?.hasFakeCaret ? <span className="h-4 w-px animate-caret-blink bg-foreground" /> : slot?.char}
    </div>
  );
}
