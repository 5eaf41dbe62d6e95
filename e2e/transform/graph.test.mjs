// The graph behind a sandbox: whatever it reuses, its results are those of `link` and `matchRevisions`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { applyUpdate, Graph, startLinker } from "./graph.mjs";
import { profile, slice, transformer } from "./support.mjs";

const bytes = readFileSync(new URL("../../dist/viv.wasm", import.meta.url));

const FILES = {
  "App.tsx": `import Card from "./Card"; import { useCount } from "./hooks"; import "./a.css";
    export default function App() { const n = useCount(); return <main><h1>Shop</h1><Card n={n} /></main>; }`,
  "Card.tsx": "export default function Card({ n }) { return <p><b>Total 🍜</b>{n}</p>; }",
  "hooks.ts": 'import { useState } from "react"; export const useCount = () => useState(0)[0];',
  "a.css": "p { margin: 0 }",
};
const BADGE = 'export const Badge = () => <span title="new"><i>New</i></span>;';
const project = (changes) => ({ files: { ...FILES, ...changes }, entry: "App.tsx" });
const plain = (value) => JSON.parse(JSON.stringify(value));

/** A graph on a wasm of its own. `show` makes a build as a host does, with a worker's clone between the halves. */
async function open(own = profile) {
  const instantiate = mock.method(WebAssembly, "instantiate");
  const linker = await startLinker(new WebAssembly.Module(bytes));
  const { memory } = (await instantiate.mock.calls.at(-1).result).exports;
  instantiate.mock.restore();
  const graph = new Graph(linker, own);
  let lastId = 0;
  const show = (source, base, options) => {
    const id = ++lastId;
    const update = structuredClone(graph.update({ id, base: base?.id, source, ...options }));
    return { id, update, program: { source, ...options }, ...applyUpdate(base?.result, update, source) };
  };
  return { graph, engine: linker.engine, memory, show };
}

function assertAsOneShot(made, base, own = profile) {
  const { source, ...options } = made.program;
  assert.deepEqual(plain(made.result), plain(transformer.link(source, { profile: own, ...options })));
  if (base) assert.deepEqual(made.matching, transformer.matchRevisions(base.program, made.program));
}

test("only a changed file enters the wasm, and only its module comes out", async (t) => {
  const { engine, show } = await open();
  const first = show(project());
  const exchange = t.mock.method(engine, "exchange");
  const second = show(project({ "Badge.tsx": BADGE }), first);
  const sent = JSON.stringify(exchange.mock.calls.map((call) => call.arguments));
  assert.match(sent, /<i>New/);
  assert.doesNotMatch(sent, /Shop|Total|useState|margin/);
  assert.deepEqual([first.update.parsed, second.update.parsed], [4, 1]);
  const before = first.result.linked.modules;
  assert.deepEqual(
    second.result.linked.modules.map((module) => before.indexOf(module)),
    [0, -1, 1, 2, 3],
  );
  assert.deepEqual(second.matching.sites, [0, 1, 2, -1, -1, 3, 4]);
  assertAsOneShot(second, first);
});

test("a hook's change in one file changes a hash in another, which is not parsed", async () => {
  const { show } = await open();
  const first = show(project());
  const second = show(project({ "hooks.ts": FILES["hooks.ts"].replace("(0)", "(1)") }), first);
  assert.equal(second.update.parsed, 1);
  const [before, after] = [first, second].map(({ result }) => {
    const parts = result.linked.modules.flatMap((module) => module.parts);
    return Object.fromEntries(parts.map(({ names, hash }) => [names, hash]));
  });
  assert.deepEqual([after.App === before.App, after.Card === before.Card], [false, true]);
  assertAsOneShot(second, first);
});

test("any live build lends its files, and a released one is no base", async () => {
  const { graph, show } = await open();
  const first = show(project());
  const second = show(project({ "Card.tsx": "export default () => <hr />" }), first);
  assert.equal(show(project(), second).update.parsed, 0);
  graph.release(first.id);
  assert.throws(() => show(project(), first), { name: "TypeError", message: /no build 1/ });
});

test("an edit gives what applyEdit does, and its text is not parsed again", async () => {
  const { graph, show } = await open();
  for (const [source, site] of [
    [project(), 4],
    [FILES["Card.tsx"], 1],
  ]) {
    const base = show(source);
    const edits = [{ source: "<a><" }, { text: 1 }, { remove: true }, { source: "<b>Sum</b><hr />" }];
    const results = edits.map((edit) => graph.edit({ base: base.id, site, count: 2, edit }));
    assert.deepEqual(
      results,
      edits.map((edit) => transformer.applyEdit({ source, site, count: 2, edit })),
    );
    const next = show(results.at(-1).source, base);
    assert.equal(next.update.parsed, 0);
    assertAsOneShot(next, base);
  }
});

test("a profile's transform sees each text once", async () => {
  const transform = mock.fn((code) => code.replace("Shop", "Store"));
  const own = { ...profile, transform };
  const { show } = await open(own);
  const first = show(project());
  const second = show(project({ "Badge.tsx": BADGE }), first);
  assert.deepEqual([transform.mock.callCount(), second.update.parsed, second.matching.sites], [4, 1, []]);
  assertAsOneShot(second, undefined, own);
});

test("a seeded sequence of changes gives what the one-shot calls do", async () => {
  let seed = 14;
  const below = (end) => (seed = (seed * 48271) % 0x7fffffff) % end;
  const pick = (list) => list[below(list.length)];
  const replace = (from, to) => (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(from, to)]));
  const changes = [
    replace("<b>", "<hr /><b>"),
    replace("useState(0", "useState(0 + 1"),
    replace("Shop", "Shop \ud83c"),
    replace("return <p", "return <<p"),
    replace("return <<p", "return <p"),
    (files) => ({ ...files, [pick(["Badge.tsx", "z/Badge.tsx", "Card.jsx"])]: BADGE }),
    (files) => Object.fromEntries(Object.entries(files).toSpliced(below(6), 1)),
    ({ "Card.tsx": card = "", ...rest }) => ({ ...rest, "Card/index.tsx": card }),
    () => FILES,
    () => FILES,
  ];
  const { graph, show } = await open();
  const live = [show(project())];
  let [files, passed] = [FILES, 0];
  for (let step = 0; step < 300; step++) {
    files = pick(changes)(files);
    const [entry, partial] = [below(8) ? "App.tsx" : "Card.tsx", !below(5)];
    const text = files[entry]?.slice(0, partial ? below(250) : undefined);
    const source = text && !below(10) ? text : { files: { ...files, ...(text && { [entry]: text }) }, entry };
    const base = pick(live);
    live.push(show(source, base, { partial }));
    assertAsOneShot(live.at(-1), base);
    passed += live.at(-1).result.ok;
    if (live.length > 3) graph.release(live.shift().id);
  }
  assert.ok(passed > 100, `only ${passed} were programs`);
});

test("after a trap the base is built again, and still matched and edited", async () => {
  const { graph, engine, show } = await open();
  const base = show(project());
  const deep = project({ "deep.tsx": `${"<a>".repeat(300)}${"</a>".repeat(300)}` });
  // Updates with ever more stack to spare, so that one update overflows inside the wasm.
  const atTheBottom = () => {
    try {
      return atTheBottom();
    } catch {
      const update = graph.update({ id: 0, base: base.id, source: deep });
      if (update.ok) throw new Error("It did not overflow.");
      return update;
    }
  };
  const { result } = applyUpdate(base.result, atTheBottom(), deep);
  assert.deepEqual(
    [result.ok, result.diagnostics[0].code, result.linked],
    [false, "too-deep", null],
    result.diagnostics[0].message,
  );
  assert.ok(engine.generation > 0);

  const next = show(project({ "Badge.tsx": BADGE }), base);
  assertAsOneShot(next, base);
  assert.equal(next.result.linked.modules[0], base.result.linked.modules[0]);
  assert.equal(graph.edit({ base: base.id, site: 1, count: 1, edit: { text: "Store" } }).ok, true);
  assertAsOneShot(show(project(), { id: 0, result }));
});

test("released builds give their memory back", async () => {
  const { graph, memory, show } = await open();
  const padding = `// ${"x".repeat(50_000)}\n`;
  const round = (count) => {
    let base;
    for (let step = 0; step < count; step++) {
      const next = show(project({ "Card.tsx": `${padding}${FILES["Card.tsx"]}// ${step}` }), base);
      assert.ok(graph.edit({ base: next.id, site: 4, count: 1, edit: { text: "Sum" } }).ok);
      if (base) graph.release(base.id);
      base = next;
    }
    graph.releaseAll();
    return memory.buffer.byteLength;
  };
  const settled = round(10);
  // Each build that stayed would hold 100 KB.
  for (let times = 0; times < 30; times++) round(5);
  assert.ok(round(100) - settled < 1 << 20);
});

test("a module's code and counts depend on no other file", () => {
  const card = (source) => {
    const { filenames, linked } = transformer.link(source, { profile });
    return linked.modules[filenames.indexOf("Card.tsx")];
  };
  const { code, siteCount } = card(project());
  assert.equal(siteCount, 2);
  assert.match(code, /void 0, 1\), n\]\}, void 0, 0\)/);
  assert.deepEqual(card(project({ "Badge.tsx": BADGE })), card(project()));
  assert.match(transformer.link(project(), { profile }).linked.modules[0].code, /\$viv\.use\(\{file:"Card\.tsx"\}\)/);
});

test("a module mentions what its code names, and not what its comments or its prose say", () => {
  const mentions = (code) => transformer.link(`${code}\nexport default 1`, { profile }).linked.modules[0].mentions;
  assert.deepEqual(mentions("// state, confirm()\n<p title='a dark state' onClick={f}>prompt(onload)</p>; dark"), []);
  for (const [code, word] of [
    ["history.state", "state"],
    ["history?.state", "state"],
    ["const { state: a } = history", "state"],
    ["go({ state: 1 })", "state"],
    ["class A { state = 1 }", "state"],
    ["<a state={1} />", "state"],
    ["enum A { B }; history.state", "state"],
    ["innerHeight", "innerHeight"],
    ["window.confirm ('a')", "confirm"],
    ["prompt('a')", "prompt"],
    ["window['onkeydown'] = f", "onkeydown"],
    ["onresize = f", "onresize"],
    ["add('dark')", "dark"],
    ["add(`dark`)", "dark"],
    ['<p className="dark" />', "dark"],
  ]) {
    assert.deepEqual(mentions(code), [word], code);
  }
});

test("syntaxAt tells a loop, a component's children, and a handler that is called", () => {
  const at = (marked) => {
    const [start, end] = [marked.indexOf("«"), marked.indexOf("»") - 1];
    const [text, range] = [marked.replace(/[«»]/g, ""), { start: { offset: start }, end: { offset: end } }];
    assert.ok(slice(text, range));
    return transformer.syntaxAt(text, "App.tsx", range);
  };
  const cases = {
    loop: ["'🍜'; «for (;;) {}»", "«do f(); while (a)»", "() => { «while (a) b» }"],
    children: ["<p>{«children»}</p>", "<p>{«props.children»}</p>", "<p>{«this.props?.children»}</p>"],
    "called-handler": ["<a onClick={«save()»} />", "<a onClick={ store?.«save(1)» } />"],
    null: ["f(«format => 1»)", "<p>{«row.children»}</p>", "<a onClick={() => «save()»} />", "<a online={«f()»} />"],
  };
  for (const [kind, list] of Object.entries(cases)) for (const code of list) assert.equal(`${at(code)}`, kind, code);
});

test("wantedFiles lists the paths that a file imports, and what each may mean", () => {
  const wanted = (...args) =>
    transformer.wantedFiles(...args).map(({ specifier, candidates }) => [specifier, candidates]);
  const script = `import a from ".."; import type { T } from "./types"; import "react-dom/client"; // import "./b"
    export { c } from "@/lib/c.js"; a(import("./d.json"))`;
  const [[, parent], [, aliased], ...rest] = wanted(script, "app/src/a.ts");
  assert.deepEqual([rest.length, rest[0][1][0]], [1, { path: "app/src/d.json", from: "app/src" }]);
  assert.ok(parent.some(({ path }) => path === "app/index.tsx"));
  assert.deepEqual(
    aliased.filter(({ path }) => path.endsWith("/c.ts")).map(({ from }) => from),
    ["app/src/", "app/", "", "src/", "@/"],
  );
  const sheet = '/* @import "no.css"; */ @import url(base.css);';
  assert.deepEqual(
    wanted(sheet, "a.css").map(([specifier]) => specifier),
    ["./base.css"],
  );
  assert.deepEqual([wanted('import "./a"', "a.txt").length, wanted('import "./a"', "a.txt", true).length], [0, 1]);
});
