// What a first paint does not need: capability calls, pointing, editing, streaming and the tracing of faults.
// on-demand.ts loads it.
export { createTransformer } from "../../../../wasm/js/index.js";
export { measure } from "../../../protocol/measure.js";
export { Calls } from "./calls.js";
export { Gatherer } from "./chunks.js";
export { extend, FRAME_EXTRAS } from "./frame.js";
export { createPointing } from "./pointing.js";
export { settle } from "./settle.js";
export { drawStream } from "./stream.js";
export { diagnoseFault, locateFault } from "./trace.js";
export { warmMatching, warmUp } from "./warm.js";
