// A field for several lines of text.
import { FIELD } from "./shared/look.js";
import { styled } from "./shared/styled.js";

export const Textarea = styled("textarea", `flex min-h-20 ${FIELD}`);
