// Builds the JavaScript in dist/: the `exports` of package.json, the classic script and the command.
import { appendFileSync, chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { build } from "esbuild";
import { assetTables } from "../../profiles/build/assets.mjs";
import { licences, packagesOf } from "../../profiles/build/packages.mjs";
import { buildHtmlProfile } from "../../profiles/html/build/index.mjs";
import { buildReactProfile } from "../../profiles/react/build/index.mjs";
import { embed, embedded, squeeze, TARGET } from "./embed.mjs";
import { dist, entries } from "./entries.mjs";
import { root } from "./run.mjs";

export { dist };

const COMMON = { absWorkingDir: root, bundle: true, minify: true, target: TARGET, format: "esm", metafile: true };

/**
 * The entries that share chunks. A chunk is a request to a page with no bundler, so a screen and a script share only common.js.
 * A profile stays apart, or its code would move to a chunk, away from the assets that it imports.
 */
const FAMILIES = [
  ["index", "transform"],
  ["script", "ai", "codemode", "tanstack"],
  ["profiles/react"],
  ["profiles/html"],
  ["frame"],
  ["common"],
  ["react"],
];

const SHARED = { source: "bridge/host/common.ts", name: "common" };

/** Files that ship as they are, and their places in dist/. */
const COPIES = {
  "docs/edit-context.schema.json": "edit-context.schema.json",
  "wasm/node/page/dev.html": "cli/dev.html",
  "wasm/node/page/render.html": "cli/render.html",
  "wasm/node/service/nginx.conf": "nginx.conf",
  "wasm/node/service/openapi.json": "openapi.json",
  "wasm/pkg/LICENSES.txt": "LICENSES.txt",
  "wasm/pkg/first.wasm": "first/viv.wasm",
  "wasm/pkg/viv.wasm": "viv.wasm",
};

export async function bundle() {
  const react = await buildReactProfile(dist);
  const html = await buildHtmlProfile(dist, react);
  const tables = { react: react.files, html: html.files };
  const plugins = [embed, assetTables(tables)];
  const builds = await Promise.all([
    bundleModules(plugins),
    bundleClassic(plugins),
    bundleServed(tables),
    bundleCommand(),
    bundlePages(),
  ]);
  for (const [from, to] of Object.entries(COPIES)) cpSync(join(root, from), join(dist, to));
  const packages = [...builds.flat(), ...embedded].flatMap(({ metafile }) => packagesOf(metafile));
  appendFileSync(join(dist, "LICENSES.txt"), `\n${licences(packages)}`);
}

/** @param {import("esbuild").Plugin[]} plugins */
function bundleModules(plugins) {
  return Promise.all(
    FAMILIES.map(async (names) => {
      const own = [...entries, SHARED].filter(({ name }) => names.includes(name));
      const { outputFiles, metafile } = await build({
        ...COMMON,
        entryPoints: own.map(({ source, name }) => ({ in: source, out: name })),
        outdir: dist,
        splitting: true,
        write: false,
        external: ["react"],
        plugins: [useBuiltEntries(".", own), ...(own.length > 1 ? [useCommon] : []), ...plugins],
      });
      for (const { path, text } of outputFiles) {
        // A chunk has no effects, and bundlers warn of an import that takes nothing from one.
        const code = await squeeze(text.replace(/import"\.\/(chunk-\w+|common)\.js";/g, ""), { module: true });
        // Tools that sniff a file's format miss an `export` that follows a brace.
        writeFileSync(path, code.replace(/export\{[^}]*\};$/, "\n$&\n"));
      }
      return { metafile };
    }),
  );
}

/** @param {import("esbuild").Plugin[]} plugins */
function bundleClassic(plugins) {
  return build({
    ...COMMON,
    entryPoints: { vivarium: "bridge/adapters/classic.ts" },
    outdir: dist,
    format: "iife",
    globalName: "Vivarium",
    // `currentScript` is set only while the script first runs.
    banner: { js: "globalThis.Vivarium=(vivariumUrl=>{" },
    footer: { js: "return Vivarium})(globalThis.document?.currentScript?.src||location.href);" },
    define: { "import.meta.url": "vivariumUrl" },
    plugins,
  });
}

/** @param {Parameters<typeof assetTables>[0]} tables */
function bundleServed(tables) {
  return build({
    ...COMMON,
    entryPoints: ["profiles/served.ts"],
    outdir: join(dist, "profiles"),
    plugins: [assetTables(tables, true)],
  });
}

async function bundleCommand() {
  const result = await build({
    ...COMMON,
    entryPoints: { viv: "wasm/node/main.ts", worker: "wasm/node/service/worker.ts" },
    outdir: join(dist, "cli"),
    platform: "node",
    // Nobody downloads it to a page, and a readable stack makes a better bug report.
    minify: false,
    plugins: [useBuiltEntries("cli")],
  });
  chmodSync(join(dist, "cli/viv.js"), 0o755);
  return result;
}

function bundlePages() {
  return build({
    ...COMMON,
    entryPoints: ["wasm/node/page/dev.ts", "wasm/node/page/render.ts"],
    outdir: join(dist, "cli/page"),
    plugins: [useBuiltEntries("cli/page")],
  });
}

/**
 * Turns an import of a public entry's source into an import of its built file, so that there is one copy of it.
 * @param {string} folder Where in dist/ the importer is built.
 * @param {typeof entries} [own] The entries that are being built.
 * @returns {import("esbuild").Plugin}
 */
function useBuiltEntries(folder, own = []) {
  const others = entries.filter((entry) => !own.includes(entry));
  const built = new Map(others.map(({ source, name }) => [join(root, source.replace(/\.ts$/, ".js")), `${name}.js`]));
  return {
    name: "built-entries",
    setup(bundler) {
      bundler.onResolve({ filter: /^\..*\.js$/ }, ({ path, importer }) => {
        const file = built.get(resolve(dirname(importer), path));
        return file && { path: posix.relative(`/${folder}`, `/${file}`).replace(/^(?!\.)/, "./"), external: true };
      });
    },
  };
}

/**
 * Turns an import of a file that common.ts passes on into an import of common.js.
 * @type {import("esbuild").Plugin}
 */
const useCommon = {
  name: "common",
  setup(bundler) {
    const source = join(root, SHARED.source);
    const lines = readFileSync(source, "utf8").matchAll(/^export \* from "(.+)"/gm);
    const files = new Set(Array.from(lines, ([, path]) => resolve(dirname(source), path)));
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ path, importer }) =>
      files.has(resolve(dirname(importer), path)) ? { path: "./common.js", external: true } : undefined,
    );
  },
};
