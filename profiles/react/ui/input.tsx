// A field for one line of text, a number, a date or a file.
import { FIELD } from "./shared/look.js";
import { styled } from "./shared/styled.js";

export const Input = styled(
  "input",
  `flex h-10 ${FIELD} file:me-2 file:border-0 file:bg-transparent file:p-0 file:font-medium file:text-foreground`,
);
