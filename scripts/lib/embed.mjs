import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { build } from "esbuild";
import { minify } from "terser";

/** The syntax that every supported browser, and Node 20, runs. */
export const TARGET = "es2022";

/**
 * The esbuild plugin behind `import text from "embed:./entry.ts"`. Guest code is real, type-checked
 * source, and reaches the frame as text. `embed-hash:./entry.ts` is that text's hash as a CSP source,
 * computed here because a page on plain http has no `crypto.subtle`.
 * @type {import("esbuild").Plugin}
 */
export const embed = {
  name: "embed",
  setup(bundler) {
    bundler.onResolve({ filter: /^embed(-hash)?:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(path.indexOf(":") + 1)),
      namespace: "embed",
      suffix: path.startsWith("embed-hash:") ? "?hash" : "",
    }));
    bundler.onLoad({ filter: /./, namespace: "embed" }, async ({ path, suffix }) => {
      if (!texts.has(path)) texts.set(path, compile(path));
      const text = await texts.get(path);
      const contents = suffix ? `'sha256-${createHash("sha256").update(text).digest("base64")}'` : text;
      return { contents, loader: "text" };
    });
  },
};

/** @type {Map<string, Promise<string>>} */
const texts = new Map();

/**
 * A host's own minifier cannot reach into a string, so terser takes off the last few percent here.
 * @param {string} path
 * @returns {Promise<string>}
 */
async function compile(path) {
  const options = { bundle: true, minify: true, format: "iife", target: TARGET, write: false, plugins: [embed] };
  const { outputFiles } = await build({ ...options, entryPoints: [path] });
  const { code } = await minify(outputFiles[0].text, { ecma: 2020, compress: { passes: 2 } });
  return code;
}
