// Runs the transform's outputs in Node, and compares them with TypeScript's.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";
import { transformSync } from "esbuild";
import ts from "typescript";
import { createTransformer } from "../../dist/transform.js";

export const require = createRequire(import.meta.url);
export const transformer = await createTransformer();
const React = require("react");
const runtime = require("react/jsx-runtime");
export const html = (type, props) => require("react-dom/server").renderToStaticMarkup(React.createElement(type, props));

export const LIBRARIES = {
  react: React,
  icons: { __esModule: true, Home: () => "home" },
  "@/components/ui/card": { __esModule: true, Card: () => "card" },
  "@/components/ui/button": { __esModule: true, Button: () => "button" },
  callable: Object.assign(() => "called", { extra: 1 }),
};

export const profile = {
  name: "test",
  language: "tsx",
  libraries: {
    spec: {
      libraries: {
        react: { exports: ["default", ...Object.keys(React)] },
        icons: { exports: ["Home"], open: true, aliases: ["icons/all"] },
        "@/components/ui/card": { exports: ["Card"] },
        "@/components/ui/button": { exports: ["Button"] },
        callable: {},
      },
      autoImports: ["react", "@/components/ui/card", "@/components/ui/button", "icons"],
    },
  },
};

export function passed(result) {
  assert.equal(result.ok, true, result.diagnostics.map(({ message, frame }) => `${message}\n${frame}`).join("\n"));
  return result;
}

export const link = (source, options) => passed(transformer.link(source, { profile, ...options }));
export const slice = (text, { start, end }) => text.slice(start.offset, end.offset);

export function typescript(source, fileName = "App.tsx") {
  const compilerOptions = { target: "esnext", module: "esnext", moduleDetection: "force", jsx: "react-jsx" };
  // TypeScript keeps an import of this name for JSX's sake, even under the automatic runtime.
  compilerOptions.reactNamespace = "none";
  return ts.transpileModule(source, { fileName, compilerOptions }).outputText;
}

/** JavaScript printed again by a third party, so that only its meaning differs. */
export function normal(code) {
  const helpers = /import \{ \w+ as _(jsxs?|Fragment|createElement)\b[^}]*\} from "[^"]+";|^export \{\};$/gm;
  const options = { legalComments: "none", minifyWhitespace: true, minifySyntax: true, lineLimit: 100 };
  return transformSync(code.replace(helpers, ""), options).code;
}

/** The exports of an ES module that imports only packages. */
export function runModule(code) {
  const resolved = code.replace(/ from "([\w/-]+)"/g, (_, name) => ` from "${import.meta.resolve(name)}"`);
  return import(`data:text/javascript,${encodeURIComponent(resolved)}`);
}

/** The smallest loader that the linked format allows. `overrides` replace runtime helpers. */
export async function runLinked({ linked, filenames }, overrides = {}) {
  const records = new Map();
  const seen = { styles: [], kept: {}, elements: [] };
  // A module counts its own sites, and `seen` has the numbers across files.
  const element = (create, id) => (type, props, key, site) => {
    const before = linked.modules.slice(0, id).reduce((sum, module) => sum + module.siteCount, 0);
    seen.elements.push({ type, site: site >= 0 ? before + site : site });
    return create(type, props, key);
  };
  const helpers = {
    fuel: Infinity,
    check() {},
    meta: { url: "vivarium:" },
    Fragment: React.Fragment,
    keep: (value, name) => ((seen.kept[name] = value), value),
    hooks() {},
    hook: () => [],
    props: (_, props) => props,
    runs: () => true,
    share: (accessors) => accessors,
    follow() {},
    made(values) {
      this.values = values;
    },
    style: (text) => seen.styles.push(text),
    import: async (id) => evaluate(open(id)),
    ...overrides,
  };

  function open(target) {
    const id = target.file === undefined ? target : filenames.indexOf(target.file);
    if (records.has(id)) return records.get(id);
    const code = typeof id === "number" ? linked.modules[id].code : linked.provided[id];
    if (code === undefined) {
      assert.ok(
        linked.libraries.some(({ specifier }) => specifier === id),
        `${id} is not listed`,
      );
      const exports = LIBRARIES[id];
      return { namespace: { ...exports, default: exports.__esModule ? exports.default : exports } };
    }
    const [getters, stars, needs] = [new Map(), [], []];
    const read = (_, name) =>
      getters.has(name) ? getters.get(name)() : stars.map((star) => name !== "default" && star[name]).find(Boolean);
    const record = { needs, namespace: new Proxy({}, { get: read }) };
    records.set(id, record);
    const $viv = Object.assign(Object.create(helpers), {
      jsx: element(runtime.jsx, id),
      jsxs: element(runtime.jsxs, id),
      use: (other) => (needs.push(open(other)), needs.at(-1).namespace),
      exports: (all) => Object.entries(all).forEach(([name, get]) => getters.set(name, get)),
      star: (namespace) => stars.push(namespace),
    });
    record.body = runInThisContext(`(${code})`, { filename: `module-${id}` })($viv);
    record.linked = record.body.next();
    return record;
  }

  async function evaluate(record) {
    const { body } = record;
    record.body = undefined;
    if (body) {
      await record.linked;
      for (const need of record.needs) await evaluate(need);
      await body.next();
    }
    return record.namespace;
  }

  return { exports: await evaluate(open(0)), ...seen };
}
