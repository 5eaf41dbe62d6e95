// What our own libraries are built with.
import { build } from "esbuild";
import { squeeze } from "../../scripts/lib/embed.mjs";
import { root } from "../../scripts/lib/run.mjs";

/** @type {import("./compile.mjs").Tools} */
export const TOOLS = { build, root, squeeze };
