import * as Tone from "tone";
import type { Kernel } from "../../../bridge/protocol/guest.js";

// The transport is shared, so a screen that is gone would go on playing under the next one.
(require("vivarium/kernel") as Kernel).use({ replaced: () => void Tone.getTransport().stop().cancel() });

export * from "tone";
export default Tone;
