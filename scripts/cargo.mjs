// `node scripts/cargo.mjs <args>` is cargo, with the toolchain that the build uses.
import { run } from "./lib/run.mjs";
import { ensureBindgen, ensureRust } from "./lib/toolchain.mjs";

const args = process.argv.slice(2);
ensureRust();
if (args[0] === "test" && args.some((arg) => arg.includes("wasm32"))) ensureBindgen();
run("cargo", args, { stdio: "inherit" });
