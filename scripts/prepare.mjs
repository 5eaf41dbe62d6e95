// npm's `prepare` step: builds the package when it is being installed from git or from a folder.
// npm also runs it for `npm ci` in the checkout, which needs no build, and for `npm pack`, where `prepack` builds.
import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { root } from "./lib/run.mjs";

const { INIT_CWD = root, npm_command: command, npm_config_ignore_scripts: ignored } = process.env;
const fromInside = (realpathSync(INIT_CWD) + sep).startsWith(realpathSync(root) + sep);

if (!fromInside && ignored !== "true" && command !== "pack" && command !== "publish") await import("./build.mjs");
