import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { prepare } from "./page.mjs";

const fixture = readFileSync(new URL("fixtures/saved-run-1.json", import.meta.url), "utf8");

export function declareSaving(page, context) {
  test("a pending run is saved, and resumes once after a reload", async () => {
    const shown = await page.run(async () => {
      const loop = new Map([["bytes", new Float32Array([1.5, 2]).subarray(1)]]);
      loop.set(loop, new Set([undefined, NaN, 5n]));
      const odd = { loop, file: new File(["é"], "a.txt", { lastModified: 7 }), at: new Date(9), zero: -0, re: /a/gi };
      const { collect } = shop({
        odd: () => ({ ...odd, holes: Object.assign([], { 2: 1 }), ...JSON.parse('{"__proto__":1}') }),
      });
      const pending = await collect(
        `const { loop, file, at, zero, re, holes, ...rest } = await sdk.odd();
         const seen = [[...loop.get("bytes")], [...loop.get(loop)].map(String), await file.text(), file.lastModified,
           at.getTime(), Object.is(zero, -0), String(re), Object.keys(holes), Object.keys(rest), user];
         const stamp = [Date.now(), Math.random(), crypto.randomUUID()];
         await sdk.cancel({ seen, stamp });
         return { seen, stamp };`,
        { scope: { values: { user: "Ada" } } },
      );
      sessionStorage.saved = await saveRun(pending);
      return pending.pending;
    });
    assert.deepEqual(shown[0].input.seen, [
      [2],
      ["undefined", "NaN", "5"],
      "é",
      7,
      9,
      true,
      "/a/gi",
      ["2"],
      ["__proto__"],
      "Ada",
    ]);

    await context.page.reload();
    await prepare(context.page);
    const { pending, value, copy, ran } = await page.run(async () => {
      const { functions, ran } = shop({ odd: () => ran.push("odd") });
      const restore = () => restoreRun(sandbox, sessionStorage.saved, { functions });
      const [first, second] = [await restore(), await restore()];
      const { value, error } = await first.resume({ all: "approve" });
      return {
        pending: first.pending,
        value: value ?? error,
        copy: (await second.resume({ all: "approve" })).error,
        ran,
      };
    });
    assert.deepEqual(pending, shown);
    assert.deepEqual(value, shown[0].input);
    assert.deepEqual(ran, [`cancel ${JSON.stringify(value)}`]);
    assert.deepEqual(copy, { name: "BadDecision", message: "Another copy of this run has already been resumed." });
  });

  test("a run saved in version 1 resumes, and one that cannot be read says why", async () => {
    const { pending, value, ran, errors } = await page.run(async (saved) => {
      const { functions, ran } = shop();
      const bad = [
        saved.replace('"savedRunVersion":1', '"savedRunVersion":2'),
        saved.slice(0, -9),
        saved.replace('"journal"', '"x"'),
        {},
      ];
      const errors = await Promise.all(
        bad.map((text) => restoreRun(sandbox, text, { functions }).catch((error) => error.message)),
      );
      const restored = await restoreRun(sandbox, saved, { functions });
      const { value, error } = await restored.resume({ all: "approve" });
      errors.push(await saveRun(restored).catch((error) => error.message));
      return { pending: restored.pending, value: value ?? error, ran, errors };
    }, fixture);
    assert.deepEqual(
      pending.map(({ input }) => input.id),
      [1, 2, 3],
    );
    assert.deepEqual(
      value,
      pending.map(({ input }) => input),
    );
    assert.equal(ran.length, 3);
    assert.equal(errors[0], "The saved run cannot be read: it has version 2, and this release reads 1.");
    for (const error of errors.slice(1, 4)) assert.match(error, /^The saved run cannot be read: /);
    assert.match(errors[4], /has not been resumed/);
  });
}
