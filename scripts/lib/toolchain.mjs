// Finds or installs what the build needs. Nothing is installed outside the checkout, except
// the wasm target when rustup is the only way to get it.
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, output, root, run, which } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const local = join(root, ".toolchain");

/** Installs the npm packages unless they are as new as the lockfile. */
export function ensurePackages() {
  const installed = join(root, "node_modules/.package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs) return;
  if (existsSync(installed) && output("npm", ["ls", "--depth=0", "--include=dev"]) !== undefined) return;
  // Inside `npm pack --dry-run` the flag is inherited, and would make this a dry run too.
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--dry-run=false"]);
}

/** Puts a Rust that can build for wasm first on this process's PATH. */
export function ensureRust() {
  if (hasWasmTarget()) return;
  const conda = join(local, "rust");
  if (!existsSync(join(conda, "lib/rustlib", WASM_TARGET)) && which("micromamba")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "-y", "-q", "-p", conda, "-c", "conda-forge", ...packages]);
  }
  if (existsSync(conda)) prependToPath(join(conda, "bin"));
  else if (which("rustup")) run("rustup", ["target", "add", WASM_TARGET]);
  if (!hasWasmTarget()) {
    fail(
      `No Rust with the ${WASM_TARGET} target was found. Install rustup (Rust 1.95 or later) or micromamba, then run this again.`,
    );
  }
}

/** @returns {boolean} */
function hasWasmTarget() {
  const folder = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** @param {string} folder */
function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}
