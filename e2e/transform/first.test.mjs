// The wasm that a sandbox starts with gives what the whole one gives, or else asks for that. Ordinary sources never ask.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { readExamples } from "../../scripts/lib/examples.mjs";
import { Graph, startLinker } from "./graph.mjs";

const profile = await loadReactProfile({ modules: { "@acme/tag": "export const Tag = () => <b>Tag</b>;" } });
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const [first, whole] = await Promise.all(
  ["first/viv.wasm", "viv.wasm"].map((name) => startLinker(read(`dist/${name}`))),
);

/** The updates for a series of sources, each an edit of the one before. */
function updates(linker, programs) {
  const graph = new Graph(linker, profile);
  try {
    return programs.map((program, id) => graph.update({ id, base: id ? id - 1 : undefined, ...program }));
  } finally {
    graph.releaseAll();
  }
}

function isEnough(...programs) {
  try {
    assert.deepEqual(updates(first, programs), updates(whole, programs));
    return true;
  } catch (error) {
    if (error.name === "NeedsWhole") return false;
    throw error;
  }
}

const APP = "\nexport default function App() { return <div><p>Hi</p></div>; }";
const ORDINARY = [
  "const sizes = { 1: 'a', 2.5: 'b', [3]: 'c', 0x10: 'd' }; const { 1: one } = sizes; sizes[2];",
  "const numbers = [0.1, 3.14159265358979, -73.985656, 6.674e-11, 1e3, 1_000_000, 0b11, 9007199254740991];",
  String.raw`const words = [/^[^\s@]+@(?:\w{2,}\.)+[a-z]$/gi, /(?<year>\d+)(?=x)\B\1/u, "\u00e9\n\u{1F35C}\x41", String.raw];`,
  "const größe = 1, 名前 = <p title='é'>&nbsp;&#x1F35C; 🍜 – {größe}</p>;",
  "class Cart extends Map { static of = 1; #items = []; get size() { return this.#items.length; } async *all() {} }",
  "abstract class Shape<T> implements Object { private side?: T; declare kind: string; abstract area(): number; }",
  "type A<T> = { readonly [K in keyof T]?: T[K] extends (infer U)[] ? `a${string}` : -1 | 2.5 }; interface B { (a): void }",
  "declare global { interface Window { webkitAudioContext: typeof AudioContext } }",
  "function pick(a: string): void; function pick(a: unknown): asserts a is string {} const b = {} satisfies object;",
  "let a, b; [a, b] = [b, a]; ({ a, b = 1 } = {}); a ??= b?.[0] ** 2; out: for await (const c of []) do break out; while (0);",
  'import { Tag } from "@acme/tag"; import { NoSuchIcon } from "lucide-react"; const both = [<Tag />, <NoSuchIcon />];',
  "const Forgot = () => <Card><Heart size={useState(1)[0]} /></Card>; new AudioContext();",
  'import * as d3 from "d3"; const Late = React.lazy(() => import("recharts")); export { d3, Late as Other };',
];

test("ordinary syntax, and the repairs that models most often need", () => {
  for (const line of ORDINARY) {
    const source = line + APP;
    assert.ok(updates(whole, [{ source }])[0].ok, line);
    assert.ok(isEnough({ source }, { source: source.replace("<p>Hi", "<hr /><p>Ho") }), line);
  }
  assert.ok(isEnough({ source: `<think>A list.</think>Here it is:\n\`\`\`tsx${APP}\n\`\`\`\nEnjoy!` }));
  assert.ok(isEnough({ source: "function Shop() { return <p>Hi</p>; }" }));
});

test("files of several kinds", () => {
  const files = {
    "App.tsx": `import "./a.css"; import b from "./b.module.css"; import c from "./c.json"; import d from "./d.json";
      import e from "./e.svg"; import { f } from "./f"; export default () => <p>{[b, c, d, e, f]}</p>;`,
    "a.css": "p { background: url(e.svg) }",
    "b.module.css": ".row { margin: 0 }",
    "c.json": '{ "price": 1.5 }',
    "d.json": '[{ "price": 1.5e2 }]',
    "e.svg": "<svg />",
    "f.ts": "export const f = 1;",
  };
  assert.ok(isEnough({ source: { files, entry: "App.tsx" } }));
});

test("the examples, streamed and then whole, but for those with an enum or a bare `>` in their text", () => {
  const lacking = readExamples().filter(({ source, filename }) => {
    const cut = (part) => ({ source: source.slice(0, (source.length * part) / 8), filename, partial: true });
    return !isEnough(...(typeof source === "string" ? [1, 2, 3, 4, 5, 6, 7].map(cut) : []), { source, filename });
  });
  assert.deepEqual(
    lacking.map(({ name }) => name),
    ["fenced-answer", "team-settings", "weather-widget"],
  );
});

test("what is rare gives the same result or none", () => {
  const cases = readdirSync(new URL("../../transform/tests/cases/", import.meta.url)).filter((name) =>
    name.endsWith(".tsx"),
  );
  const lines = [
    "const a = ;",
    "let a; let a;",
    "/(/;",
    String.raw`/\p{Script=Greek}/u;`,
    "10n ** 2n;",
    "0.12345678901234567891;",
  ];
  const sources = [
    ...cases.map((name) => String(read(`transform/tests/cases/${name}`))),
    ...lines.map((line) => line + APP),
  ];
  assert.ok(sources.map((source) => isEnough({ source })).includes(false));
});
