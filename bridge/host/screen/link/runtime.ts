import text from "embed:../../../guest/frame/index.ts";
import { EAGER } from "../../../protocol/messages.js";

/** The script that a screen's frame starts with. */
export const RUNTIME = EAGER + text;
