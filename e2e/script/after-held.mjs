// `afterHeld: "stop"`: under `collect`, no unmarked call runs ahead of the answer to a marked one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const STOP = { mode: "collect", afterHeld: "stop" };
const fixture = readFileSync(new URL("fixtures/saved-run-1-stop.json", import.meta.url), "utf8");

export function declareAfterHeld(page) {
  test("afterHeld stop: what follows a marked call runs only once that is approved", async () => {
    const seen = await page.run(async (approval) => {
      const attempt = async (all, approval) => {
        const { collect, ran } = shop();
        const heard = [];
        const code = `await sdk.list(); await sdk.cancel(1); await sdk.cancel(2); return sdk.get("replacement")`;
        const first = await collect(code, { approval, onCall: ({ fn }) => heard.push(fn) });
        const before = [first.pending.length, first.calls.length, first.stats.opsUsed, [...ran]];
        const { value, error } = await first.resume({ all });
        return { before, ending: value ?? error.name, ran, heard };
      };
      const goOn = { mode: "collect", afterHeld: "continue" };
      return [await attempt("reject", approval), await attempt("approve", approval), await attempt("reject", goOn)];
    }, STOP);
    const before = [2, 1, 3, ["list"]];
    assert.deepEqual(seen[0], { before, ending: "ApprovalRejected", ran: ["list"], heard: ["list", "cancel"] });
    assert.deepEqual(seen[1], {
      before,
      ending: "replacement",
      ran: ["list", "cancel 1", "cancel 2", 'get "replacement"'],
      heard: ["list", "cancel", "cancel", "get"],
    });
    assert.deepEqual(seen[2].ran, ["list", 'get "replacement"']);
  });

  test("afterHeld stop: a script cannot get round it, and a slow check is not overtaken", async () => {
    const scripts = [
      "await Promise.all([sdk.slowCancel(1), sdk.get(2), sdk.get(3)])",
      "sdk.slowCancel(1); sdk.get(2); sdk.get(3)",
      "await sdk.slowCancel(1); try { await sdk.get(2) } finally { await sdk.get(3) }",
      "await sdk.slowCancel(1); await new Promise((done) => setTimeout(done, 5)); await sdk.get(2); await sdk.get(3)",
    ];
    const seen = await page.run(
      async ({ approval, scripts }) => {
        const attempt = async (code) => {
          const { collect, ran } = shop({
            slowCancel: { call: () => ran.push("cancel"), approval: () => sleep(30).then(() => true) },
          });
          const first = await collect(code, { approval });
          return [[...ran], (await first.resume({ all: "approve" })).status, ran];
        };
        return Promise.all(scripts.map(attempt));
      },
      { approval: STOP, scripts },
    );
    assert.deepEqual(
      seen,
      scripts.map(() => [[], "ok", ["cancel", "get 2", "get 3"]]),
    );
  });

  test("afterHeld stop: it holds in every pass, and the clock and random values still replay", async () => {
    const { value, ran, shown } = await page.run(async (approval) => {
      const { functions, ran } = shop();
      const shown = [];
      const onApproval = (pending) => (shown.push(...pending.map(({ input }) => input)), { all: "approve" });
      const code = `const sent = [];
        for (const id of [1, 2, 3]) {
          sent.push([await sdk.get(id), Date.now(), Math.random(), crypto.randomUUID()]);
          await sdk.cancel(sent.at(-1));
        }
        return sent`;
      return { value: await valueOfRun(code, { functions, approval: { ...approval, onApproval } }), ran, shown };
    }, STOP);
    assert.deepEqual(value, shown);
    assert.deepEqual(
      ran,
      shown.flatMap((input) => [`get ${input[0]}`, `cancel ${JSON.stringify(input)}`]),
    );
  });

  test("afterHeld stop: a saved run keeps it", async () => {
    const seen = await page.run(
      async ({ approval, fixture }) => {
        const code = "for (const id of [1, 2]) { await sdk.cancel(id); await sdk.get(id) }";
        const attempt = async (saved, approval) => {
          const { functions, ran } = shop();
          const restored = await restoreRun(sandbox, saved, { functions, approval });
          return [(await restored.resume({ all: "approve" })).status, ran];
        };
        const save = async () => saveRun(await shop().collect(code, { approval }));
        return [await attempt(await save()), await attempt(await save(), { mode: "collect" }), await attempt(fixture)];
      },
      { approval: STOP, fixture },
    );
    assert.deepEqual(
      seen,
      Array.from({ length: 3 }, () => ["pending", ["cancel 1", "get 1"]]),
    );
  });

  test("afterHeld is refused with another value, or in another mode", async () => {
    const messages = await page.run(() => {
      const bad = [{ mode: "collect", afterHeld: true }, { afterHeld: "stop" }];
      return Promise.all(bad.map(async (approval) => (await run("", { approval })).error.message));
    });
    assert.deepEqual(messages, [
      'approval.afterHeld must be "continue" or "stop".',
      'approval.afterHeld needs approval.mode "collect".',
    ]);
  });
}
