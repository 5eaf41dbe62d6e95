// The linked form, run on the smallest loader that its format allows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { html, link, passed, profile, runLinked, runModule, slice, transformer } from "./support.mjs";

const run = async (files, overrides) => runLinked(link(typeof files === "string" ? files : { files }), overrides);
const value = async (files) => (await run(files)).exports.default;
const codes = ({ diagnostics }) => diagnostics.map(({ severity, code, file }) => `${severity} ${code} ${file}`);

test("bindings are live, and imports are called without `this`", async () => {
  const result = await value({
    "App.tsx": `import { n, bump, self, "a b" as odd } from "./count"; import * as all from "./count"
      const before = { n }
      bump()
      export default [before, n, all.n, self(), (self as any)(), self\`\`, self?.(), odd, ((n) => n)(7)]`,
    "count.ts":
      'export let n = 0; export const bump = () => n++; export function self() { return this } export { n as "a b" }',
  });
  assert.deepEqual(result, [{ n: 0 }, 1, 1, undefined, undefined, undefined, undefined, 1, 7]);
});

test("cycles see hoisted functions, and dependencies run first, after any await", async () => {
  const result = await value({
    "App.tsx":
      'import { log } from "./log"; import "./slow"; import { early } from "./b"; export default function ' +
      "() { return [early, log] }",
    "b.ts": 'import app from "./App"; import { log } from "./log"; export const early = app.name; log.push("b")',
    "slow.ts": 'import { log } from "./log"; for await (const x of [1]) await x; log.push("slow")',
    "log.ts": "export const log: string[] = []",
  });
  assert.deepEqual(result(), ["default", ["slow", "b"]]);
});

test("re-exports, index files, aliases and types resolve", async () => {
  const result = await value({
    "src/App.tsx":
      'import { a, b, c, space, Props } from "@/lib"; import d from "~/lib/d.js"; export { Props }; export ' +
      "default [a, b, c, space.a, d]",
    "src/lib/index.ts":
      'export * from "./a"; export { default as b } from "./d"; import d from "../lib/d"; export { d as c ' +
      '}; export * as space from "./a"',
    "src/lib/a.ts": "export const { a } = { a: 1 }; export interface Props {}",
    "./src/lib/d.ts": "export default 2",
    "tailwind.config.js": 'import missing from "nothing"; }',
  });
  assert.deepEqual(result, [1, 2, 2, 1, 2]);
});

test("import(), require() and module.exports work", async () => {
  const result = await value({
    "App.jsx": `const { useState } = require("react"), callable = require("callable"), old = require("./old")
      import { twice } from "./old"
      export default [typeof useState, callable(), old.twice(1), twice(2),
        (await import("./lazy")).default, import.meta.url]`,
    "old.js": "module.exports = { twice: (n) => n * 2 }",
    "lazy.js": "export default 'lazy'",
  });
  assert.deepEqual(result, ["function", "called", 2, 4, "lazy", "vivarium:"]);
});

test("CSS, CSS modules, JSON and SVG are modules", async () => {
  const { exports, styles } = await run({
    "App.tsx": `import "./a.css"; import s from "./b.module.css"
      import data, { list } from "./c.json"; import logo from "./d.svg"
      export default { s, data, list, logo }`,
    "a.css": '@import "base.css"; @import url(https://example.invalid/f?a;b); p { color: red }',
    "base.css": "body { margin: 0 }",
    "b.module.css":
      '.box { width: .5em; background: url(a.png) } .row:not(.box) :global(.dark) [a=".x"] { top: 0 } ' +
      ".wide { composes: box }",
    "c.json": '\ufeff{ "list": [1], "__proto__": 2 }',
    "d.svg": '<svg a="#"/>',
  });
  const { s, data, list, logo } = exports.default;
  assert.deepEqual(
    styles.map((text) => text.replace(/_\w{8}/g, "_")),
    [
      "body { margin: 0 }",
      " @import url(https://example.invalid/f?a;b); p { color: red }",
      '.box_ { width: .5em; background: url(a.png) } .row_:not(.box_) .dark [a=".x"] { top: 0 } .wide_ { }',
    ],
  );
  assert.ok(styles[2].startsWith(`.${s.box} `) && s.wide.endsWith(` ${s.box}`));
  assert.deepEqual([Object.keys(data), list], [["list", "__proto__"], [1]]);
  assert.equal(await (await fetch(logo)).text(), '<svg a="#"/>');
});

test("a user's file wins over a library, and each diagnostic names its file", async () => {
  const app =
    'import { Card } from "@/components/ui/card"; import { Button } from "./components/ui/button"; ' +
    "export default [Card(), Button()]";
  assert.deepEqual(await value({ "App.tsx": app, "components/ui/card.tsx": "export const Card = () => 'mine'" }), [
    "mine",
    "button",
  ]);
  const files = {
    "App.tsx": 'import "./b"; import "./c.json"; import "./d.css"; export default 1',
    "b.ts": 'import "./gone"',
    "c.json": "{a}",
  };
  assert.deepEqual(codes(transformer.link({ files }, { profile })), [
    "error unknown-import b.ts",
    "error syntax c.json",
    "warning missing-asset App.tsx",
  ]);
});

test("a name from the wrong primitive, or as a default, is taken from where it is", async () => {
  const source =
    'import { Card, Button, Unused } from "@/components/ui/card"; import Home from "icons/all"; export ' +
    "default [Card(), Button(), Home()]";
  for (const filename of ["App.tsx", "App.jsx"]) {
    const result = passed(transformer.transform(source, { profile, filename }));
    assert.deepEqual((await runLinked(result)).exports.default, ["card", "button", "home"]);
    assert.deepEqual(
      result.diagnostics.map(({ code }) => code),
      ["misplaced-import", "default-for-named"],
    );
    assert.match(result.code, /import \{ Button as Button \} from "@\/components\/ui\/button"/);
  }
});

test("only what is used is listed, by canonical specifier", () => {
  const { linked } = link(
    'import { Home, Nope, Spare } from "icons/all"; import * as c from "callable"; export default [Home, Nope, c]',
  );
  assert.deepEqual(linked.libraries, [
    { specifier: "icons", names: ["Home", "Nope"] },
    { specifier: "callable", names: ["*"] },
  ]);
});

test("JSX carries its site, and does not show it in props", async () => {
  const result = link({
    files: {
      "App.tsx": `import Row from "./Row"; const more = { key: "old", id: "x" }
        export default () => <ul>text{1 + 1}<Row a="1" />
          {[<li {...more} key="new" />].map((it) => it.key)}<style jsx global>{"p{}"}</style></ul>`,
      "Row.tsx": "enum E { A } export default (props) => <><li>{Object.keys(props)}</li></>",
    },
  });
  const { exports, elements } = await runLinked(result);
  assert.equal(html(exports.default), "<ul>text2<li>a</li>new<style>p{}</style></ul>");
  for (const { type, site } of elements.filter((it) => typeof it.type === "string"))
    assert.equal(result.sites[site].tag, type);
  assert.deepEqual([result.sites[4].file, result.linked.siteCount], [1, 5]);
});

test("components are kept under their own names, and nothing else is", async () => {
  const { exports, kept } = await run(`import React, { memo as m, createContext } from "react"
    function A() {} export const B = () => {}, C = m(A), D = createContext(0), LIST = [], lower = () => {}
    class E extends React.Component {} class Plain {} function Particle() {} new Particle()
    { const Inner = () => {} }
    export default (() => [A.name, B.name, E.name]) as any`);
  assert.deepEqual(Object.keys(kept).sort(), ["A", "B", "C", "D", "E", "default"]);
  assert.deepEqual([exports.default(), exports.default.name], [["A", "B", "E"], "default"]);
});

test("mounts says what the default export is", () => {
  const cases = [
    ["export default function mount(a) {}", true],
    ["export default (root, api) => {}", true],
    ["async function start(el) {}\nconst alias = start; export { alias as default }", true],
    ["export default function App() {}", false],
    ["export default ({ api }) => null", false],
    ["export default () => <p />", false],
    ["export default class extends Object {}", false],
    ["export default () => {}", null],
    ["export default make()", null],
  ];
  for (const [source, mounts] of cases) {
    const { linked } = link(source);
    assert.equal(linked.mounts, mounts, source);
    if (mounts) assert.doesNotMatch(linked.modules[0].code, /keep/);
  }
});

test("no loop or recursion outlasts its guard, and the mark leads to it", async () => {
  const runaways = [
    ["while (true);"],
    ["for (;;) continue"],
    ["do n++; while (1)"],
    ["for (const x of { [Symbol.iterator]: Array.prototype.values, length: Infinity }) if (x) n++; else n--"],
    ["outer: for (;;) try { LOOP } catch { continue outer } finally { continue outer }", "for (;;) {}"],
    ["const f = LOOP; f(40)", "(k) => k && f(k - 1) + f(k - 1)"],
    ["enum E { A }\n/* 🍜 */ LOOP", "while (1) { n++ }"],
    ["Array.from({ [Symbol.iterator]: () => ({ next: LOOP }) })", "function () { 'use strict'\n return {} }"],
  ];
  for (const [around, loop = around] of runaways) {
    const source = `export default 0; let n = 0; ${around.replace("LOOP", loop)}`;
    let stopped;
    const guard = {
      fuel: 1000,
      tick(mark) {
        throw (stopped ??= { mark });
      },
      check() {
        if (stopped) throw stopped;
      },
    };
    await assert.rejects(run(source, guard), (error) => error === stopped);
    assert.equal(slice(source, transformer.loopRange(source, "App.tsx", stopped.mark)), loop);
  }
  assert.equal(transformer.loopRange("let a", "App.tsx", 2), null);
});

test("no source can reach the runtime", () => {
  const ways = [
    "$viv.fuel = 1e99",
    "\\u0024viv",
    "(($viv) => 1)()",
    "({ $viv })",
    "(() => arguments[0])()",
    "<$viv.a />",
    "[$viv0] = []",
  ];
  for (const way of ways) {
    assert.equal(
      codes(transformer.link(`export default 1; ${way}`, { profile }))[0],
      "error reserved-name App.tsx",
      way,
    );
  }
  link("export default { $viv: function () { return arguments } }.$viv");
});

test("a stack maps back to the expression that threw", async () => {
  const files = {
    "App.tsx": 'import { fail } from "./b"\r\nconst é: string = "🍜"; export default <p a={fail(é)} />',
    "b.ts": "export const fail = (a: any) => {\n  throw new Error(a) }",
  };
  const result = JSON.parse(JSON.stringify(link({ files })));
  const { stack } = await runLinked(result).catch((error) => error);
  const frames = [...stack.matchAll(/module-(\d):(\d+):(\d+)/g)].map((it) => ({
    module: +it[1],
    line: +it[2],
    column: +it[3],
  }));
  const lies = [
    { module: 9, line: 1, column: 1 },
    { module: 0, line: 99, column: 1 },
    { module: "length", line: -1, column: NaN },
  ];
  const found = transformer.mapLocations(result, [...frames, ...lies]);
  const texts = found.map((it) => it && slice(files[result.filenames[it.file]], it.range));
  assert.deepEqual(texts, ["new Error(a)", "fail(é)", null, null, null]);
});

test("a profile's own modules and transform are used as given", async () => {
  const modules = {
    kit: 'export * from "kit/inner"; export default () => { for (;;) return "kit" }',
    "kit/inner": "export const inner = 1",
    spare: "}",
  };
  const own = { name: "own", modules, transform: (code) => code.replace("MAGIC", "42") };
  const source = 'import kit, { inner } from "kit"; export default [kit(), inner, MAGIC]';
  const result = link(source, { profile: own });
  assert.deepEqual((await runLinked(result)).exports.default, ["kit", 1, 42]);
  assert.deepEqual(
    [result.source, result.language, result.profile, result.filenames],
    [source, "js", "own", ["App.js"]],
  );
  assert.doesNotMatch(result.linked.provided.kit, /fuel/);
  assert.deepEqual(Object.keys(link(source, { profile: own, known: ["kit"] }).linked.provided), ["kit/inner"]);
  assert.deepEqual(transformer.mapLocations(result, [{ module: 0, line: 1, column: 200 }]), [null]);
  assert.deepEqual(codes(transformer.link('import "spare"; export default 1', { profile: own })), [
    "error profile-module App.js",
  ]);
  const refusing = { name: "own", transform: () => assert.fail("no good") };
  assert.match(transformer.link("1", { profile: refusing }).diagnostics[0].message, /no good/);
  assert.deepEqual(codes(transformer.link("export default <p />")), ["error jsx-unavailable App.js"]);
});

test("the start of a stream shows what there is, and lists what it will need", async () => {
  const start = 'import { Home } from "icons"\nimport { Ca';
  const { linked } = link(start, { partial: true });
  assert.deepEqual([linked.modules, linked.libraries], [[], [{ specifier: "icons", names: ["Home"] }]]);
  const more = "function App() { return <div>{Math.abs(-1)}<Later />{rows}<p>Hel";
  const result = link(more, { partial: true });
  const { exports } = await runLinked(result, { later: (name) => (name === "Later" ? "hr" : name) });
  assert.equal(html(exports.default), "<div>1<hr/>rows<p>Hel</p></div>");
  assert.deepEqual([result.diagnostics, slice(more, result.sites[2].range)], [[], "<p>Hel"]);
});

test("with a profile, the ES module has the same repairs", async () => {
  const result = passed(transformer.transform("function App() { return <Fragment>a</Fragment> }", { profile }));
  assert.equal(html((await runModule(result.code)).default), "a");
  assert.equal(html((await runLinked(result)).exports.default), "a");
  assert.deepEqual(JSON.parse(JSON.stringify(result)), structuredClone(result));
});
