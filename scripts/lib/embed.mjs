import { resolve } from "node:path";
import { build } from "esbuild";

/** The syntax that every supported browser, and Node 20, runs. */
export const TARGET = "es2022";

/**
 * The esbuild plugin behind `import text from "embed:./entry.ts"`. Guest code is real, type-checked
 * source, and reaches the frame as text.
 * @type {import("esbuild").Plugin}
 */
export const embed = {
  name: "embed",
  setup(bundler) {
    bundler.onResolve({ filter: /^embed:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice("embed:".length)),
      namespace: "embed",
    }));
    bundler.onLoad({ filter: /./, namespace: "embed" }, async ({ path }) => {
      const { outputFiles } = await build({
        entryPoints: [path],
        bundle: true,
        minify: true,
        format: "iife",
        target: TARGET,
        write: false,
        plugins: [embed],
      });
      return { contents: outputFiles[0].text.trim(), loader: "text" };
    });
  },
};
