// The limits in wasm, whose stack is the engine's. The native tests read the same shapes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createTransformer } from "vivarium-oxc/transform";
import { engines, openPage } from "../harness/index.mjs";

const groups = JSON.parse(readFileSync(new URL("../../transform/tests/source/nesting.json", import.meta.url), "utf8"));
const transformer = await createTransformer();
const firstCode = (text) => transformer.transform(text).diagnostics[0]?.code;

function nest([before, open, middle, close, after], depth) {
  const opening = Array.from({ length: depth }, (_, level) => open.replace("#", level)).join("");
  return before + opening + middle + close.repeat(depth) + after;
}

const LIMITS = { compound: 200, brackets: 500, right: 1000, left: 2000 };
const atTheLimit = Object.fromEntries(
  Object.entries(LIMITS).flatMap(([group, depth]) =>
    Object.entries(groups[group]).map(([name, shape]) => [`${group}: ${name}`, nest(shape, depth)]),
  ),
);

test("nesting within the limits works", () => {
  assert.deepEqual(Object.keys(atTheLimit).filter((name) => !transformer.transform(atTheLimit[name]).ok), []);
});

for (const engine of engines) {
  test(`${engine}: nesting within the limits works`, async (t) => {
    const page = await openPage(engine);
    t.after(() => page.close());
    const failed = await page.run(async (texts) => {
      const inPage = await (await import("vivarium-oxc/transform")).createTransformer();
      return Object.keys(texts).filter((name) => !inPage.transform(texts[name]).ok);
    }, atTheLimit);
    assert.deepEqual(failed, []);
  });
}

test("nesting of 100,000 is refused", () => {
  for (const [name, shape] of Object.values(groups).flatMap(Object.entries)) {
    assert.equal(firstCode(nest(shape, 100_000)), "too-deep", name);
  }
});

test("nesting that misleads the scanner is a diagnostic, and the next call works", () => {
  const result = transformer.transform(nest(["x = {}\n/ ", "[", "1", "]", " / 2"], 100_000));
  assert.equal(result.ok, false);
  assert.match(JSON.stringify(result.diagnostics), /nested/);
  assert.ok(transformer.transform("export default () => <p />").ok);
});
