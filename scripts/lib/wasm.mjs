// Builds viv.wasm and first.wasm in wasm/pkg/.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { NEVER_RUN, SELDOM_RUN } from "./cuts.mjs";
import { prune } from "./prune.mjs";
import { fail, output, root, run } from "./run.mjs";
import { ensureRust, WASM_TARGET } from "./toolchain.mjs";

const pkg = join(root, "wasm/pkg");

/** Each with the name that it has in wasm/pkg/. Built in one run, they would share their features. */
const BUILDS = [
  {
    crate: "viv-wasm",
    name: "viv",
    cuts: NEVER_RUN,
    small: [],
    inlining: ["-ocimfs", "20", "-fimfs", "30", "--partial-inlining-ifs=2"],
  },
  {
    crate: "viv-wasm-first",
    name: "first",
    cuts: SELDOM_RUN,
    // Built for size, these are 80 KB less. A first transform is then a quarter quicker, and a later one a quarter slower.
    small: ["oxc_parser", "oxc_semantic", "viv-transform"],
    inlining: ["-ocimfs", "0", "-fimfs", "10"],
  },
];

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
  // Panic messages hold source paths; the builder's own folders and registry stay out of the package.
  const remaps = crateFolders().map((folder) => `--remap-path-prefix=${folder}=crates`);
  const rustflags = profile === "release" ? [...remaps, ...RELEASE_FLAGS] : remaps;
  const flags = `target.${WASM_TARGET}.rustflags=${JSON.stringify(rustflags)}`;
  // One is optimised while the next is linked. Each of these uses one core.
  const finished = [];
  for (const build of BUILDS) {
    const { crate, small } = build;
    const settings = [flags, ...small.map((name) => `profile.release.package.${name}.opt-level="z"`)];
    const configs = settings.flatMap((setting) => ["--config", setting]);
    run("cargo", ["build", "-p", crate, "--target", WASM_TARGET, "--profile", profile, ...configs]);
    const folder = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), WASM_TARGET, profile);
    finished.push(finish(join(folder, `${crate.replaceAll("-", "_")}.wasm`), build, profile));
  }
  await Promise.all(finished);
}

/**
 * @param {string} built What cargo made.
 * @param {(typeof BUILDS)[number]} build
 * @param {"release" | "quick"} profile
 */
async function finish(built, { name, cuts, inlining }, profile) {
  const stampFile = join(pkg, `${name}.stamp`);
  const stamp = `${profile} ${statSync(built).mtimeMs} ${statSync(new URL("cuts.mjs", import.meta.url)).mtimeMs}`;
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  const [wasm, linked] = [join(pkg, `${name}.wasm`), readFileSync(built)];
  mkdirSync(pkg, { recursive: true });
  writeFileSync(wasm, profile === "release" ? prune(linked, cuts) : linked);
  if (profile === "release") {
    // By name, the copies of each generic function lie side by side, where gzip finds them. Inlining
    // large ones would scatter them again.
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
