// The graph behind a sandbox, which the package does not export.
import { build } from "esbuild";
import { root } from "../../scripts/lib/run.mjs";

const contents = ["graph", "linker", "update"].map((name) => `export * from "./wasm/js/${name}.ts";`).join("");
const stdin = { contents, resolveDir: root };
const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
export const { Graph, startLinker, applyUpdate } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);
