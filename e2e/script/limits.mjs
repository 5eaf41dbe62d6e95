import assert from "node:assert/strict";
import { test } from "node:test";

export function declareLimits(page) {
  test("a busy loop is stopped, cannot catch that, and leaves the page responsive", async () => {
    const { limits, beats, next } = await page.run(async () => {
      let beats = 0;
      let beating;
      const limits = [];
      for (const loop of ["for (;;);", "for (;;) await 0;", "for (;;) console.log('spin');"]) {
        const code = `console.log("go"); try { ${loop} } finally { return "caught" }`;
        const onLog = () => (beating ??= setInterval(() => beats++, 10));
        const attempt = (pace) => unhurried(1000, () => run(code, { caps: { busyMs: 300 * pace }, onLog }));
        // A script that was stopped before it reached its loop would show nothing.
        const { limit, logs } = await atSomePace(attempt, ({ logs }) => logs.length > 0);
        limits.push(logs.length > 0 && limit);
      }
      clearInterval(beating);
      return { limits, beats, next: await valueOfRun("return 'works'") };
    });
    assert.deepEqual(limits, ["busy", "busy", "busy"]);
    assert.ok(beats > 3, `the page's timer ran ${beats} times`);
    assert.equal(next, "works");
  });

  test("a long sleep is not a busy loop, and neither is a stall of the host's page", async () => {
    const value = await page.run(() => {
      const attempt = (pace) => {
        const stall = () => {
          for (const end = performance.now() + 1100 * pace; performance.now() < end;);
        };
        const code = `await sdk.stall(); await new Promise((done) => setTimeout(done, ${1100 * pace})); return 'woke'`;
        return valueOfRun(code, { functions: { stall }, caps: { busyMs: 1000 * pace } });
      };
      return atSomePace(attempt, (value) => value === "woke");
    });
    assert.equal(value, "woke");
  });

  test("timeoutMs ends a script that waits, and its handlers hear of it", async () => {
    const { result, aborted } = await page.run(async () => {
      let signal;
      const functions = { hang: (_, context) => new Promise(() => (signal = context.signal)) };
      let result;
      // The run has to last until the call arrives, however loaded the machine is.
      for (let timeoutMs = 200; !signal; timeoutMs *= 2) {
        const code = "try { await sdk.hang() } catch { return 'caught' }";
        result = await unhurried(1000, () => run(code, { functions, caps: { timeoutMs } }));
      }
      return { result, aborted: signal.aborted };
    });
    assert.deepEqual(
      [result.status, result.limit, result.error.name, aborted],
      ["limit", "timeout", "SandboxLimit", true],
    );
    assert.deepEqual([result.calls[0].ok, result.calls[0].error.name], [false, "AbortError"]);
  });

  test("maxOps lets exactly that many calls run", async () => {
    const seen = await page.run(async () => {
      const seen = [];
      for (const code of [
        "for (;;) try { await sdk.go() } catch {}",
        "for (;;) sdk.go()",
        "await sdk.go(); await sdk.go(); await sdk.go()",
      ]) {
        let ran = 0;
        const { status, limit, stats } = await run(code, { functions: { go: () => ran++ }, caps: { maxOps: 3 } });
        seen.push([limit ?? status, ran, stats.opsUsed]);
      }
      return seen;
    });
    assert.deepEqual(seen, [
      ["ops", 3, 3],
      ["ops", 3, 3],
      ["ok", 3, 3],
    ]);
  });

  test("bytes count in every form that they can take", async () => {
    const forms = [
      "'é'.repeat(600)",
      "new Blob([new Uint8Array(2000)])",
      "new File([], 'n'.repeat(2000))",
      "new Map([['k', new Set(['x'.repeat(2000)])]])",
      "new Uint8Array(new ArrayBuffer(2000), 0, 1)",
      "Array(2000)",
      "Array(20).fill({ text: 'x'.repeat(100) })",
      "new Error('x', { cause: 'y'.repeat(2000) })",
      "2n ** 16000n",
    ];
    const { inputs, others, ran } = await page.run(async (forms) => {
      let ran = 0;
      const functions = { take: () => ran++, give: () => new Blob([new Uint8Array(1001)]) };
      const limitOf = async (code) => {
        const caps = { maxInputBytes: 1000, maxOutputBytes: 1000 };
        const { limit, status } = await run(`try { ${code} } catch {}`, { functions, caps });
        return limit ?? status;
      };
      const inputs = await Promise.all(forms.map((form) => limitOf(`await sdk.take(${form})`)));
      const others = ["await sdk.give()", "return 'x'.repeat(1001)", "return 'x'.repeat(1000)"];
      return { inputs, others: await Promise.all(others.map(limitOf)), ran };
    }, forms);
    assert.deepEqual(
      inputs,
      forms.map(() => "input"),
    );
    assert.deepEqual(others, ["output", "output", "ok"]);
    assert.equal(ran, 0);
  });

  test("logs beyond their caps are counted", async () => {
    const [lines, chars] = await page.run(async () => {
      const code = "for (let i = 0; i < 5000; i++) console.log('0123456789')";
      return [await run(code), await run(code, { caps: { maxLogChars: 25 } })];
    });
    assert.deepEqual([lines.status, lines.logs.length, lines.stats.logsDropped], ["ok", 200, 4800]);
    assert.deepEqual([chars.logs.map(({ text }) => text.length), chars.stats.logsDropped], [[10, 10, 5], 4997]);
  });

  test("a lost frame is a crash, and the next run opens another", async () => {
    const seen = await page.run(async () => {
      const remove = () => document.querySelector("iframe").remove();
      const crashed = await run("await sdk.remove(); await new Promise(() => {})", { functions: { remove } });
      const next = await valueOfRun("return 1");
      remove();
      return [crashed.limit, next, await valueOfRun("return 2"), document.querySelectorAll("iframe").length];
    });
    assert.deepEqual(seen, ["crash", 1, 2, 1]);
  });

  test("abort settles a running run and a queued one, and spares the rest", async () => {
    const seen = await page.run(async () => {
      const [first, second] = [new AbortController(), new AbortController()];
      const called = deferred();
      const functions = { hang: (_, { signal }) => new Promise(() => called.resolve({ signal })) };
      const running = run("await sdk.hang()", { functions, signal: first.signal });
      const queued = run("return 'queued'", { signal: second.signal });
      const last = valueOfRun("return 'last'");
      const { signal } = await called;
      second.abort();
      const seen = [(await queued).status, signal.aborted];
      first.abort();
      seen.push((await running).status, signal.aborted, await last);
      return [...seen, (await run("return 1", { signal: first.signal })).status];
    });
    assert.deepEqual(seen, ["aborted", false, "aborted", true, "last", "aborted"]);
  });

  test("dispose settles what is booting, running, queued or waiting for a person", async () => {
    const seen = await page.run(async () => {
      const booting = createSandbox();
      const early = booting.run({ code: "" });
      await sleep(0);
      booting.dispose();

      const doomed = createSandbox(PATIENT_SCRIPTS);
      let ran = 0;
      const functions = { pay: { call: () => ran++, approval: true } };
      const asked = deferred();
      const go = (mode, onApproval) =>
        doomed.run({ code: "await sdk.pay()", functions, approval: { mode, onApproval } });
      const pending = await go("collect");
      const runs = [
        early,
        go("collect", () => new Promise(() => {})),
        go("pause", (_, { signal }) => new Promise((answer) => asked.resolve({ signal, answer }))),
        doomed.run({ code: "" }),
      ];
      const { signal, answer } = await asked;
      doomed.dispose();
      answer("approve");
      const results = await Promise.all([...runs, pending.resume({ all: "approve" })]);
      return [results.map(({ status }) => status), signal.aborted, ran, document.querySelectorAll("iframe").length];
    });
    assert.deepEqual(seen, [Array(5).fill("aborted"), true, 0, 1]);
  });
}
