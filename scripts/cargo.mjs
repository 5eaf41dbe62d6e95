// `node scripts/cargo.mjs <args>` is cargo, with the toolchain that the build uses.
import { run } from "./lib/run.mjs";
import { ensureRust } from "./lib/toolchain.mjs";

const args = process.argv.slice(2);
ensureRust();

run("cargo", args, { stdio: "inherit" });
