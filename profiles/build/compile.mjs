// Turns a group of entries into modules of the frame's form: `__vivarium.provide(id, factory)`.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { compileFunction } from "node:vm";
import { packagesOf } from "./packages.mjs";

/**
 * Entries that are built together, so that they share one copy of what they have in common.
 * @typedef {object} Group
 * @property {string} name
 * @property {Record<string, string>} entries For each specifier, a package or a `./path` from the top of the checkout.
 * @property {boolean} [commonjs] The entries are CommonJS, and their `exports` stay plain, mutable objects.
 * @property {string[]} [uses] Specifiers of other groups, which are required instead of bundled.
 * @property {Record<string, string>} [alias] Packages to swap.
 * @property {Record<string, string>} [stubs] The text of modules, by specifier.
 * @property {() => Promise<Record<string, string>>} [generate] Makes more of those.
 * @property {Record<string, string>} [replace] Files to swap, by the end of their path, for the given text.
 * @property {[file: string, from: string, to: string][]} [patches] Edits of a file, found by the end of its path.
 * @property {string[]} [sources] The files and folders that `generate` reads.
 * @property {boolean} [split] Each entry downloads only the part of the group that it needs.
 * @property {boolean} [lazy] Each `import()` in it downloads its part when it runs, and not before.
 * @property {string[]} [main] The entries for which it is split, if not all. What many of them need travels together.
 * @property {boolean} [apart] Nothing travels with an entry that does not need it, however small it is.
 * @property {string[]} [parts] Exports of its one entry that are modules too: `lodash/debounce`.
 * @property {boolean} [fresh] It is one small entry of our own that exports nothing. It is never cached, and is minified further.
 */

/**
 * What a build works with: ours in tools.mjs, and a host's in `viv pack`.
 * @typedef {object} Tools
 * @property {typeof import("esbuild").build} build
 * @property {string} root The folder that entries are found from.
 * @property {import("esbuild").BuildOptions} [options] They replace the usual ones, and their plugins come after ours.
 * @property {(text: string, options: object) => Promise<string>} [squeeze] For a group that is `fresh`.
 */

/**
 * @typedef {object} Module
 * @property {string} id
 * @property {string} code
 * @property {string[]} requires
 * @property {string[]} [later] What it downloads and requires when it needs it.
 * @property {string[]} [exports] Only an entry has these.
 * @property {string[]} [inputs] The files that it holds code of.
 * @property {string} [commonjs] The file of an entry that has turned out to be CommonJS. It exports what that does.
 */

const COMMON = { outdir: ".", bundle: true, minify: true, target: "es2022", write: false, logLevel: "silent" };

/**
 * The parentheses have engines compile the function as they load it, and not parse it a second time when it is called.
 * @param {string} id
 * @param {string} body
 */
export const provide = (id, body) =>
  `__vivarium.provide(${JSON.stringify(id)},(function(require,module,exports){${body}\n}));`;

/** What stands for an `import()` in the frame. A CommonJS module is its own default export. */
const download = (/** @type {string} */ id) =>
  `require("vivarium/kernel").load("${id}").then(()=>({default:require("${id}"),...require("${id}")}))`;

/**
 * @param {Group} group
 * @param {Tools} tools
 * @returns {Promise<{ modules: Module[], packages: string[], files: string[] }>}
 */
export async function compile(group, { build, root, options, squeeze }) {
  const entries = Object.entries(group.entries);
  const applied = new Set();
  const isCommonJs = group.commonjs || group.fresh;
  const { outputFiles, metafile } = await build({
    ...COMMON,
    absWorkingDir: root,
    entryPoints: entries.map(([, path], index) => ({ in: path, out: `entry${index}` })),
    // Only ES modules can be split, so the chunks become CommonJS in a second step.
    format: isCommonJs ? "cjs" : "esm",
    splitting: !group.commonjs && (entries.length > 1 || !!group.lazy),
    chunkNames: "[hash]",
    supported: { "dynamic-import": !!group.lazy },
    legalComments: "none",
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"', global: "globalThis" },
    alias: group.alias,
    preserveSymlinks: true,
    metafile: true,
    ...options,
    plugins: [
      link({ ...group, stubs: { ...group.stubs, ...(await group.generate?.()) } }, root, applied),
      ...(options?.plugins ?? []),
    ],
  });
  for (const [file] of [...(group.patches ?? []), ...Object.entries(group.replace ?? {})]) {
    if (!applied.has(file)) throw new Error(`The library "${group.name}" no longer has the file ${file}.`);
  }

  const specifiers = new Map(entries.map(([specifier], index) => [`entry${index}.js`, specifier]));
  /** @param {string} file */
  const idOf = (file) => specifiers.get(basename(file)) ?? `${group.name}#${basename(file, ".js")}`;
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const modules = Array.from(isCommonJs ? texts : await toCommonJs(texts, idOf, build), async ([file, body]) => {
    const { imports, exports, entryPoint, inputs } = metafile.outputs[file];
    const commonjs =
      group.apart && specifiers.has(file) && metafile.inputs[entryPoint]?.format === "cjs" ? entryPoint : undefined;
    if (commonjs) body += "\nmodule.exports=module.exports.default";
    /** @param {boolean} isLater */
    const ids = (isLater) => {
      const found = imports.filter(({ kind }) => (!!group.lazy && kind === "dynamic-import") === isLater);
      return [...new Set(found.map(({ external, path }) => (external ? path : idOf(path))))];
    };
    for (const id of ids(true)) body = body.replaceAll(`import("${id}")`, () => download(id));
    return {
      id: idOf(file),
      code: provide(idOf(file), group.fresh ? await squeeze(body, { toplevel: true }) : body.trim()),
      requires: ids(false),
      later: ids(true),
      exports: specifiers.has(file) ? exports : undefined,
      ...(group.apart && { commonjs, inputs: Object.keys(inputs).filter((path) => inputs[path].bytesInOutput) }),
    };
  });
  const built = await Promise.all(modules);
  // A CommonJS module says what it exports only by running.
  for (const module of group.commonjs ? built : []) {
    const names = Object.keys(runModules(built)(module.id)).filter((name) => !name.startsWith("__"));
    module.exports = [...new Set([...names, "default"])];
  }
  for (const part of group.parts ?? []) {
    const id = `${group.name}/${part}`;
    const code = provide(id, `exports.__esModule=true;exports.default=require("${group.name}").${part}`);
    built.push({ id, code, requires: [group.name], exports: ["default"] });
  }
  const files = Object.keys(metafile.inputs).filter((path) => !path.includes("node_modules/"));
  return { modules: built, packages: packagesOf(metafile), files };
}

/**
 * Converts each file by itself, and has it require the others by their ids.
 * @param {Map<string, string>} texts ES modules, by file name.
 * @param {(file: string) => string} idOf
 * @param {Tools["build"]} build
 */
async function toCommonJs(texts, idOf, build) {
  /** @param {import("esbuild").PluginBuild} bundler */
  const setup = ({ onResolve, onLoad }) => {
    onResolve({ filter: /^\.\// }, ({ path }) => ({ path: idOf(path), external: true }));
    onResolve({ filter: /./ }, ({ path, kind }) => ({ path, namespace: "built", external: kind !== "entry-point" }));
    onLoad({ filter: /./ }, ({ path }) => ({ contents: texts.get(path) }));
  };
  const options = { ...COMMON, format: "cjs", banner: { js: '"use strict";' }, treeShaking: false };
  const plugins = [{ name: "ids", setup }];
  const { outputFiles } = await build({ ...options, entryPoints: [...texts.keys()], plugins });
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}

/**
 * Loads modules here as a frame would, and returns their `require`.
 * @param {Module[]} modules
 */
export function runModules(modules) {
  const factories = new Map();
  const loaded = new Map();
  for (const { code } of modules) compileFunction(code, ["__vivarium"])({ provide: factories.set.bind(factories) });
  return function require(/** @type {string} */ id) {
    if (!loaded.has(id)) {
      const module = { exports: {} };
      loaded.set(id, module);
      factories.get(id)(require, module, module.exports);
    }
    return loaded.get(id).exports;
  };
}

/**
 * Leaves other groups' specifiers to `require`, and makes the group's changes to its packages.
 * @param {Group} group
 * @param {string} root
 * @param {Set<string>} applied
 * @returns {import("esbuild").Plugin}
 */
function link({ uses = [], patches = [], replace = {}, stubs = {} }, root, applied) {
  /** @param {string[]} texts */
  const anyOf = (texts) => texts.map((text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|");
  const files = [...patches.map(([file]) => file), ...Object.keys(replace)];
  return {
    name: "link",
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^(${anyOf(uses)})$`) }, ({ path, kind }) =>
        kind === "entry-point" ? undefined : { path, external: true, sideEffects: false },
      );
      bundler.onResolve({ filter: new RegExp(`^(${anyOf(Object.keys(stubs))})$`) }, ({ path }) => ({
        path,
        namespace: "stub",
      }));
      bundler.onLoad({ filter: /./, namespace: "stub" }, ({ path }) => ({ contents: stubs[path], resolveDir: root }));
      if (files.length === 0) return;
      bundler.onLoad({ filter: new RegExp(`(${anyOf(files).replaceAll("/", "[\\\\/]")})$`) }, ({ path }) => {
        const file = files.find((end) => path.replaceAll("\\", "/").endsWith(end)) ?? path;
        applied.add(file);
        let contents = replace[file] ?? readFileSync(path, "utf8");
        for (const [, from, to] of patches.filter((patch) => patch[0] === file)) {
          if (!contents.includes(from)) throw new Error(`${file} no longer has the text to patch: ${from}`);
          contents = contents.replaceAll(from, () => to);
        }
        return { contents };
      });
    },
  };
}
