// The name of a field.
import { Root } from "radix-ui/label";
import { styled } from "./shared/styled.js";

export const Label = styled(
  Root,
  `text-sm/none font-medium peer-disabled:cursor-not-allowed peer-disabled:opacity-60
  [:where(&:has(>button[role]))]:flex [:where(&:has(>button[role]))]:items-center [:where(&:has(>button[role]))]:gap-2`,
);
