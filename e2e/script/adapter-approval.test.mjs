// No adapter lets a marked call run unasked, in the real SDKs' own loops.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { openSdkPage } from "./sdks/page.mjs";

let page;
before(async () => (page = await openSdkPage()));
after(() => page?.close());

for (const version of [6, 7]) {
  describe(`a chat of AI SDK ${version}`, () => {
    /** The model calls `cancel`, and the person gives `approved` as the answer, if anyone asks. */
    const converse = (options) =>
      page.run(
        async ({ version, approved, mark, onServer }) => {
          const { createChat, mockModel, z } = await import(`/ai${version}.js`);
          const marks = { yes: true, none: undefined, some: async ({ id }) => id > 1, no: () => false };
          const events = [];
          const inputSchema = z.object({ id: z.number() });
          const execute = ({ id }) => (events.push(`ran ${id}`), "cancelled");
          const client = clientTools({ cancel: { inputSchema, execute, needsApproval: marks[mark] } });
          let isAsked = false;
          const chat = createChat({
            ...client,
            model: mockModel([{ toolName: "cancel", input: { id: 2 } }]),
            tools: { cancel: { inputSchema, needsApproval: onServer ? undefined : marks[mark] || true } },
            server: onServer,
            onMessages(messages) {
              // A UI framework may well hand over the same messages twice.
              client.onMessages(messages);
              client.onMessages(messages);
              const question = messages.at(-1).parts.find(({ state }) => state === "approval-requested");
              if (!question || isAsked) return;
              isAsked = true;
              void sleep(50).then(() => {
                events.push("answered");
                chat.addToolApprovalResponse({ id: question.approval.id, approved });
              });
            },
          });
          client.attach(chat);
          await chat.sendMessage({ text: "Cancel it." });
          return [await chat.finished, ...events];
        },
        { version, ...options },
      );

    test("a tool with needsApproval runs once, after a yes, and never after a no", async () => {
      for (const mark of ["yes", "some"]) {
        assert.deepEqual(await converse({ mark, approved: true }), ['"cancelled"', "answered", "ran 2"]);
        const [text, ...events] = await converse({ mark, approved: false });
        assert.match(text, /denied/);
        assert.deepEqual(events, ["answered"]);
      }
      assert.deepEqual(await converse({ mark: "no" }), ['"cancelled"', "ran 2"]);
    });

    test("a question of the server's that comes with the call holds an unmarked tool too", async () => {
      assert.deepEqual(await converse({ mark: "none", approved: true }), ['"cancelled"', "answered", "ran 2"]);
    });

    if (version === 7) {
      test("the call's toolApproval may ask, deny or approve", async () => {
        const attempt = (cancel) => converse({ mark: "yes", approved: true, onServer: { toolApproval: { cancel } } });
        assert.deepEqual(await attempt("user-approval"), ['"cancelled"', "answered", "ran 2"]);
        assert.deepEqual(await attempt("approved"), ['"cancelled"', "ran 2"]);
      });
    }
  });
}

test("clientTools runs nothing for a rule that throws, an old answer, or a handle that cannot wait", async () => {
  const seen = await page.run(async () => {
    const ran = [];
    const execute = (input) => ran.push(input);
    const client = clientTools({
      broken: { execute, needsApproval: () => Promise.reject(new Error("no rule")) },
      pay: { execute, needsApproval: "always" },
    });
    const message = (toolCallId, state, approved) => ({
      parts: [{ type: "tool-pay", toolCallId, state, input: toolCallId, approval: { id: toolCallId, approved } }],
    });
    const outcomes = [
      await client.handle({ toolName: "broken", toolCallId: "a" }),
      await client.handle({ toolName: "pay", toolCallId: "b" }),
      await { ...runCodeTool({ sandbox }), needsApproval: true }.handle({ input: { code: "" } }).catch(String),
    ];
    // As after a reload: one question was answered on the page before, and one is still open.
    client.onMessages([message("old", "approval-responded", true)]);
    client.onMessages([message("open", "approval-requested")]);
    client.onMessages([message("open", "approval-responded", true), { parts: [] }]);
    while (!ran.length) await sleep(1);
    return { outcomes, ran };
  });
  assert.deepEqual(seen.outcomes.slice(0, 2), [
    { handled: true, error: "no rule" },
    { handled: true, awaitsApproval: true },
  ]);
  assert.match(seen.outcomes[2], /handle cannot wait/);
  assert.deepEqual(seen.ran, ["open"]);
});

test("codemode's executor holds a call under any spelling of its name, and no other call", async () => {
  const seen = await page.run(async () => {
    const fns = { list: async () => "ran", "cancel-order": async () => "ran", delete: async () => "ran" };
    const attempt = async (needsApproval, name) => {
      const calls = ["list", "cancel_order", "delete_"].map((key) => `${name ?? "codemode"}.${key}()`);
      const code = `Promise.all([${calls}].map((call) => call.catch((error) => error.name)))`;
      const { result } = await asExecutor(sandbox, { needsApproval }).execute(code, name ? [{ name, fns }] : fns);
      return result.map((each) => (each === "ApprovalRejected" ? "held" : each)).join();
    };
    return [
      await attempt((name) => name === "codemode.cancel_order"),
      await attempt((name) => name === "cancel-order"),
      await attempt(async (name) => name.startsWith("cancel_"), "codemode"),
      await attempt((name) => name === "shop.cancel-order", "shop"),
      await attempt((name) => name === "shop.delete", "shop"),
      await attempt((name) => name !== "codemode.list"),
      await attempt((name) => name.startsWith("shop.") && name !== "shop.delete_", "shop"),
      await attempt((name) => ({ "cancel-order": { writes: 1 } })[name].writes),
      await attempt((name, input) => name === "cancel-order" && input.order.total > 5),
    ];
  });
  assert.deepEqual(seen, [
    ...Array(4).fill("ran,held,ran"),
    "ran,ran,held",
    "ran,held,held",
    "held,held,ran",
    "TypeError,held,TypeError",
    "ran,TypeError,ran",
  ]);
});

test("TanStack's driver holds a skill's binding that is marked, under each of its names", async () => {
  const { result, ran, asked } = await page.run(async () => {
    const { createCodeMode, toolDefinition } = await import("/tanstack.js");
    const [ran, asked] = [[], []];
    const binding = (name, needsApproval) => ({ name, needsApproval, execute: (id) => ran.push(`${name} ${id}`) });
    const driver = asIsolateDriver(sandbox, {
      prefix: "host_",
      tools: [{ name: "refund", needsApproval: true }],
      needsApproval: (name) => name === "wipe",
      approval: { mode: "pause", onApproval: ({ fn, input }) => (asked.push(fn), input === 1 ? "approve" : "reject") },
    });
    const { tool } = createCodeMode({
      driver,
      tools: [toolDefinition({ name: "wipe", description: "" }).server(() => ran.push("wipe"))],
      getSkillBindings: async () => ({
        external_cancel: binding("cancel", true),
        skill_pay: binding("pay", async (id) => id > 5),
        refund: binding("refund"),
      }),
    });
    const typescriptCode = `const calls = [[external_cancel, 1], [host_cancel, 2], [skill_pay, 3], [skill_pay, 9],
        [refund, 2], [external_wipe, {}]];
      for (const [call, input] of calls) await call(input).catch(() => {});`;
    return { result: await tool.execute({ typescriptCode }), ran, asked };
  });
  assert.equal(result.success, true);
  assert.deepEqual(ran, ["cancel 1", "pay 3"]);
  assert.deepEqual(asked, ["external_cancel", "host_cancel", "skill_pay", "refund", "external_wipe"]);
});

test("through every adapter, a script that only declares main runs, and afterHeld stops it", async () => {
  const seen = await page.run(async () => {
    const { createBrowserCodeTool } = await import("/codemode.js");
    const { createCodeMode, toolDefinition } = await import("/tanstack.js");
    const attempt = async (start, root, all) => {
      const ran = [];
      const [cancel, create] = ["cancel", "create"].map((name) => async () => (ran.push(name), 6));
      const code = `async function twice(n) { return 2 * n }
        async function main() { await ${root}cancel({}); return twice(await ${root}create({})) }`;
      const approval = { mode: "collect", afterHeld: "stop", onApproval: () => ({ all }) };
      const { result } = await start(code, { cancel, create }, approval).catch(() => ({}));
      return [result ?? "failed", ...ran];
    };
    const needsApproval = (name) => name === "cancel";
    const inputSchema = { type: "object" };
    const ways = [
      [
        (code, { cancel, create }, approval) => {
          const functions = { cancel: { call: cancel, approval: true }, create };
          return runCodeTool({ sandbox, functions, approval }).execute({ code });
        },
        "sdk.",
      ],
      [(code, fns, approval) => asExecutor(sandbox, { approval, needsApproval }).execute(code, fns), "codemode."],
      [
        (code, fns, approval) => {
          const tools = Object.entries(fns).map(([name, execute]) => [name, { inputSchema, execute }]);
          const executor = asExecutor(sandbox, { approval, needsApproval });
          return createBrowserCodeTool({ tools: Object.fromEntries(tools), executor }).execute({ code });
        },
        "codemode.",
      ],
      [
        (typescriptCode, fns, approval) => {
          const tools = Object.entries(fns).map(([name, run]) => toolDefinition({ name, description: "" }).server(run));
          const driver = asIsolateDriver(sandbox, { approval, needsApproval });
          return createCodeMode({ tools, driver }).tool.execute({ typescriptCode });
        },
        "external_",
      ],
    ];
    const seen = [];
    for (const way of ways) seen.push([await attempt(...way, "approve"), await attempt(...way, "reject")]);
    return seen;
  });
  assert.deepEqual(
    seen,
    Array.from({ length: 4 }, () => [[12, "cancel", "create"], ["failed"]]),
  );
});
