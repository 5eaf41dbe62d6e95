// Builds viv_bg.wasm and first_bg.wasm in wasm/pkg/.
import { execFile } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { prune } from "./prune.mjs";
import { fail, output, root, run } from "./run.mjs";
import { ensureBindgen, ensureRust, WASM_TARGET } from "./toolchain.mjs";

const pkg = join(root, "wasm/pkg");

/** The name that each crate has in wasm/pkg/. Built in one run, they would share their features. */
const CRATES = { "viv-wasm": "viv", "viv-wasm-first": "first" };

const RELEASE_FLAGS = [
  "-Ctarget-feature=+simd128",
  // An engine compiles each function when it is first called, so a page's first transform pays for every copy that
  // inlining and unrolling make. Past these limits they gain a warm transform little.
  "-Cllvm-args=-inlinedefault-threshold=120 -inlinehint-threshold=200 -inline-cold-callsite-threshold=10",
  "-Cllvm-args=-unroll-runtime=false -unroll-allow-partial=false",
  "-Cno-vectorize-loops",
  "-Cno-vectorize-slp",
];

/** @param {"release" | "quick"} profile */
export async function buildWasm(profile) {
  ensureRust();
  ensureBindgen();
  // Panic messages hold source paths; the builder's own folders and registry stay out of the package.
  const remaps = crateFolders().map((folder) => `--remap-path-prefix=${folder}=crates`);
  const rustflags = profile === "release" ? [...remaps, ...RELEASE_FLAGS] : remaps;
  const flags = `target.${WASM_TARGET}.rustflags=${JSON.stringify(rustflags)}`;
  // One is optimised while the next is linked. Each of these uses one core.
  const finished = [];
  for (const [crate, name] of Object.entries(CRATES)) {
    run("cargo", ["build", "-p", crate, "--target", WASM_TARGET, "--profile", profile, "--config", flags]);
    const folder = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), WASM_TARGET, profile);
    finished.push(finish(join(folder, `${crate.replaceAll("-", "_")}.wasm`), name, profile));
  }
  await Promise.all(finished);
}

/**
 * @param {string} built What cargo made.
 * @param {string} name
 * @param {"release" | "quick"} profile
 */
async function finish(built, name, profile) {
  const stampFile = join(pkg, `${name}.stamp`);
  const stamp = `${profile} ${statSync(built).mtimeMs}`;
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  run("wasm-bindgen", [built, "--target", "web", "--out-dir", pkg, "--out-name", name]);
  if (profile === "release") {
    const wasm = join(pkg, `${name}_bg.wasm`);
    const bytes = readFileSync(wasm);
    if (name === "viv") prune(bytes);
    writeFileSync(wasm, bytes);
    // By name, the copies of each generic function lie side by side, where gzip finds them. Inlining
    // large ones would scatter them again.
    const inlining = ["-ocimfs", "20", "-fimfs", "30", "--partial-inlining-ifs=2"];
    // The lowest addresses are the far end of the stack, so no sum wraps round to them.
    const passes = ["--low-memory-unused", "-O3", ...inlining, "--reorder-functions-by-name"];
    await promisify(execFile)(process.execPath, [
      join(root, "node_modules/binaryen/bin/wasm-opt"),
      ...passes,
      wasm,
      "-o",
      wasm,
    ]);
  }
  writeFileSync(stampFile, stamp);
}

/** The folders that cargo unpacks other people's crates in. */
function crateFolders() {
  const args = ["metadata", "--format-version=1", "--filter-platform", WASM_TARGET];
  const { packages } = JSON.parse(output("cargo", args, { maxBuffer: 2 ** 28 }) ?? fail("`cargo metadata` failed."));
  const fetched = packages.filter(({ source }) => source);
  return [...new Set(fetched.map(({ manifest_path: manifest }) => dirname(dirname(manifest))))];
}
