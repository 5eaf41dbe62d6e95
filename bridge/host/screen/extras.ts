// The extras: what a first paint does not need, which is capability calls, pointing, editing and streaming.
export { measure } from "../../protocol/measure.js";
export { Calls } from "./calls/calls.js";
export { settle } from "./inspect/settle.js";
export { extend, FRAME_EXTRAS } from "./link/extend.js";
export { withLazyModules } from "./render/lazy.js";
export { move } from "./render/move.js";
export { createPointing } from "./select/pointing.js";
export { Gatherer } from "./stream/chunks.js";
export { drawStream, REST_RATIO } from "./stream/draw.js";

// The parts that load later still take these from here. Imported directly, they would split a first paint's chunks.
export { RUNTIME } from "./link/runtime.js";
export { partsOf } from "./parts.js";
export { assetsToSend } from "./render/assets.js";
export { filesToSend } from "./render/files.js";
