// Bundles the three contenders as an app's build would, into files by URL path.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { entries } from "../../scripts/lib/entries.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { REVISION } from "./subjects.mjs";

const here = join(root, "bench/pixels");
const REACT = ["react", "react/jsx-runtime", "react-dom", "react-dom/client"];
const COMMONJS = [...REACT, "lodash", "papaparse", "prop-types"];

/**
 * @param {import("./subjects.mjs").Subject[]} subjects
 * @param {string} dist
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function buildSite(subjects, dist) {
  const site = await buildVivarium(dist);
  const tailwind = await tailwindModules(dist);
  const bundle = (folder, entryPoints, virtual) =>
    addBundle(site, dist, folder, entryPoints, { ...virtual, ...tailwind });

  const texts = subjects.map(({ source }) => source).join("\n");
  const imported = Array.from(
    texts.matchAll(/^(?:import (?!type )[^'";]*?|import )["']([^"']+)["']/gm),
    ([, name]) => name,
  );
  const libraries = [...new Set([...REACT, ...imported])].map((specifier, index) => ({ specifier, name: `l${index}` }));
  const imports = Object.fromEntries(libraries.map(({ specifier, name }) => [specifier, `/libraries/${name}.js`]));

  await Promise.all([
    bundle("baseline", { main: "./baseline.js" }, { "bench:imports": `export default ${JSON.stringify(imports)}` }),
    bundle(
      "libraries",
      {
        "baseline-frame": "./baseline-frame.js",
        ...Object.fromEntries(libraries.map(({ name }) => [name, `bench:${name}`])),
      },
      Object.fromEntries(libraries.map(({ specifier, name }) => [`bench:${name}`, facade(specifier, texts)])),
    ),
    ...subjects.map(({ source }, index) =>
      bundle(`floor/${index}`, { main: "./floor.js" }, { "bench:subject": source.replace(REVISION, "benchRevision") }),
    ),
  ]);
  return site;
}

/**
 * The driver, and Vivarium as a contender.
 * @param {string} dist
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function buildVivarium(dist) {
  const site = new Map([["/driver.js", readFileSync(join(here, "driver.js"))]]);
  for (const file of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
    if (file.endsWith(".wasm")) site.set(`/vivarium/${file}`, readFileSync(join(dist, file)));
  }
  const assets = join(dist, "profiles/react");
  for (const file of readdirSync(assets)) site.set(`/vivarium/react/${file}`, readFileSync(join(assets, file)));
  await addBundle(site, dist, "vivarium", { main: "./vivarium.js" }, {});
  return site;
}

/**
 * @param {Map<string, Uint8Array>} site
 * @param {string} dist
 * @param {string} folder
 * @param {Record<string, string>} entryPoints
 * @param {Record<string, string>} virtual
 */
async function addBundle(site, dist, folder, entryPoints, virtual) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints,
    outdir: join(here, folder),
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    jsx: "automatic",
    logLevel: "silent",
    define: { "process.env.NODE_ENV": '"production"' },
    external: ["node:*"],
    plugins: [resolver(dist, virtual)],
  });
  for (const file of outputFiles) site.set(`/${relative(here, file.path).replaceAll(sep, "/")}`, file.contents);
}

/**
 * A whole package as an ES module, as a CDN serves it.
 * @type {(specifier: string, texts: string) => string}
 */
function facade(specifier, texts) {
  const from = `from ${JSON.stringify(specifier)};`;
  if (COMMONJS.includes(specifier)) {
    const names = Object.keys(createRequire(import.meta.url)(specifier));
    return `export { ${[...new Set(["default", ...names])].join(", ")} } ${from}`;
  }
  const byDefault = Array.from(texts.matchAll(/^import \w+(?:,[^'"]+)? from ["']([^"']+)/gm), ([, name]) => name);
  return `export * ${from}${byDefault.includes(specifier) ? `export { default } ${from}` : ""}`;
}

/** The built profile's Tailwind code, in the same two parts in which a sandbox loads it. */
async function tailwindModules(/** @type {string} */ dist) {
  const { loadReactProfile } = await import(pathToFileURL(join(dist, "profiles/react.js")).href);
  const { libraries } = await loadReactProfile();
  const { bundles } = await libraries.boot();
  const compiler = await libraries.load([{ specifier: "vivarium/tailwind/compiler", names: ["*"] }]);
  const wrap = (parts) => `export default (__vivarium) => {${parts.map(({ code }) => code).join(";\n")}\n}`;
  return { "bench:tailwind": wrap(bundles.filter(({ id }) => id === "tailwind")), "bench:compiler": wrap(compiler) };
}

/**
 * @param {string} dist
 * @param {Record<string, string>} virtual
 * @returns {import("esbuild").Plugin}
 */
function resolver(dist, virtual) {
  return {
    name: "bench",
    setup(bundler) {
      bundler.onResolve({ filter: /^bench:/ }, ({ path }) => ({ path, namespace: "bench" }));
      bundler.onLoad({ filter: /./, namespace: "bench" }, ({ path }) => ({
        contents: virtual[path],
        loader: path === "bench:subject" ? "tsx" : "js",
        resolveDir: root,
      }));
      bundler.onResolve({ filter: /^vivarium-oxc/ }, ({ path }) => ({
        path: join(dist, `${entries.find(({ specifier }) => specifier === path).name}.js`),
      }));
      // The primitives are the profile's own, so that all three draw the same thing.
      bundler.onResolve({ filter: /^@\// }, ({ path, kind }) => {
        const file = path
          .replace(/^@\/(components\/ui\/)?/, "./")
          .replace("./lib/", "./shared/")
          .replace(/\.[jt]sx?$/, "");
        return bundler.resolve(file, { kind, resolveDir: join(root, "profiles/react/ui") });
      });
      // The profile's assets are already one chunk each.
      bundler.onResolve({ filter: /^\.\/react\// }, ({ path, importer }) =>
        importer.startsWith(dist) ? { path, external: true } : undefined,
      );
    },
  };
}
