// The ES module: it means what TypeScript's output means, it runs, and its map is right.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/run.mjs";
import { html, link, normal, passed, runLinked, runModule, slice, transformer, typescript } from "./support.mjs";

const transform = (source, options) => passed(transformer.transform(source, options));

/** Each sets `actual`. Erasing any of them naively gives other code, or none that parses. */
const ERASED = [
  "const f = (x: number) => x\nlet a = f as any\ntype T = 1\n;[a] = [2]\nconst actual = a",
  "let a = [1]\ninterface I {}\n[2].forEach((n) => a.push(n))\nconst actual = a",
  "const f = () => 5\nconst a = f as () => number\n`x`\nconst actual = typeof a",
  "let n = 1\ndeclare const q: 1\n(() => n++)()\nconst actual = n",
  "const f = async <\n  A,\n  B,\n>(a: A, b: B): Promise<\n A\n> => a; const actual = await f(1, 2)",
  "function make() { return <\nT,\n>(x: T) => x } const actual = make()(3)",
  "const actual = [2 * 3 as number + 1, 2 - 1 satisfies number as any - 4]",
  "const o = { a: 1 }, k = 'a'; const actual = [k!in o, o!instanceof Object, 1!.toFixed(1), k as any as string[]in o]",
  "class B { x = 1 } class A<T>extends B implements Object, B {} const actual = new A<number>().x",
  "class A { a = 1\n private ['b'] = 2\n public *c() { yield 3 }\n readonly async\n protected d?(): " +
    "void\n e?: 1\n f!: 2\n" +
    "declare g: 3\n static readonly h = 4\n private static async i<T>(this: any) {}\n ['j']?: 5\n [k: " +
    "string]: any }\n" +
    "const actual = [Object.entries(new A()), [...new A().c()], A.h]",
  "abstract class A { abstract a: 1; abstract b(): void; c = 1\n abstract d: 2\n ['e'] = 2 } " +
    "const actual = Object.keys(new (A as any)())",
  "function f(a: string): 1; function f(a: number): 2; function f(this: any, /* , */ a?: any, ...r: " +
    "any[]) { return r } " +
    "function g(this: Window,) { return 1 } const actual = [f.length, g.length, f(1, 2)]",
  "let a!: number, b /* ! */ ! : 1; (a as any) = 1; a!++; [(a as any), b!] = [a + 1, 1]; for (b! of " +
    "[7]); const actual = [a, b]",
  "const o: any = { f() { return this === o }, n: null }; const actual = [o.f!(), (o.f as any)(), " +
    "o.n?.a!.b, o.f?.<1>()]",
  "const id = <T,>(x: T) => x, tag = <T,>(s: any) => s[0]; const g = id<string>\nconst actual = [g('a'), tag<1>`t`]",
  "let actual = 0; if (actual) actual = 1 as 1\nelse actual = 2; try { throw 1 } catch (e: unknown) { actual++ }",
  "const f = ({ a }: any = {}, [b]?: any[], c: number = 2): a is 1 => c as any; const actual = f(undefined, [])",
  "const yes = true; const actual = (yes ? (a: number): number => a : (b: 1) => 0)(4)",
  "let actual = 1, b = 3; actual = +(actual<!--b) + b",
];

test("erasing types keeps the meaning, in both forms", async () => {
  for (const body of ERASED) {
    const source = `${body}\nexport { actual as default }`;
    const expected = (await runModule(typescript(source))).default;
    const { code } = transform(source);
    assert.deepEqual((await runModule(code)).default, expected, code);
    assert.equal(code.split("\n").length, source.split("\n").length, code);
    assert.deepEqual((await runLinked(link(source))).exports.default, expected, body);
  }
  const cast = "const f = () => <any>{ a: 1 }; function g() { return <number>\n2 } export default [f(), g()]";
  assert.deepEqual((await runModule(transform(cast, { filename: "a.ts" }).code)).default, [{ a: 1 }, 2]);
});

const AS_TYPESCRIPT = [
  "<p>a &amp; b &copy;&#65;&#x1F35C; R&D &nope; &#xZ; &; &#xD83C;&#xDF5C; &#10;&#8232;</p>",
  "<p>\n\t[north\r\n\tsouth  east \u00a0\n <b> x </b> <i/>\n\n {/* c */} {1} &nbsp;\n</p>",
  `<a b="x\\y &quot;\n  z" c='"' d e={1} f=<g/> h=<></> aria-label="é" xlink:href="#" class="k" />`,
  "<><a {...p} key='k'>one</a><b key='k' {...p} c={1}>{...list}</b><c key={`a\n${1}`}>\n{1}{2}</c></>",
  "[<a.b.c />, <this.X />, <svg:path />, <my-element />, <_x />, <Foo<string> a={1 as number} />, <a {...p} key />]",
  "<a {...b ? c : d} children={1}>{// line\n x // after\n}{(1, 2)}{<b/>}</a>",
  "function* f() { yield<a/>; return<b/> }",
  "import A, { B, type C, D as E } from 'a'; import * as F from 'f'; import G, * as H from 'g' with { x: 'y' }; " +
    "import {} from 'e'; import 'side'; let x: B = [E, H]; type T = typeof A | F.X",
  "type T = 1; interface I {} const v = 1; export { T, I, v, type v as w }; export { type A, B } from 'a'\n" +
    "export type * from 'b'; export * as c from 'c'; export declare const d: 1; export default I",
  "/** @jsxImportSource preact */\n<a><b/></a>",
  "/** @jsxRuntime classic */\n/** @jsx h */\n/** @jsxFrag F */\nimport { h, F, unused } from 'x'; <><a b>c</a></>",
  "#!/usr/bin/env node\n'use client'\nexport default abstract class extends A<1> implements B { override x = <a/> }",
];

test("JSX, imports and exports come out as TypeScript's do", () => {
  for (const source of AS_TYPESCRIPT) assert.equal(normal(transform(source).code), normal(typescript(source)), source);
});

test("real TSX comes out as TypeScript's does, with every word mapped to itself", () => {
  const folders = ["docs/playground", "profiles/react", "bridge/host"].map((it) => join(root, it));
  const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const scripts = paths.filter((path) => /(?<!\.d)\.(ts|tsx|jsx)$/.test(path));
  assert.ok(scripts.length > 50);
  for (const path of scripts) {
    const source = readFileSync(path, "utf8");
    const { code, map } = transform(source, { filename: path });
    // These are lowered, each compiler in its own way.
    if (/\benum \w+ \{|\bnamespace \w+ \{|constructor\([^)]*(private|public|readonly) /.test(source)) continue;
    assert.equal(normal(code), normal(typescript(source, path.replace(/\.jsx$/, ".js"))), path);
    assertMapped(source, code, map, /\b(?:const |return |useState(?=\()|className(?=: "))/g);
  }
});

function assertMapped(source, code, map, words) {
  const parsed = new SourceMap(JSON.parse(map));
  const lines = (text) => text.split(/\r\n|[\n\r\u2028\u2029]/);
  const original = lines(source);
  let count = 0;
  for (const [line, text] of lines(code).entries()) {
    for (const { 0: word, index } of text.matchAll(words)) {
      const before = text.slice(0, index).replace(/"[^"]*"|'[^']*'|\/\*.*?\*\//g, "");
      if (/\/\/|^\s*\/?\*|["'`]/.test(before)) continue;
      const { originalLine, originalColumn } = parsed.findEntry(line, index);
      assert.equal(original[originalLine].slice(originalColumn, originalColumn + word.length), word, text);
      count++;
    }
  }
  return count;
}

test("ranges and maps count UTF-16 units, whatever the line ends", () => {
  for (const [start, end, extra] of [
    ["", "\n", ""],
    ["\ufeff", "\r\n", ""],
    ["", "\r", ""],
    ["", "\u2028", "enum E { A }"],
  ]) {
    const source =
      start +
      [
        `/* 🍜 */ let 拉麺: Map<1, 2> = mark1, é = mark2; ${extra}`,
        "type T = {",
        "}; export default () => <p title={mark3}>🌶️ é",
        "  <b key={mark4} a={mark5}>🍜{mark6}</b></p>; mark7",
      ].join(end);
    const { code, map, sites } = transform(source);
    assert.equal(assertMapped(source, code, map, /mark\d/g), 7);
    assert.equal(slice(source, sites[1].range), "<b key={mark4} a={mark5}>🍜{mark6}</b>");
    assert.deepEqual([sites[1].range.start.line, sites[1].range.start.column], [4, 3]);
    assert.deepEqual(JSON.parse(map).sources, ["App.tsx"]);
    const { code: linked, map: linkedMap } = link(source).linked.modules[0];
    assert.equal(assertMapped(source, linked, linkedMap, /mark\d/g), 7);
  }
});

test("a lone surrogate is a warning, and moves nothing", () => {
  const source = 'const a = "\ud83c"; export default <p />';
  for (const given of [source, { files: { "App.tsx": source } }]) {
    const { sites, diagnostics } = transform(given);
    assert.equal(slice(source, sites[0].range), "<p />");
    assert.deepEqual(
      diagnostics.map(({ code, range }) => [code, slice(source, range)]),
      [["lone-surrogate", "\ud83c"]],
    );
  }
});

test("standalone output runs on stock React, with ids on DOM tags alone", async () => {
  const source = `import { Fragment } from "react";
    const names = (element) => Object.keys(element.props).join("+") || "none";
    const Count = (props) => <i>{Object.keys(props).length}</i>;
    const _jsx = "mine";
    export default () => <div data-viv-id="cart"><Count a /><svg><line /></svg><x-y />
      {names(<Fragment key="k">x</Fragment>)} {names(<mesh />)} {names((<group><line /></group>).props.children)} {_jsx}
    </div>;`;
  const { code, sites } = transform(source, { standalone: true });
  assert.equal(
    html((await runModule(code)).default),
    '<div data-viv-id="cart"><i data-viv-id="viv:i[0]">1</i><svg data-viv-id="viv:@cart/svg[0]">' +
      '<line data-viv-id="viv:@cart/svg[0]/line[0]"></line></svg><x-y data-viv-id="viv:@cart/x-y[0]"></x-y>' +
      "children none none mine</div>",
  );
  assert.deepEqual(
    sites.slice(0, 3).map(({ id, tag, component }) => [id, tag, component]),
    [
      ["viv:i[0]", "i", "Count"],
      ["cart", "div", "default"],
      ["viv:@cart/count[0]", "Count", "default"],
    ],
  );
  assert.doesNotMatch(transform("<p />").code, /data-viv-id/);
  assert.doesNotMatch(transform('import "@react-three/fiber"; <line />', { standalone: true }).code, /data-viv-id/);
  assert.match(transform("<p />", { jsxImportSource: "preact" }).code, /from "preact\/jsx-runtime"/);
  assert.match(transform("enum E { A }; <p><b /></p>", { standalone: true }).code, /"viv:p\[0\]\/b\[0\]"/);
});

test("imports are listed by their own names, less types", () => {
  const { imports } = transform(`import a, { b as c, type T, U } from "x"; import type V from "v";
    import * as all from "y";
    import "z"; export { d } from "x"; let u: U = [a, c, all, import("lazy"), require("old")]`);
  assert.deepEqual(Object.fromEntries(imports.map(({ specifier, names }) => [specifier, names])), {
    x: ["default", "b", "d"],
    y: ["*"],
    z: [],
    lazy: ["*"],
    old: ["*"],
  });
});

test("capability names are followed through aliases and constants", () => {
  const found = (body) => {
    const { names, computed } = transform(body).capabilities;
    return [...names, ...(computed ? ["?"] : [])].join(" ");
  };
  const cases = {
    "export default (root, host) => { host.invoke('b'); host?.invoke?.(`a`); host['invoke']('b') }": "a b",
    "function A({ api: { invoke: call } }) { call('a') } function B(props) { props.api.invoke('b') }": "a b",
    "const f = () => { const { invoke } = useApi(); invoke(N.list) }; const N = { list: 'l' } as const": "l",
    "const P = 'p'; useApi().invoke(`${P}.x`)": "p.x",
    "enum N { A = 'a' } const go = api.invoke.bind(api); go(ok ? N.A : 'b'); (api as any).invoke<1>('c' + '.d')":
      "a b c.d",
    "let name = 'a'; name = 'b'; api.invoke(name)": "?",
    "const run = (name) => api.invoke(name); api.invoke('a')": "a ?",
    "import _ from 'lodash'; _.invoke('a'); function invoke() {} invoke('c')": "",
    "const mine = { invoke() {} }; mine.invoke('b')": "",
    "// api.invoke('a')\nconst text = \"api.invoke('b')\"": "",
  };
  for (const [source, expected] of Object.entries(cases)) assert.equal(found(source), expected, source);
});

test("a script keeps its lines, also around an enum", async () => {
  const AsyncFunction = (async () => {}).constructor;
  for (const first of ["type A = {\n a: 1 }", "enum A {\n a = 1, b, c }"]) {
    const source = `${first}\nconst t: string = \`x\n y\`\n\nif (await t) {\n  return [t, new Error().stack]\n}`;
    const [text, stack] = await new AsyncFunction(passed(transformer.transformScript(source)).code)();
    assert.equal(text, "x\n y");
    // The constructor puts two lines before the body.
    assert.equal(Number(/<anonymous>:(\d+)/.exec(stack)[1]) - 2, 7);
  }
  const { ok, diagnostics } = transformer.transformScript("const a = 1\nimport b from 'b'");
  assert.deepEqual([ok, diagnostics[0].range.start.line], [false, 2]);
});
