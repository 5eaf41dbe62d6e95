// The browser's own `<select>`, in the look of the other fields.
import { ChevronDown } from "lucide-react";
import type { ComponentProps } from "react";
import { FIELD } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

type SelectProps = Omit<ComponentProps<"select">, "size"> & { size?: "default" | "sm" };

/** `className` is for the box around it, and every other prop for the `<select>`. */
export function NativeSelect({ size, className, ...props }: SelectProps) {
  return (
    <div
      dir={props.dir}
      className={cn("relative w-fit [[data-slot=field][data-orientation=vertical]>&.w-fit]:w-full", className)}
    >
      <select {...props} className={cn(FIELD, "peer appearance-none py-0 pe-9", size === "sm" ? "h-8" : "h-10")} />
      <ChevronDown
        size={16}
        className="pointer-events-none absolute inset-y-0 end-3 my-auto text-muted-foreground peer-disabled:opacity-50"
      />
    </div>
  );
}

export const NativeSelectOption = styled("option", "");
export const NativeSelectOptGroup = styled("optgroup", "");
