// How libraries become modules of the frame's form.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { cached } from "../../profiles/build/cache.mjs";
import { compile, runModules } from "../../profiles/build/compile.mjs";
import { packagesOf } from "../../profiles/build/packages.mjs";
import { TOOLS } from "../../profiles/build/tools.mjs";

test("entries share one copy of a module, and text that looks like a chunk's path stays text", async () => {
  const { modules } = await compile(
    {
      name: "pair",
      entries: { "@pair/left": "left", "@pair/right": "right" },
      stubs: {
        left: `export { count } from "counter"; export const path = "./entry1.js";`,
        right: `export { increase as default } from "counter"; export function self() { return this }`,
        counter: "export let count = 0; export const increase = () => count++;",
      },
    },
    TOOLS,
  );
  const [left, right, chunk] = ["@pair/left", "@pair/right", "pair#"].map((start) =>
    modules.find(({ id }) => id.startsWith(start)),
  );
  assert.deepEqual([left.exports, right.exports, chunk.exports], [["count", "path"], ["default", "self"], undefined]);
  assert.deepEqual([left.requires, right.requires], [[chunk.id], [chunk.id]]);

  const load = runModules(modules);
  const { default: increase, self } = load("@pair/right");
  increase();
  assert.deepEqual({ ...load("@pair/left") }, { count: 1, path: "./entry1.js" });
  assert.equal(self(), undefined, "it is strict, as a module is");
});

test("a group is built again only when a file that it imports has changed", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "vivarium-group-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  let builds = 0;
  const value = async () => {
    const make = () => (builds++, compile({ name: "own", entries: { own: join(folder, "entry.js") } }, TOOLS));
    return runModules((await cached("test", "", [], make)).modules)("own").default;
  };
  write("entry.js", `export { default } from "./value.js"`);
  write("value.js", "export default 1");
  assert.deepEqual([await value(), builds], [1, 1]);
  write("unused.js", "");
  assert.deepEqual([await value(), builds], [1, 1]);
  write("value.js", "export default 2");
  assert.deepEqual([await value(), builds], [2, 2]);
});

test("a build's packages are the innermost ones that it read", () => {
  const inputs = {
    "src/own.ts": { bytes: 1 },
    "node_modules/a/index.js": { bytes: 1 },
    "node_modules/a/lib/more.js": { bytes: 1 },
    "node_modules/b/node_modules/@scope/c/index.js": { bytes: 1 },
    "(disabled):node_modules/d/index.js": { bytes: 0 },
  };
  assert.deepEqual(packagesOf({ inputs }), ["node_modules/a", "node_modules/b/node_modules/@scope/c"]);
});
