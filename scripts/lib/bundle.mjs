// Builds the JavaScript and the declarations in dist/ from the `exports` of package.json.
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { embed, TARGET } from "./embed.mjs";
import { buildLibraries } from "./libraries/index.mjs";
import { root, run } from "./run.mjs";

export const dist = join(root, "dist");

export async function bundle() {
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const entryPoints = Object.values(exports)
    .filter((entry) => entry.types)
    .map((entry) => ({
      in: join(root, entry.types.replace("./dist/types/", "").replace(/\.d\.ts$/, ".ts")),
      out: entry.default.replace("./dist/", "").replace(/\.js$/, ""),
    }))
    .filter((entry) => existsSync(entry.in));
  await build({
    entryPoints,
    outdir: dist,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: TARGET,
    external: ["react", "node:*"],
    plugins: [embed, await buildLibraries(dist)],
  });
  const wasm = join(root, "wasm/pkg/viv_bg.wasm");
  if (existsSync(wasm)) copyFileSync(wasm, join(dist, "viv.wasm"));
}

export function declare() {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  run(process.execPath, [tsc, "--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", ".", "--outDir", "dist/types"]);
}
