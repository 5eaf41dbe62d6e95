import assert from "node:assert/strict";
import { test } from "node:test";
import { readExamples } from "../../scripts/lib/examples.mjs";
import { transformer } from "./support.mjs";

const match = (old, next) => transformer.matchRevisions({ source: old }, { source: next });

test("a button keeps its site through a label edit, then a wrap and a move", () => {
  const first = "export default function App() { return <form><input /><button onClick={save}>Save</button></form> }";
  const { source: second, sites } = transformer.applyEdit({ source: first, site: 2, count: 1, edit: { text: "Send" } });
  const third =
    "export default function Page() { return <form><p><button onClick={save}>Send</button></p><input /></form> }";
  assert.deepEqual(sites, [0, 1, 2]);
  assert.deepEqual(match(second, third), {
    sites: [0, -1, 2, 1],
    components: { "App.tsx#Page": "App.tsx#App" },
    guesses: [],
  });
  assert.deepEqual(match(third, first).sites, [0, 3, 2]);
});

test("site numbers are the transform's, in every example", () => {
  for (const { name, source, filename } of readExamples()) {
    const { sites } = transformer.transform(source, { filename });
    const program = { source, filename };
    assert.deepEqual(transformer.matchRevisions(program, program).sites, [...sites.keys()], name);
  }
});

test("site numbers are the transform's, whatever the order of the files", () => {
  const files = {
    "unused.tsx": "export default () => <u />",
    "b.tsx": "export default () => <b />",
    "a.css": "a { color: red }",
    "i.tsx": "export default () => <i />",
    "App.tsx": 'import "./a.css"; import I from "./i"; import B from "./b"; export default () => <p><I /><B /></p>',
  };
  const [old, next] = [files, Object.fromEntries(Object.entries(files).toReversed())].map((it) => ({
    files: it,
    entry: "App.tsx",
  }));
  const [before, after] = [old, next].map((source) => transformer.transform(source).sites.map((site) => site.tag));
  assert.deepEqual(
    match(old, next).sites.map((site) => before[site]),
    after,
  );
});

test("a stream's sites keep their numbers to the end", () => {
  const { source, filename } = readExamples().find(({ name }) => name === "sales-dashboard");
  let [old, count] = [{ source: "", filename, partial: true }, 0];
  for (let end = 211; old.partial; end += 211) {
    const next = { source: source.slice(0, end), filename, partial: end < source.length };
    const { sites } = transformer.matchRevisions(old, next);
    assert.deepEqual(
      sites,
      sites.map((_, site) => (site < count ? site : -1)),
    );
    assert.equal(
      sites.length,
      transformer.link(next.source, { filename, profile: undefined, partial: next.partial }).sites.length,
    );
    [old, count] = [next, sites.length];
  }
  assert.ok(count > 20);
});

test("a source that is broken or too deep has no sites, and the next call works", () => {
  const good = "<p><b /></p>";
  for (const bad of ["<p><b></p>", "<i>".repeat(5000) + "</i>".repeat(5000)]) {
    assert.deepEqual([match(good, bad).sites, match(bad, good).sites], [[], [-1, -1]]);
  }
  assert.deepEqual(match(good, good).sites, [0, 1]);
});
