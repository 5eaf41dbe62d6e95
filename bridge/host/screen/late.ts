// What a first paint does not need: capability calls, pointing, editing, streaming and the tracing of faults.
// on-demand.ts loads it.
export { createTransformer } from "../../../wasm/js/index.js";
export { measure } from "../../protocol/measure.js";
export { Calls } from "./calls/calls.js";
export { Gatherer } from "./stream/chunks.js";
export { extend, FRAME_EXTRAS } from "./link/extend.js";
export { createPointing } from "./select/pointing.js";
export { settle } from "./inspect/settle.js";
export { drawStream } from "./stream/draw.js";
export { diagnoseFault, locateFault } from "./faults/trace.js";
export { warmMatching, warmUp } from "./render/warm.js";
