// Mermaid, for a page that loads it itself.
import mermaid from "mermaid";
import type { Kernel } from "../../../bridge/protocol/guest.js";

// Mermaid draws a picture of a bomb, which tells the host nothing.
mermaid.parseError = (error) => {
  const { message, str } = Object(error) as { message?: string; str?: string };
  (require("vivarium/kernel") as Kernel).report(
    "warning",
    `Mermaid could not draw a diagram: ${message ?? str ?? error}`,
  );
};

export default mermaid;
