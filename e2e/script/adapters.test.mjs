// Each adapter runs inside the real SDK's own loop, with a mock model, against a sandbox in a real browser.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { openSdkPage } from "./sdks/page.mjs";

let page;
before(async () => (page = await openSdkPage()));
after(() => page?.close());

for (const version of [6, 7]) {
  describe(`AI SDK ${version}`, () => {
    const path = `/ai${version}.js`;

    test("a model reads the declarations, hears of its error, and gets its result", async () => {
      const { text, first, declared, ran } = await page.run(async (path) => {
        const { generateText, jsonSchema, mockModel, stopWhen, tool, z } = await import(path);
        const ran = [];
        const functions = fromTools(
          {
            list: tool({
              description: "Open orders",
              inputSchema: z.object({}),
              execute: async function* () {
                yield [];
                yield [1, 2, 3];
              },
            }),
            cancel: tool({
              inputSchema: z.object({ id: z.number() }),
              needsApproval: ({ id }) => id > 1,
              execute: ({ id }, { abortSignal }) => ran.push(`cancel ${id} ${abortSignal.aborted}`),
            }),
            "send-note": tool({
              inputSchema: jsonSchema(
                { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
                {
                  validate: (value) =>
                    value.text ? { success: true, value } : { success: false, error: new Error("no text") },
                },
              ),
              execute: ({ text }) => ran.push(text),
            }),
            ask: tool({ inputSchema: z.object({}) }),
          },
          { approval: ["send-note"] },
        );
        const onApproval = (pending) => ({
          approve: pending.filter(({ input }) => input.id !== 2).map(({ callId }) => callId),
        });
        const scripts = [
          "console.warn('trying');\nawait sdk['send-note']({})",
          `const done = new Map();
           for (const id of await sdk.list()) {
             done.set("order " + id, await sdk.cancel({ id }).then(() => 1n, (error) => error.name));
           }
           await sdk["send-note"]({ text: "note" });
           return done`,
        ];
        const model = mockModel(scripts.map((code) => ({ toolName: "runCode", input: { code } })));
        const tools = { runCode: runCodeTool({ sandbox, functions, approval: { mode: "collect", onApproval } }) };
        const { text, steps } = await generateText({ model, tools, stopWhen, prompt: "Cancel them." });
        return { text, first: steps[0].toolResults[0].output, declared: model.doGenerateCalls[0].tools[0], ran };
      }, path);
      assert.deepEqual(first, {
        ok: false,
        error: "InvalidInput: Invalid input for send-note. input: no text (line 2)",
        logs: ["[warn] trying"],
      });
      assert.deepEqual(JSON.parse(text), {
        ok: true,
        result: { "order 1": "1", "order 2": "ApprovalRejected", "order 3": "1" },
      });
      assert.deepEqual(ran, ["cancel 1 false", "cancel 3 false", "note"]);
      assert.deepEqual(declared.inputSchema.required, ["code"]);
      assert.match(
        declared.description,
        /cancel\(input: { id: number }\)[^]*Open orders[^]*"send-note"\(input: { text: string }\)/,
      );
      assert.doesNotMatch(declared.description, /ask\(/);
    });

    test("the SDK's abort signal ends the run", async () => {
      const status = await page.run(async (path) => {
        const { generateText, mockModel } = await import(path);
        const controller = new AbortController();
        const result = deferred();
        const tools = {
          runCode: runCodeTool({ sandbox, functions: { stop: () => controller.abort() }, onResult: result.resolve }),
        };
        const model = mockModel([{ toolName: "runCode", input: { code: "sdk.stop(); for (;;);" } }]);
        await generateText({ model, tools, prompt: "Go.", abortSignal: controller.signal }).catch(() => {});
        return (await result).status;
      }, path);
      assert.equal(status, "aborted");
    });

    test("a client takes plain functions and external tools, and keeps its replies until it has a chat", async () => {
      const { text, outputs, unknown } = await page.run(async (path) => {
        const { createChat, mockModel, z } = await import(path);
        const unknown = [];
        const client = clientTools(
          { locate: ({ city }, { toolName }) => `${toolName} ${city}`, pay: "external" },
          { onUnknown: ({ toolName }) => unknown.push(toolName) },
        );
        const names = ["locate", "pay", "other"];
        const chat = createChat({
          model: mockModel([{ toolName: "locate", input: { city: "Oslo" } }]),
          tools: { locate: { inputSchema: z.object({ city: z.string() }) } },
          onToolCall: client.onToolCall,
        });
        await chat.sendMessage({ text: "Go." });
        client.attach(chat);
        const text = await chat.finished;
        const call = (toolName) => client.handle({ toolName, toolCallId: toolName, input: { city: "Rome" } });
        return { text, outputs: await Promise.all(names.map(call)), unknown };
      }, path);
      assert.equal(text, '"locate Oslo"');
      assert.deepEqual(outputs, [{ handled: true, output: "locate Rome" }, { handled: false }, { handled: false }]);
      assert.deepEqual(unknown, ["other"]);
    });

    test("runCodeTool takes a name, a field, an output and a signal; fromTools a namespace and modelOutput", async () => {
      const seen = await page.run(async (path) => {
        const { generateText, mockModel, stopWhen } = await import(path);
        const user = {
          execute: () => ({ name: "Ada", token: "secret" }),
          toModelOutput: ({ output }) => ({ type: "json", value: { name: output.name } }),
        };
        const functions = { ...fromTools({ user }), ...fromTools({ user }, { namespace: "app", modelOutput: true }) };
        const controller = new AbortController();
        const output = ({ status, value }) => value ?? status;
        const js = runCodeTool({ sandbox, functions, name: "js", codeKey: "js", output, signal: controller.signal });
        const model = mockModel([{ toolName: "js", input: { js: "return sdk.app.user()" } }]);
        const { text } = await generateText({ model, tools: { js }, stopWhen, prompt: "Go." });
        const seen = [js.name, runCodeTool({ sandbox }).name, JSON.parse(text), await js.handle({ input: null })];
        seen.push(await js.handle({ input: { js: "return sdk.user()" } }));
        controller.abort();
        return [...seen, await js.handle({ input: { js: "return 1" } })];
      }, path);
      assert.deepEqual(seen, ["js", "runCode", { name: "Ada" }, "error", { name: "Ada", token: "secret" }, "aborted"]);
    });

    test("a chat's server declares the tools, and its browser answers them", async () => {
      const { text, parts } = await page.run(async (path) => {
        const { createChat, mockModel, tool, z } = await import(path);
        const functions = { double: (number) => number * 2 };
        const broken = tool({ inputSchema: z.object({}), execute: () => Promise.reject(new Error("out of order")) });
        const client = clientTools(
          { runCode: runCodeTool({ sandbox, functions }), broken },
          { addToolOutput: (reply) => chat.addToolOutput(reply) },
        );
        const chat = createChat({
          model: mockModel([
            { toolName: "broken", input: {} },
            { toolName: "runCode", input: { code: "return sdk.double(21)" } },
          ]),
          tools: { runCode: runCodeTool({ functions }), broken: { inputSchema: broken.inputSchema } },
          onToolCall: client.onToolCall,
        });
        await chat.sendMessage({ text: "Go." });
        return { text: await chat.finished, parts: chat.messages.flatMap(({ parts }) => parts) };
      }, path);
      assert.deepEqual(JSON.parse(text), { ok: true, result: 42 });
      const { state, errorText } = parts.find(({ type }) => type === "tool-broken");
      assert.deepEqual([state, errorText], ["output-error", "out of order"]);
    });
  });
}

describe("codemode", () => {
  test("its AI SDK tool runs in the SDK's loop, with providers, sanitised names and approval", async () => {
    const { text, ran } = await page.run(async () => {
      const { createCodeTool, generateText, mockModel, stopWhen, tool, z } = await import("/codemode.js");
      const ran = [];
      const noting = (name) =>
        tool({ inputSchema: z.object({ id: z.number() }), execute: async ({ id }) => ran.push(`${name} ${id}`) });
      const executor = asExecutor(sandbox, {
        needsApproval: (name, { id }) => name === "shop.delete_" && id > 1,
        approval: { mode: "pause", onApproval: ({ input: [{ id }] }) => (id === 2 ? "reject" : "approve") },
      });
      const providers = [
        { tools: { "get-order.v2": noting("get"), "3d view!": noting("view") } },
        { name: "shop", tools: { delete: noting("delete") } },
      ];
      const code = `async () => {
        await codemode.get_order_v2({ id: 1 });
        await codemode._3d_view({ id: 1 });
        console.error("deleting");
        return (await Promise.allSettled([1, 2, 3].map((id) => shop.delete_({ id })))).map(({ status }) => status);
      }; // done`;
      const tools = { codemode: createCodeTool({ tools: providers, executor }) };
      const model = mockModel([{ toolName: "codemode", input: { code } }]);
      return { text: (await generateText({ model, tools, stopWhen, prompt: "Go." })).text, ran };
    });
    assert.deepEqual(JSON.parse(text), { result: ["fulfilled", "rejected", "fulfilled"], logs: ["[error] deleting"] });
    assert.deepEqual(ran, ["get 1", "view 1", "delete 1", "delete 3"]);
  });

  test("its browser tool gets results, and throws on errors and limits", async () => {
    const seen = await page.run(async () => {
      const { createBrowserCodeTool } = await import("/codemode.js");
      const tools = { "add-up": { inputSchema: { type: "object" }, execute: async ({ a, b }) => a + b } };
      const { execute } = createBrowserCodeTool({ tools, executor: asExecutor(sandbox, { caps: { maxOps: 1 } }) });
      const scripts = [
        "await codemode.add_up({ a: 1, b: 2 })",
        "throw new Error('no')",
        "throw new Error()",
        "for (;;) await codemode.add_up({})",
      ];
      return Promise.all(scripts.map((code) => execute({ code }).catch((error) => error.message)));
    });
    assert.deepEqual(seen, [
      { result: 3 },
      "Code execution failed: no",
      "Code execution failed: Error: ",
      "Code execution failed: SandboxLimit: More than 1 calls (maxOps).",
    ]);
  });

  test("the executor takes a script in every form that codemode's own do", async () => {
    const scripts = [
      "async () => codemode.one()",
      "(async (one = codemode.one()) => one);",
      "async function () { return codemode.one() }",
      "async function solve() { return help() }\nfunction help() { return codemode.one() }\nfunction spare() {}",
      "async () => help()\nconst help = () => codemode.one()",
      "async () => { return codemode[names.first]() }\nconst names = { first: 'one' }",
      "return await codemode.one()",
      "const one = await codemode.one();\n({ one }).one // the result",
      "```js\nasync () => codemode.one()\n```",
      "export default async function () { return codemode.one() }",
      "export default await codemode.one();",
    ];
    const seen = await page.run(async (scripts) => {
      const fns = { one: async () => 1 };
      const controller = new AbortController();
      const rooted = asExecutor(sandbox, { root: "api", signal: controller.signal });
      const outcomes = await Promise.all([
        ...scripts.map((code) => asExecutor(sandbox).execute(code, fns)),
        ...scripts.map((code) =>
          asExecutor(sandbox).execute(code, [{ name: "codemode", fns, prelude: "const a = 1" }]),
        ),
        rooted.execute("api.one()", fns),
        rooted.execute("api.shop.one()", [{ name: "shop", fns }]),
        run("return 1").then(toExecuteResult),
      ]);
      controller.abort();
      outcomes.push(await rooted.execute("1", fns));
      return outcomes.map(({ result, error }) => error ?? result);
    }, scripts);
    assert.deepEqual(seen, [...Array(scripts.length * 2 + 3).fill(1), "AbortError: The run was aborted."]);
  });

  test("the executor takes a flat record, preludes and connectors, and reports collisions", async () => {
    const seen = await page.run(async () => {
      const { execute } = asExecutor(sandbox, { needsApproval: (name) => name === "crm.erase" });
      const fns = { join: async (...parts) => parts.join("+"), step: async () => "host" };
      const callTool = async (method, input) =>
        method === "fail" ? { __codemode_control__: "error", message: "down" } : [method, input];
      const outcomes = await Promise.all([
        execute("() => codemode.join(1, 2)", fns),
        execute("() => [a.step(() => 5), b.own]", [
          { name: "a", fns, prelude: "a.step = (work) => work()" },
          { name: "b", fns: {}, prelude: "b.own = 6" },
        ]),
        execute(
          "() => Promise.all([crm.find({ id: 1 }), crm.fail().catch(String), crm.erase().catch((e) => e.name)])",
          [],
          {
            connectors: [{ name: "crm", binding: { callTool } }],
          },
        ),
        execute("() => 1", { "a-b": fns.join, "a.b": fns.join }),
        execute("() => 1", [
          { name: "a", fns },
          { name: "a", fns },
        ]),
        execute("() => 1", [{ name: "a b", fns }]),
      ]);
      return outcomes.map(({ result, error }) => error ?? result);
    });
    assert.deepEqual(seen, [
      "1+2",
      [5, 6],
      [["find", { id: 1 }], "Error: down", "ApprovalRejected"],
      'The tools "a-b" and "a.b" would both be codemode.a_b.',
      'Two providers or connectors are named "a".',
      'The name "a b" is not a JavaScript identifier.',
    ]);
  });
});

describe("TanStack AI", () => {
  test("code mode runs in chat(), and a tool's needsApproval holds", async () => {
    const { answer, ran, asked } = await page.run(async () => {
      const { chat, createCodeMode, mockAdapter, toolDefinition, z } = await import("/tanstack.js");
      const [ran, asked] = [[], []];
      const define = (name, more) =>
        toolDefinition({ name, description: name, inputSchema: z.object({ id: z.number() }), ...more }).server(
          ({ id }) => {
            ran.push(`${name} ${id}`);
            return id;
          },
        );
      const tools = [define("get"), define("cancel", { needsApproval: true })];
      const onApproval = ({ fn, input }) => (asked.push(`${fn} ${input.id}`), input.id === 1 ? "approve" : "reject");
      const driver = asIsolateDriver(sandbox, {
        tools,
        needsApproval: (_name, { id }) => id === 9,
        approval: { mode: "pause", onApproval },
      });
      const adapter = mockAdapter(`const attempt = (call: Promise<number>) => call.catch((error: Error) => error.name);
        console.log("plain"); console.warn("careful");
        return [await external_get({ id: 5 }), await attempt(external_get({ id: 9 })),
          await attempt(external_cancel({ id: 1 })), await attempt(external_cancel({ id: 2 }))];`);
      let answer = "";
      const messages = [{ role: "user", content: "Go." }];
      for await (const chunk of chat({ adapter, messages, tools: [createCodeMode({ driver, tools }).tool] })) {
        if (chunk.type === "TEXT_MESSAGE_CONTENT") answer += chunk.delta;
      }
      return { answer, ran, asked };
    });
    assert.deepEqual(JSON.parse(answer), {
      success: true,
      result: [5, "ApprovalRejected", 1, "ApprovalRejected"],
      logs: ["plain", "WARN: careful"],
    });
    assert.deepEqual(ran, ["get 5", "cancel 1"]);
    assert.deepEqual(asked, ["external_get 9", "external_cancel 1", "external_cancel 2"]);
  });

  test("its timeout applies, and disposing of a context aborts only that context", async () => {
    const seen = await page.run(async () => {
      const { createCodeMode, toolDefinition } = await import("/tanstack.js");
      const driver = asIsolateDriver(sandbox);
      const tools = [toolDefinition({ name: "none", description: "" }).server(() => 0)];
      const { tool } = createCodeMode({ driver, tools, timeout: 50 });
      const late = await unhurried(1000, () => tool.execute({ typescriptCode: "await new Promise(() => {})" }));
      const context = await driver.createContext({ bindings: { stop: { execute: () => context.dispose() } } });
      return [late.error, (await context.execute("await stop(); for (;;);")).error.name, await valueOfRun("return 1")];
    });
    assert.deepEqual(seen, [
      { name: "SandboxLimit", message: "The script ran for over 50 ms (timeoutMs)." },
      "AbortError",
      1,
    ]);
  });
});
