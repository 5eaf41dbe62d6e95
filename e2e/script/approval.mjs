import assert from "node:assert/strict";
import { test } from "node:test";
import { atSomePace } from "../harness/clocks.js";
import { declareAfterHeld } from "./after-held.mjs";
import { inEachEngine } from "./page.mjs";
import { declareSaving } from "./saving.mjs";

/** Gives the page `shop()`: functions, and a list of what they have done. */
function defineShop() {
  window.shop = (more) => {
    const ran = [];
    const note = (name, answer) => (input) => (
      ran.push(`${name} ${JSON.stringify(input) ?? ""}`.trim()),
      answer(input)
    );
    const functions = {
      list: note("list", () => [1, 2, 3]),
      get: note("get", (id) => id),
      cancel: { call: note("cancel", (id) => ({ cancelled: id })), approval: true },
      ...more,
    };
    return {
      ran,
      functions,
      collect: (code, options) => run(code, { functions, approval: { mode: "collect" }, ...options }),
    };
  };
  window.CANCEL_ALL = `const done = [];
    for (const id of await sdk.list()) {
      try { await sdk.cancel(id); done.push(id) } catch (error) { done.push(error.name) }
    }
    return done;`;
}

inEachEngine("approval", (context) => {
  const page = { run: async (fn, arg) => (await context.run(defineShop), context.run(fn, arg)) };

  test("deny is the default, and runs nothing", async () => {
    const { result, ran } = await page.run(async () => {
      const { functions, ran } = shop();
      return { result: await run(CANCEL_ALL, { functions }), ran };
    });
    assert.deepEqual(result.value, Array(3).fill("ApprovalRejected"));
    assert.deepEqual(ran, ["list"]);
    assert.deepEqual(result.calls.map(({ ok, decision }) => [ok, decision]).at(-1), [false, "reject"]);
  });

  test("pause asks about each call, off the clock, and runs what was shown", async () => {
    const attempt = async (pace) => {
      const { functions, ran } = shop();
      const asked = [];
      const onApproval = async (request) => {
        asked.push(structuredClone(request));
        if (request.seq === 1) await sleep(1600 * pace);
        request.input.id = "changed by the host";
        return ["approve", "reject", "yes"][request.seq - 1];
      };
      const code = `await sdk.list();
        return Promise.all([1, 2, 3].map((id) => {
          const input = { id };
          const call = sdk.cancel(input).catch((error) => error.name);
          input.id = "changed by the script";
          return call;
        }));`;
      const caps = { timeoutMs: 1500 * pace };
      const result = await run(code, { functions, approval: { mode: "pause", onApproval }, caps });
      return { result, ran, asked };
    };
    const { result, ran, asked } = await atSomePace(
      (pace) => page.run(attempt, pace),
      ({ result }) => result.status !== "limit",
    );
    assert.deepEqual(result.value, [{ cancelled: { id: 1 } }, "ApprovalRejected", "BadDecision"]);
    assert.deepEqual(ran, ["list", 'cancel {"id":1}']);
    const { runId } = result;
    assert.deepEqual(asked[0], { runId, callId: `${runId}:1`, seq: 1, fn: "cancel", input: { id: 1 } });
  });

  test("when a script ends, an approved call finishes and an open question is withdrawn", async () => {
    const seen = await page.run(async () => {
      const started = deferred();
      const { functions, ran } = shop({
        slow: { call: async () => (started.resolve(), await sleep(100), ran.push("slow")), approval: true },
        started: () => started,
      });
      let late;
      const onApproval = ({ fn }, { signal }) =>
        fn === "slow" ? "approve" : new Promise((answer) => (late = { answer, signal }));
      const code = "sdk.cancel(1); sdk.slow(); await sdk.started()";
      const { calls } = await run(code, { functions, approval: { mode: "pause", onApproval } });
      late.answer("approve");
      await run("");
      return [calls.map(({ fn, ok }) => [fn, ok]), late.signal.aborted, ran];
    });
    assert.deepEqual(seen, [
      [
        ["cancel", false],
        ["slow", true],
        ["started", true],
      ],
      true,
      ["slow"],
    ]);
  });

  test("collect shows three calls, and the two that are approved run once each", async () => {
    const seen = await page.run(async () => {
      const { collect, ran } = shop();
      const heard = [];
      const hooks = { onCall: ({ seq }) => heard.push(seq), onLog: ({ text }) => heard.push(text) };
      const first = await collect(`console.log("start"); ${CANCEL_ALL}`, hooks);
      const shown = first.pending.map(({ fn, input }) => [fn, input]);
      const before = [...ran];
      const [one, two, three] = first.pending.map(({ callId }) => callId);
      const bad = [
        undefined,
        {},
        { all: "yes" },
        { approve: ["other"] },
        { approve: [one], reject: [one] },
        { approve: one },
      ];
      const refusals = await Promise.all(bad.map(async (decisions) => (await first.resume(decisions)).error.name));
      const twice = await Promise.all([
        first.resume({ approve: [one, three], reject: [two] }),
        first.resume({ all: "approve" }),
      ]);
      await first.resume({ all: "approve" });
      return { shown, before, refusals, twice, ran, heard };
    });
    assert.deepEqual(seen.shown, [
      ["cancel", 1],
      ["cancel", 2],
      ["cancel", 3],
    ]);
    assert.deepEqual(seen.before, ["list"]);
    assert.deepEqual(seen.refusals, Array(6).fill("BadDecision"));
    assert.deepEqual(seen.ran, ["list", "cancel 1", "cancel 3"]);
    assert.deepEqual(seen.heard, ["start", 0, 1, 2, 3]);
    const [result, again] = seen.twice;
    assert.deepEqual(again, result);
    assert.deepEqual(result.value, [1, "ApprovalRejected", 3]);
    assert.deepEqual(
      result.calls.map(({ decision }) => decision),
      [undefined, "approve", "reject", "approve"],
    );
    assert.deepEqual([result.logs.length, result.stats.opsUsed], [1, 4]);
  });

  test("any look at a placeholder ends the pass, and cannot be caught", async () => {
    const looks = [
      "r.id",
      "`${r}`",
      "({ ...r })",
      "'id' in r",
      "console.log(r)",
      "await sdk.get({ r })",
      "r instanceof Map",
    ];
    const seen = await page.run((looks) => {
      const attempt = async (look) => {
        const { collect, ran } = shop();
        const { pending } = await collect(`const r = await sdk.cancel(1); try { ${look} } catch {} await sdk.get(2)`);
        return [pending.length, ran.length];
      };
      return Promise.all(looks.map(attempt));
    }, looks);
    assert.deepEqual(
      seen,
      looks.map(() => [1, 0]),
    );
  });

  test("with onApproval the library drives as many passes as it takes", async () => {
    const { value, rounds, ran } = await page.run(async () => {
      const { functions, ran } = shop();
      const rounds = [];
      const onApproval = (pending) => {
        rounds.push(pending.map(({ input }) => input.id));
        pending[0].input.id = "changed by the host";
        return { all: "approve" };
      };
      const code = `let id = 1;
        while (id < 4) id = (await sdk.cancel({ id: await sdk.get(id) })).cancelled.id + 1;
        return id`;
      return { value: await valueOfRun(code, { functions, approval: { mode: "collect", onApproval } }), rounds, ran };
    });
    assert.deepEqual([value, rounds], [4, [[1], [2], [3]]]);
    assert.deepEqual(
      ran,
      [1, 2, 3].flatMap((id) => [`get ${id}`, `cancel {"id":${id}}`]),
    );
  });

  test("replay repeats results, errors, races, the clock and random values", async () => {
    const { shown, value, calls, fresh } = await page.run(async () => {
      let calls = 0;
      const { collect } = shop({
        wait: async (ms) => (calls++, await sleep(ms), ms),
        fail: () => Promise.reject(new RangeError(`failure ${calls++}`)),
      });
      const code = `const seen = [];
        const interval = setInterval(() => seen.push("tick"), 15);
        await Promise.all([
          ...[90, 10, 50].map(async (ms) => seen.push(await sdk.wait(ms), Math.random(), Date.now())),
          new Promise((done) => setTimeout(done, 30)).then(() => seen.push("timer")),
          new Blob(["blob"]).text().then((text) => seen.push(text, Math.random())),
        ]);
        clearInterval(interval);
        let spins = 0;
        for (const end = Date.now() + 5; Date.now() < end; ) spins++;
        seen.push(spins, await sdk.fail().catch(String), new Date().toJSON(), Date(), new Date(0).getTime(),
          new Date() instanceof Date, crypto.randomUUID(), [...crypto.getRandomValues(new Uint32Array(2))]);
        await sdk.cancel({ seen, file: new File([seen.join()], "seen.txt") });
        return seen;`;
      const first = await collect(code);
      await sleep(20);
      const { value, error } = await first.resume({ all: "approve" });
      const result = { shown: first.pending[0].input.seen, value: value ?? error, calls };
      const random = "return [Math.random(), Math.random(), crypto.randomUUID()]";
      return { ...result, fresh: [(await collect(random)).value, (await collect(random)).value].flat() };
    });
    assert.deepEqual(value, shown);
    assert.equal(calls, 4);
    assert.ok(shown.includes("RangeError: failure 3") && shown.includes("tick"));
    assert.equal(new Set(fresh).size, 6);
    assert.ok(fresh[0] >= 0 && fresh[0] < 1);
  });

  test("a replay does not sleep again, but keeps the pauses between approved calls", async () => {
    const attempt = async (pace) => {
      const times = [];
      const { collect } = shop({ send: { call: () => times.push(performance.now()), approval: true } });
      const nap = (ms) => `await new Promise((done) => setTimeout(done, ${ms}));`;
      const first = await collect(`${nap(1000 * pace)} await sdk.send(1); ${nap(60)} await sdk.send(2);`);
      const second = await first.resume({ all: "approve" });
      return { share: (second.stats.ms - first.stats.ms) / (1000 * pace), gap: times[1] - times[0] };
    };
    const { share, gap } = await atSomePace(
      (pace) => page.run(attempt, pace),
      ({ share }) => share < 1,
    );
    assert.ok(share < 1, `the replay took ${share} times as long as the first sleep`);
    assert.ok(gap >= 55, `the calls were ${gap} ms apart`);
  });

  test("a call that differs from what was shown is a ReplayMismatch, and does not run", async () => {
    const seen = await page.run(() => {
      const attempt = async (code) => {
        const { collect, ran } = shop({ pay: { call: () => "paid", approval: true } });
        const first = await collect(code);
        const rejected = code.includes("catch") ? 1 : 0;
        const { error } = await first.resume({ approve: first.pending.slice(rejected).map(({ callId }) => callId) });
        return [error?.name, ran];
      };
      return Promise.all([
        attempt("await sdk.cancel(typeof (await sdk.pay()))"),
        attempt("await sdk.cancel(new Blob([(await sdk.pay()) === 'paid' ? 'a' : 'b']))"),
        attempt("if ((await sdk.pay()) === 'paid') await sdk.get(1); await sdk.cancel(1)"),
        attempt("let id = 1; try { await sdk.pay() } catch { id = 2 } await sdk.cancel(id)"),
      ]);
    });
    assert.deepEqual(
      seen,
      Array.from({ length: 4 }, () => ["ReplayMismatch", []]),
    );
  });

  test("after a rejection the script may make other unmarked calls, and the approved ones still run", async () => {
    const { status, ran } = await page.run(async () => {
      const { collect, ran } = shop();
      const first = await collect(`for (const id of [1, 2, 3]) {
        try { await sdk.cancel(id) } catch { await sdk.get("skipped " + id) }
      }`);
      return { status: (await first.resume({ approve: [first.pending[1].callId] })).status, ran };
    });
    assert.deepEqual([status, ran], ["ok", ['get "skipped 1"', "cancel 2", 'get "skipped 3"']]);
  });

  test("in random concurrent scripts, exactly the approved calls run, once each", async () => {
    const failures = await page.run(async (count) => {
      const failures = [];
      for (let seed = 1; seed <= count; seed++) {
        let state = seed * 7919;
        const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
        let steps = 0;
        const cancel = () =>
          `sdk.cancel({ step: ${steps++}, key: crypto.randomUUID(), at: Date.now(), dice: Math.random() })`;
        const kinds = [
          () => `await new Promise((done) => setTimeout(done, ${below(15)}));`,
          () => `await sdk.slow([${steps++}, ${below(15)}]);`,
          () => `await new Blob(["x"]).text();`,
          () => `try { await ${cancel()} } catch {}`,
          () => `try { await ${cancel()} } catch {}`,
          () => `try { (await ${cancel()}).cancelled } catch {}`,
        ];
        const task = () =>
          `(async () => { ${Array.from({ length: 3 }, () => kinds[below(kinds.length)]()).join("\n")} })()`;
        const { functions, ran } = shop({ slow: ([step, ms]) => (ran.push(`slow ${step}`), sleep(ms)) });
        const approved = [];
        const onApproval = (pending) => {
          const chosen = pending.filter(() => below(3));
          approved.push(...chosen.map(({ input }) => `cancel ${JSON.stringify(input)}`));
          return { approve: chosen.map(({ callId }) => callId) };
        };
        const code = `await Promise.all([${task()}, ${task()}, ${task()}])`;
        const { status, error, calls } = await run(code, { functions, approval: { mode: "collect", onApproval } });
        const cancelled = ran.filter((line) => line.startsWith("cancel"));
        const isRight =
          calls.length === steps && new Set(ran).size === ran.length && `${cancelled.sort()}` === `${approved.sort()}`;
        if (status !== "ok" || !isRight) failures.push({ seed, error, code });
      }
      return failures;
    }, 6);
    assert.deepEqual(failures, []);
  });

  test("a call in flight when the pass ends is recorded, not run again", async () => {
    const seen = await page.run(async () => {
      let count = 0;
      const { collect } = shop({ slow: async () => (await sleep(80), ++count) });
      const first = await collect("const slow = sdk.slow(); (await sdk.cancel(1)).cancelled; return slow");
      return [(await first.resume({ all: "approve" })).value, count];
    });
    assert.deepEqual(seen, [1, 1]);
  });

  test("a schema runs before approval, once, and its output is what is shown and run", async () => {
    const seen = await page.run(async () => {
      let checks = 0;
      const validate = async ({ amount }) => {
        await sleep(5);
        if (typeof amount !== "number") return { issues: [{ path: [{ key: "amount" }], message: "not a number" }] };
        return { value: { cents: amount * 100, check: ++checks } };
      };
      const paid = [];
      const input = { "~standard": { version: 1, vendor: "test", validate } };
      const { collect } = shop({
        pay: { input, approval: ({ cents }) => cents > 500, call: (what) => paid.push(what) },
      });
      const first = await collect(`await sdk.pay({ amount: 1 });
        const refusal = await sdk.pay({ amount: "9" }).catch(String);
        sdk.pay({ amount: 9 });
        return refusal`);
      return [first.pending.map(({ input }) => input), (await first.resume({ all: "approve" })).value, paid];
    });
    assert.deepEqual(seen, [
      [{ cents: 900, check: 2 }],
      "InvalidInput: Invalid input for pay. input.amount: not a number",
      [
        { cents: 100, check: 1 },
        { cents: 900, check: 2 },
      ],
    ]);
  });

  declareAfterHeld(page);
  declareSaving(page, context);
});
