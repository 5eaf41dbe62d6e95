import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { minify } from "terser";
import { root } from "./run.mjs";

/** The syntax that every supported browser, and Node 20, runs. */
export const TARGET = "es2022";

const COMPRESS = {
  // These were chosen by the gzipped size.
  passes: 2,
  sequences: false,
  comparisons: false,
  hoist_funs: true,
  // It would drop "use client".
  directives: false,
  // A closure holds all that its neighbours use. One that is moved into its caller would keep old revisions alive.
  reduce_funcs: false,
  inline: 1,
};
/** Hosts have the bootstrap's hash in their own CSP, so its text must not change by a byte. */
const AS_RELEASED = { compress: { passes: 2 } };

/**
 * The esbuild plugin behind `import text from "embed:./entry.ts"`. Guest code is real, type-checked
 * source, and reaches the frame as text. `embed-hash:./entry.ts` is that text's hash as a CSP source,
 * computed here because a page on plain http has no `crypto.subtle`.
 * @type {import("esbuild").Plugin}
 */
export const embed = {
  name: "embed",
  setup(bundler) {
    bundler.onResolve({ filter: /^embed(-hash|-part)?:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(path.indexOf(":") + 1)),
      namespace: "embed",
      suffix: path.startsWith("embed-") ? `?${path.slice(6, path.indexOf(":"))}` : "",
    }));
    bundler.onLoad({ filter: /./, namespace: "embed" }, async ({ path, suffix }) => {
      if (!texts.has(path)) texts.set(path, compile(path, suffix === "?part"));
      const text = await texts.get(path);
      const contents = suffix === "?hash" ? `'sha256-${createHash("sha256").update(text).digest("base64")}'` : text;
      return { contents, loader: "text" };
    });
  },
};

/**
 * A part takes the runtime's state from the running frame.
 * @type {import("esbuild").Plugin}
 */
const core = {
  name: "core",
  setup(bundler) {
    bundler.onResolve({ filter: /\/core\.js$/ }, () => ({ path: "vivarium/core", external: true }));
    bundler.onResolve({ filter: /^vivarium\// }, ({ path }) => ({ path, external: true }));
  },
};

/**
 * The builds of the embedded texts, for the licences of the packages in them.
 * @type {{ metafile: import("esbuild").Metafile }[]}
 */
export const embedded = [];

/** @type {Map<string, Promise<string>>} */
const texts = new Map();

/**
 * @param {string} path
 * @param {boolean} isPart
 * @returns {Promise<string>}
 */
async function compile(path, isPart) {
  const options = { bundle: true, minify: true, format: isPart ? "cjs" : "iife", target: TARGET, write: false };
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    metafile: true,
    entryPoints: [path],
    plugins: isPart ? [core] : [embed],
  });
  embedded.push({ metafile });
  return squeeze(outputFiles[0].text, basename(path) === "bootstrap.ts" ? AS_RELEASED : {});
}

/**
 * Takes off the last few percent after esbuild. A host's own minifier cannot reach into embedded text.
 * @param {string} text
 * @param {import("terser").MinifyOptions} [options]
 */
export async function squeeze(text, options) {
  if (process.env.VIV_QUICK && options !== AS_RELEASED) return text;
  return (await minify(text, { ecma: 2020, compress: COMPRESS, ...options })).code;
}
