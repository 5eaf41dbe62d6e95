// A name that is exported twice is repaired or refused, and what is `ok` is a module that an engine accepts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { link, passed, profile, runLinked, runModule, slice, transformer } from "./support.mjs";

const codes = ({ diagnostics }) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);
const APP = "function App() { return 1; }";

/** Each with the names that it exports. */
const HARMLESS = [
  [`export default ${APP}\nexport default App;`, "default"],
  [`export default App;\nexport default ${APP}`, "default"],
  [`${APP}\nexport default App\nexport default (App)\n;[App].pop()`, "default"],
  [`export default ${APP}\nexport { App as default, App };`, "App default"],
  [`export default class App {}\nexport default App;`, "default"],
  [`export ${APP}\nexport { App };\nexport default App;`, "App default"],
  ["export { a /* , */ , b }; export const a = 1, c = 2; const b = 3; export default 0;", "a b c default"],
  ["const a = 1; export { a, a as 'a' }; export default 0;", "a default"],
  ["export const { a, b: [c] } = { b: [] }; export { c }; export default 0;", "a c default"],
  ["export var a = 1; export var a = 2; export default 0;", "a default"],
  ['export { memo } from "react"; export { memo } from "react"; export default 0;', "default memo"],
  [
    'import { memo as m } from "react"; export { m as memo }; export { memo } from "react"; export default 0;',
    "default memo",
  ],
  ['export * as R from "react"; export * as R from "react"; export default 0;', "R default"],
];

/** Each with the text that is blamed. */
const AMBIGUOUS = [
  [`export default ${APP}\nexport default function Other() {}`, "export default function Other() {}"],
  [`export default ${APP}\nexport default memo(App);`, "export default memo(App);"],
  ["export default 1; export default 2;", "export default 2;"],
  ["let a = 1; export default a; a = 2; export  default a;", "export  default a;"],
  ["const b = 1; export { b as default }; export default class {}", "export default class {}"],
  ["export const a = 1; const b = 2; export { b as a }; export default 0;", "b as a"],
  ['export { memo } from "react"; export function memo() {} export default 0;', "memo"],
  ['export * as R from "react"; export * as R from "icons"; export default 0;', "R"],
  ['export { default } from "react"; export default 0;', "export default 0;"],
];

for (const [filename, first] of [
  ["App.jsx", ""],
  ["App.tsx", ""],
  ["App.tsx", "enum Lowered { A }\n"],
]) {
  test(`${filename}${first && " with an enum"}: the same thing exported twice is exported once`, async () => {
    for (const [text, names] of HARMLESS) {
      for (const options of [{}, { standalone: true }, { profile }]) {
        const result = passed(transformer.transform(first + text, { filename, ...options }));
        assert.deepEqual(codes(result), ["warning duplicate-export"], text);
        assert.equal(Object.keys(await runModule(result.code)).join(" "), names, text);
      }
      const { exports } = await runLinked(link(first + text, { filename }));
      assert.notEqual(exports.default, undefined, text);
    }
  });

  test(`${filename}${first && " with an enum"}: two things under one name are refused`, () => {
    for (const [text, blamed] of AMBIGUOUS) {
      const source = first + text;
      for (const result of [
        transformer.transform(source, { filename }),
        transformer.link(source, { filename, profile }),
      ]) {
        assert.deepEqual([result.ok, codes(result)[0]], [false, "error duplicate-export"], text);
        const { range } = result.diagnostics[0];
        assert.deepEqual([slice(source, range), range.start.offset], [blamed, source.lastIndexOf(blamed)]);
      }
    }
  });
}

test("types, overloads and merged declarations are no duplicates", async () => {
  for (const [text, names, warnings = 0] of [
    ["export interface A {} export const A = 1; export type { A };", "A"],
    ["type T = 1; export { T }; export { T };", ""],
    ["export function f(a: 1): void; export function f(a: 2): void; export function f() {}", "f"],
    ["export default function f(a: 1): void; export default function f() {}", "default"],
    ["export default interface P {} export default function f() {}", "default"],
    ["export enum E { A } export enum E { B = 1 }", "E"],
    ["export function f() {} export namespace f { export const a = 1 }", "f"],
    ["export namespace N { export const a = 1 } export namespace N { export const b = 1 }", "N"],
    ["export enum E { A } export { E };", "E", 1],
    ["const d = (c) => c; export default @d class A {} export default A;", "default", 1],
  ]) {
    const result = passed(transformer.transform(text));
    assert.deepEqual(
      [Object.keys(await runModule(result.code)).join(" "), result.diagnostics.length],
      [names, warnings],
      text,
    );
  }
});

test("a name that two `export *` give is refused only where it is imported, and means two things", async () => {
  const files = {
    "index.ts": 'export * from "./a"; export * from "./b"; export * from "./c";',
    "a.ts": "export const clash = 1, shared = 2; export interface Shape {}",
    "b.ts": 'export const clash = 3, Shape = 4; export { shared } from "./a";',
    "c.ts": 'export * from "./a";',
  };
  const using = (name) => ({
    files: { ...files, "App.tsx": `import { ${name} } from "./index"; export default ${name};` },
  });
  assert.equal((await runLinked(link(using("shared")))).exports.default, 2);
  assert.equal((await runLinked(link(using("Shape")))).exports.default, 4);
  files["c.ts"] += 'export * from "./index";';
  link(using("shared"));
  const [{ code, message }] = transformer.link(using("clash"), { profile }).diagnostics;
  assert.equal(code, "duplicate-export");
  assert.match(message, /`clash` from both `a.ts` and `b.ts`/);
  assert.match(transformer.link(using("shard"), { profile }).diagnostics[0].help, /Did you mean `shared`/);
});

test("what TypeScript's parser lets through and no engine does is refused, or written so that it parses", async () => {
  for (const text of [
    "{ function a() {} function a() {} }",
    "switch (1) { case 1: function a() {} case 2: function a() {} }",
    "function f() { class a {} function a() {} }",
    "a: a: ;",
    "({ __proto__: null, '__proto__': null });",
    "<class.a />;",
  ]) {
    assert.deepEqual(codes(transformer.transform(text)), ["error syntax"], text);
  }
  for (const text of [
    "function f() { function a() {} function a() {} }",
    "{ function a(b: 1): void; function a() {} }",
    "({ __proto__: null, ['__proto__']: null, __proto__() {} });",
    '() => <a __proto__="a" __proto__="b" />;',
    "function a(): void; export { a };",
  ]) {
    assert.deepEqual(Object.keys(await runModule(passed(transformer.transform(text)).code)), [], text);
  }
  const { code } = passed(transformer.transform("export { a }; function a(b: 1): void; function a() {}"));
  assert.deepEqual(Object.keys(await runModule(code)), ["a"]);
});

test("a map's source is a URL that leads back to the file", () => {
  const sourceOf = (filename) => JSON.parse(transformer.transform("1", { filename }).map).sources[0];
  assert.equal(sourceOf("src/my card#2.tsx"), "src/my%20card%232.tsx");
  assert.equal(sourceOf("file:///my%20card.tsx"), "file:///my%20card.tsx");
  for (const name of ["a?b.tsx", "100%.tsx", "%41.tsx", "c:d.tsx", "a\\b.tsx", "app/[id]/(x)/状态.tsx", ' "\t".tsx']) {
    const url = new URL(sourceOf(name), "https://example.test/root/");
    assert.equal(decodeURIComponent(url.pathname), `/root/${name}`);
  }
  const { files, linked } = transformer.transform({ files: { "a b.tsx": "export default 1" } }, { profile });
  for (const { map } of [files["a b.tsx"], linked.modules[0]]) assert.deepEqual(JSON.parse(map).sources, ["a%20b.tsx"]);
});
