import confetti, { create } from "canvas-confetti";
import type { Kernel } from "../../../bridge/protocol/guest.js";

(require("vivarium/kernel") as Kernel).use({ replaced: () => confetti.reset() });

export { create };
export default confetti;
