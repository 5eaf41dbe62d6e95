// The part of the frame's runtime that looks at the screen and uses it. The host sends it when it first asks for that.
import { methods } from "../guest/frame/core.js";
import type { LookMethods } from "../protocol/look.js";
import { act } from "./act/index.js";
import { findings } from "./findings/index.js";
import { outline } from "./outline.js";
import { picture } from "./picture/index.js";

Object.assign(methods, { outline, act, findings, picture } satisfies LookMethods);
