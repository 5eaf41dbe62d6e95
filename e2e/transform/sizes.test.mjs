// Large sources: what is refused says its true size, and what is accepted gives a result in proportion.
import assert from "node:assert/strict";
import { test } from "node:test";
import { link, passed, profile, runLinked, runModule, transformer } from "./support.mjs";

const many = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");
const files = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.tsx`, text(n)]));
const refusal = (result) => (
  assert.equal(result.ok, false),
  `${result.diagnostics[0].code}: ${result.diagnostics[0].message}`
);

test("too-large states the true size", () => {
  for (const text of [" ".repeat(20_000_000), "é".repeat(9_000_000), "é".repeat(17_000_000)]) {
    const size = new RegExp(`^too-large: The source has ${Buffer.byteLength(text)} bytes`);
    assert.match(refusal(transformer.transform(text)), size);
    assert.match(refusal(transformer.link(text, { profile })), size);
    assert.match(refusal(transformer.transform({ files: { "App.tsx": text } })), size);
    assert.match(refusal(transformer.transformScript(text)), size);
  }
});

test("a program past the limit on elements is refused, in one file or in many", () => {
  const limit = /^too-large: .*more than 250000 JSX elements/;
  assert.match(refusal(transformer.transform(`<p>${"<a/>".repeat(4_000_000)}</p>`)), limit);
  assert.match(refusal(transformer.transform(`<p>${"<></>".repeat(3_000_000)}</p>`)), limit);
  const result = transformer.transform({ files: files(40, () => `<p>${"<a/>".repeat(99_999)}</p>`), entry: "f0.tsx" });
  assert.match(refusal(result), limit);
  assert.equal(result.diagnostics[0].file, result.filenames[2]);
  assert.match(refusal(transformer.transform(`[${"a=>a,".repeat(3_000_000)}]`)), /^too-large: .*more than 4000000/);
});

test("deep JSX costs little more than flat JSX, and its ids stay unique", () => {
  const nested = (depth) => `${"<a>".repeat(depth)}${"<a/>".repeat(50_000)}${"</a>".repeat(depth)}`;
  const [flat, deep] = [1, 700].map((depth) => passed(transformer.transform(nested(depth))));
  assert.ok(JSON.stringify(deep).length < 1.5 * JSON.stringify(flat).length);
  assert.equal(new Set(deep.sites.map(({ id }) => id)).size, 50_700);
  assert.equal(deep.sites[99].id, `viv:${Array(100).fill("a[0]").join("/")}`);
});

test("deep blocks that are printed anew are not indented", () => {
  const text = `enum E { A }${"{".repeat(400)}${"a();".repeat(20_000)}${"}".repeat(400)}`;
  assert.ok(passed(transformer.transform(text)).code.length < 2 * text.length);
});

test("5,000 decorated members side by side run", async () => {
  for (const member of [
    "m#() {}",
    "static m#() {}",
    "*m#() {}",
    "#m#() {}",
    "get m#() {}",
    "m# = 1;",
    "accessor m#;",
  ]) {
    const members = many(5000, (n) => `@count ${member.replace(/m#/, `m${n}`)}\n`);
    const text = `export let calls = 0; const count = () => void calls++; class A { ${members} }`;
    assert.equal((await runModule(passed(transformer.transform(text)).code)).calls, 5000, member);
  }
});

test("a barrel that its own files import links, however many they are", async () => {
  const count = 3000;
  const source = {
    files: {
      ...files(
        count,
        (n) => `import { v${(n + 1) % count} as next } from "./index"; export const v${n} = () => [${n}, next];`,
      ),
      "index.ts": many(count, (n) => `export * from "./f${n}";`),
      "App.tsx": 'import { v7 } from "./index"; export default v7()[1]()[0];',
    },
  };
  assert.equal((await runLinked(link(source))).exports.default, 8);
});

test("a long chain of `export *` links, until the names that it passes on are past their limit", () => {
  const chain = files(3000, (n) => `export const v${n} = 1; ${n ? `export * from "./f${n - 1}";` : ""}`);
  const using = (names) => ({
    files: { ...chain, "App.tsx": `import { ${names} } from "./f2999"; export default [${names}];` },
  });
  link(using("v0, v1"));
  const result = transformer.link(using(many(3000, (n) => `v${n},`)), { profile });
  assert.match(refusal(result), /^too-large: .*`export \*` more than 1000000 times/);
  assert.equal(result.diagnostics.length, 1);
});

test("thousands of exports in JavaScript are accepted if they are declared, and named if they are not", () => {
  const declared = many(5000, (n) => `const a${n} = 1; export { a${n} };`);
  passed(transformer.transform(declared, { filename: "a.js" }));
  const result = transformer.transform(declared.replaceAll("{ a", "{ b"), { filename: "a.js" });
  assert.match(refusal(result), /^undeclared-export: `b0`/);
});

test("unknown icons give 100 warnings at most, and hide no error", () => {
  const icons = files(500, (n) => `import { Icon${n} } from "icons"; Icon${n};`);
  const entry = `${many(500, (n) => `import "./f${n}";`)} export default 1;`;
  assert.equal(link({ files: { ...icons, "App.tsx": entry } }).diagnostics.length, 100);
  const broken = { ...icons, "f499.tsx": 'import { nope } from "react"; nope;', "App.tsx": entry };
  assert.match(refusal(transformer.link({ files: broken }, { profile })), /does not export `nope`/);
});
