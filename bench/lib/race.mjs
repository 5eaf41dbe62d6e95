// The transformers, and the race between them. The same file runs in Node and in a page.

/** @typedef {{ name: string, text: string }} File */
/** @typedef {(file: File) => number | Promise<number>} Contender Gives the size of the code and map that it read. */

export const SUCRASE = "Sucrase";
/** Ours, as the targets mean it: ids in the code, and the map read. */
export const OURS = "Vivarium";

/** @type {(modules: Record<string, object>, files: File[]) => Record<string, Contender>} */
export function contenders({ transformer, sucrase, swc, esbuild, babel }, files) {
  const passed = (result, name) => {
    if (!result.ok) throw new Error(`${name}: ${result.diagnostics[0].message}`);
    return result;
  };
  const ours = ({ name, text }) => passed(transformer.transform(text, { filename: name, standalone: true }), name);
  const size = ({ code, map }) => code.length + map.length;
  // A profile that has whatever the files import, so that they link.
  const specifiers = ["react", ...files.flatMap((file) => ours(file).imports.map(({ specifier }) => specifier))];
  const libraries = Object.fromEntries(specifiers.map((specifier) => [specifier, {}]));
  const profile = { name: "bench", libraries: { spec: { libraries, autoImports: [] } } };
  const entries = new Map(files.map((file) => [file, withDefaultExport(file.text)]));
  return {
    [OURS]: (file) => size(ours(file)),
    [`${OURS}, also reading each site`]: (file) => {
      const result = ours(file);
      return size(result) + result.sites.length;
    },
    [`${OURS}, linked with guards`]: (file) =>
      size(passed(transformer.link(entries.get(file), { filename: file.name, profile }), file.name).linked.modules[0]),
    [SUCRASE]: ({ name, text }) => {
      const { code, sourceMap } = sucrase.transform(text, {
        transforms: ["typescript", "jsx"],
        jsxRuntime: "automatic",
        production: true,
        disableESTransforms: true,
        filePath: name,
        sourceMapOptions: { compiledFilename: "out.js" },
      });
      return code.length + sourceMap.mappings.length;
    },
    "@swc/wasm": ({ name, text }) => {
      const jsc = {
        parser: { syntax: "typescript", tsx: true },
        target: "esnext",
        transform: { react: { runtime: "automatic" } },
      };
      return size(swc.transformSync(text, { filename: name, sourceMaps: true, jsc }));
    },
    "esbuild-wasm": async ({ name, text }) =>
      size(await esbuild.transform(text, { loader: "tsx", jsx: "automatic", sourcemap: true, sourcefile: name })),
    "@babel/standalone": ({ name, text }) => {
      const presets = ["typescript", ["react", { runtime: "automatic" }]];
      const { code, map } = babel.transform(text, { filename: name, presets, sourceMaps: true });
      return code.length + map.mappings.length;
    },
  };
}

/** Only a source with a default export links. */
function withDefaultExport(text) {
  return /^export default|\bas default\b/m.test(text) ? text : [text, "export default () => null;"].join("\n");
}

/**
 * Milliseconds for each pass over `files`, by contender. They take turns, in an order that rotates.
 * @type {(all: Record<string, Contender>, files: File[], rounds: number) => Promise<Record<string, number[]>>}
 */
export async function race(all, files, rounds) {
  const names = Object.keys(all);
  const times = Object.fromEntries(names.map((name) => [name, []]));
  const pass = async (name) => {
    const start = performance.now();
    for (const file of files) {
      const read = all[name](file);
      if (!((typeof read === "number" ? read : await read) > 0))
        throw new Error(`${name} gave nothing for ${file.name}.`);
    }
    return performance.now() - start;
  };
  /** The mean of as many passes as fill `ms`, so that a quick contender's sample is no noisier than a slow one's. */
  const sample = async (name, ms) => {
    let [total, passes] = [0, 0];
    for (; total < ms; passes++) total += await pass(name);
    return total / passes;
  };
  for (const name of names) await sample(name, 1500);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      // No collection is forced between turns: it slows the JavaScript peers far more than a wasm.
      times[name].push(await sample(name, 300));
    }
  }
  return times;
}
