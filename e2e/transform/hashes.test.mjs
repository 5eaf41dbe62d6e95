// A declaration's hash covers its code and all that it depends on, and nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { profile, transformer } from "./support.mjs";

function hashesOf(files) {
  const { linked, diagnostics } = transformer.link({ files, entry: "App.tsx" }, { profile });
  assert.ok(linked, JSON.stringify(diagnostics));
  const parts = linked.modules.flatMap((module) => module.parts);
  return new Map(parts.flatMap(({ names = [], hash }) => names.map((name) => [name, hash])));
}

/** For each `[from, to]`, the names whose hashes that edit changes. */
function assertChanges(files, cases) {
  const before = hashesOf(files);
  for (const [from, to, names] of cases) {
    const file = Object.keys(files).find((name) => files[name].includes(from));
    const after = hashesOf({ ...files, [file]: files[file].replace(from, to) });
    const changed = [...before.keys()].filter((name) => before.get(name) !== after.get(name));
    assert.equal(changed.sort().join(" "), names, `${from} to ${to}`);
  }
}

test("layout, comments, quotes and types are no part of a hash, and any other token is", () => {
  const app = 'const a = [1, "x y", /z/, `t`, -2]; export default function App() { return <p title="b">Hi {a}</p>; }';
  assertChanges({ "App.tsx": app }, [
    ["const a = [1, ", "// Data\nconst a: unknown[] = [(1 as number),\n", ""],
    ['"x y"', "'x y'", ""],
    [">Hi {a}<", ">\n  Hi {a}\n  {/* none */}\n<", ""],
    ...['"x y"', "/z/", "`t`", "-2"].map((text, at) => [text, ['"xy"', "/z/g", "`t `", "+2"][at], "App a"]),
    ["Hi {a}", "Hi{a}", "App"],
  ]);
});

test("a hash follows names through files, barrels and cycles, and ends at a component", () => {
  const files = {
    "App.tsx": `import * as all from "./all"; import { Row } from "./Row";
      const routes = [{ element: <Row /> }], drawn = Row({}), total = all.odd(3), name = all.NAME;
      export default function App() { return [routes, drawn, total, name]; }`,
    "Row.tsx": "export function Row() { return <li>One</li>; }",
    "all.ts": 'export * from "./math"; export const NAME = "Ada";',
    "math.ts": "export const odd = (n) => n && even(n - 1); function even(n) { return !n || odd(n - 2); }",
  };
  assertChanges(files, [
    ["One", "Two", "App Row drawn"],
    ["n - 2", "n - 3", "App even odd total"],
    ["Ada", "Bo", "App NAME name"],
  ]);
});

test("a value depends on the top-level statements that change it", () => {
  const app = `const list = [], map = new Map(), other = {};
    function fill(n) { map.set(n, n); }
    list.push(1); fill(2); Object.assign(other, { a: 3 }); console.log(list, 4); list.map((n) => n + 5).length;
    export default function App() { return <p onClick={() => list.push(6)} />; }`;
  assertChanges({ "App.tsx": app }, [
    ["push(1)", "push(0)", "App list"],
    ["fill(2)", "fill(0)", "fill map"],
    ["a: 3", "a: 0", "other"],
    [", 4)", ", 0)", ""],
    ["+ 5", "+ 0", ""],
    ["push(6)", "push(0)", "App"],
  ]);
});

test("a chain of 20,000 declarations is hashed to its end", () => {
  const chain = Array.from({ length: 20_000 }, (_, at) => `const v${at + 1} = v${at};`).join("\n");
  const last = (first) =>
    hashesOf({ "App.tsx": `const v0 = ${first}; ${chain} export default () => null;` }).get("v20000");
  assert.notEqual(last(1), last(2));
});
