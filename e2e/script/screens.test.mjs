// What scripts share with screens: the policy, the transformer, and the AI SDK's loop.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { engines, openPage } from "../harness/index.mjs";
import { prepare } from "./page.mjs";
import { bundled } from "./sdks/bundle.mjs";

let page;

before(async () => {
  page = await openPage(engines[0], {
    routes: { "/ai6.js": await bundled("ai.mjs", "ai6"), "/ai7.js": await bundled("ai.mjs", "ai7") },
  });
  await prepare(page);
  await page.run(async () => {
    const { mountSandbox } = await import("vivarium-oxc");
    Object.assign(window, await import("vivarium-oxc/ai"));
    window.profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
    /** Replaces the page's screen, which is its second frame. */
    window.mount = (options) => {
      window.shown?.destroy();
      const container = document.body.appendChild(document.createElement("div"));
      return (window.shown = mountSandbox(container, { ...PATIENT, ...options }));
    };
    /** Runs `body` on a screen, with `call(name, input)`, and resolves to what it returns. */
    window.onScreen = async (body, registry, options) => {
      const done = deferred();
      registry.grant({ name: "done", description: "" }, done.resolve);
      await mount({ registry, ...options }).render(`export default function mount(root, api) {
        (async (call) => { ${body} })(api.invoke).then((value) => api.invoke("done", value));
      }`);
      return done.finally(() => registry.revoke("done"));
    };
  });
});
after(() => page?.close());

const shows = (text) =>
  page.waitInFrame((text) => document.querySelector("#vivarium-root")?.textContent === text, text, 1);
const screenText = () => page.inFrame(() => document.querySelector("#vivarium-root").textContent, null, 1);

test("one registry gives a screen and a script the same decisions and the same audit trail", async () => {
  const { screen, script } = await page.run(async () => {
    const { z } = await import("/ai6.js");
    const { CapabilityRegistry } = await import("vivarium-oxc");
    const body = `const seen = [];
      for (const [name, input] of [["pay", { cents: "5" }], ["pay", { cents: 900 }], ["pay", { cents: 901 }],
        ["pay", {}], ["gone"], ["fail"], ["node"]]) {
        seen.push(await call(name, input).catch((error) => error.code ?? error.name));
      }
      return seen;`;
    const attempt = async (start) => {
      const [registry, paid, audit] = [new CapabilityRegistry(), [], []];
      const input = z.object({ cents: z.coerce.number() });
      registry.grant({ name: "pay", description: "", input, approval: ({ cents }) => cents > 500 }, ({ cents }) =>
        paid.push(cents),
      );
      registry.grant({ name: "gone", description: "", approval: true }, () => paid.push("gone"));
      registry.grant({ name: "fail", description: "" }, () => Promise.reject(new RangeError("no")));
      registry.grant({ name: "node", description: "" }, () => document.body);
      const onApproval = ({ fn, input }) => (
        registry.revoke(fn === "gone" && fn),
        input?.cents === 901 ? "reject" : "approve"
      );
      const onCall = ({ ms, ...record }) => record.fn !== "done" && audit.push({ ...record, timed: ms >= 0 });
      return { seen: await start(registry, { approval: { mode: "pause", onApproval }, onCall }), paid, audit };
    };
    return {
      screen: await attempt((registry, policy) => onScreen(body, registry, policy)),
      script: await attempt((functions, policy) =>
        valueOfRun(`const call = (name, input) => sdk[name](input); ${body}`, { functions, ...policy }),
      ),
    };
  });
  assert.deepEqual(screen.seen, [1, 2, -32000, -32602, -32601, -32603, -32603]);
  assert.deepEqual(script.seen, [
    1,
    2,
    "ApprovalRejected",
    "InvalidInput",
    "UnknownFunction",
    "RangeError",
    "CloneError",
  ]);
  assert.deepEqual(
    [screen.paid, script.paid],
    [
      [5, 900],
      [5, 900],
    ],
  );
  assert.deepEqual(screen.audit, script.audit);
  assert.deepEqual(screen.audit[1], {
    seq: 1,
    fn: "pay",
    input: { cents: 900 },
    ok: true,
    decision: "approve",
    timed: true,
  });
});

test("a screen denies marked calls by default, and meets the caps", async () => {
  const { seen, ran } = await page.run(async () => {
    const registry = new CapabilityRegistry();
    const ran = [];
    registry.grant({ name: "pay", description: "", approval: true }, () => ran.push("pay"));
    registry.grant({ name: "make", description: "" }, (size) => (ran.push(size), "x".repeat(size)));
    const body = `const why = ({ data }) => data.limit ?? data.name;
      const calls = [call("pay"), call("make", new Blob(["x".repeat(300)])), call("make", 300)];
      return Promise.all(calls.map((each) => each.catch(why)))`;
    const seen = await onScreen(body, registry, { caps: { maxInputBytes: 200, maxOutputBytes: 200 } });
    const refused = deferred();
    await mount({
      registry,
      caps: { maxOps: 2 },
      onCall: ({ error }) => error && refused.resolve(error.message),
    }).render(
      `export default async function mount(root, api) {
        for (const size of [1, 2, 3]) await api.invoke("make", size).catch(() => {});
      }`,
    );
    return { seen: [...seen, await refused], ran };
  });
  assert.deepEqual(seen, ["ApprovalRejected", "input", "output", "More than 2 calls (maxOps)."]);
  assert.deepEqual(ran, [300, 1, 2]);
});

test("a screen gets an instance of a class as its own fields, and no URL", async () => {
  const seen = await page.run(() => {
    class Order {
      id = 7;
      cancel() {}
    }
    const registry = new CapabilityRegistry();
    registry.grant({ name: "order", description: "" }, () => [new Order()]);
    registry.grant({ name: "link", description: "" }, () => new URL("about:blank"));
    return onScreen(`return [await call("order"), await call("link").catch(({ message }) => message)]`, registry);
  });
  assert.deepEqual(seen, [[{ id: 7 }], "link: result is an instance of URL, which cannot be cloned."]);
});

test("an answer that comes after its screen has gone runs nothing", async () => {
  const seen = await page.run(async () => {
    const registry = new CapabilityRegistry();
    let ran = 0;
    registry.grant({ name: "pay", description: "", approval: true }, () => ran++);
    const [asked, recorded] = [deferred(), deferred()];
    const onApproval = (_, { signal }) => new Promise((answer) => asked.resolve({ answer, signal }));
    const screen = mount({ registry, approval: { mode: "pause", onApproval }, onCall: recorded.resolve });
    await screen.render(`export default function mount(root, api) { api.invoke("pay").catch(() => {}) }`);
    const { answer, signal } = await asked;
    await screen.render("export default function mount() {}");
    answer("approve");
    const { ok } = await recorded;
    await screen.listIds();
    let refusal;
    try {
      mount({ registry, approval: { mode: "collect" } });
    } catch (error) {
      refusal = error.message;
    }
    return [signal.aborted, ok, ran, refusal];
  });
  assert.deepEqual(seen, [true, false, 0, "approval.mode must be one of deny, pause; got collect."]);
});

test("with a transformer a script is TypeScript, and its errors keep their lines", async () => {
  const seen = await page.run(async () => {
    const { createTransformer } = await import("vivarium-oxc/transform");
    const typed = createSandbox({ ...PATIENT_SCRIPTS, transformer: createTransformer() });
    const types = "interface Order {\n  id: number;\n}\nenum State {\n  Open,\n  Paid,\n}\n";
    const options = {
      functions: { pay: { call: (id) => id, approval: true } },
      approval: { mode: "collect", onApproval: () => ({ all: "approve" }) },
    };
    const endings = [
      "return (await sdk.pay(State.Paid as number))!",
      "\nthrow new RangeError(<string>'far')",
      "const order: = 1",
    ];
    const results = await Promise.all(endings.map((ending) => typed.run({ code: types + ending, ...options })));
    const programs = [
      "async function main(): Promise<number> { return State.Paid + 1 }",
      "async (): Promise<number> => 3",
      "const main = async (): Promise<number> => 4;\nmain();",
    ];
    for (const program of programs) results.push(await typed.run({ code: types + program }));
    results.push(await typed.run({ code: "async function (): Promise<number> { return 5 }" }));
    typed.dispose();
    results.push(await run(types));
    return results.map(({ value, error }) => value ?? [error.name, error.line]);
  });
  assert.deepEqual(seen, [1, ["RangeError", 9], ["SyntaxError", 8], 2, 3, 4, 5, ["SyntaxError", 1]]);
});

for (const version of [6, 7]) {
  describe(`renderUiTool in AI SDK ${version}`, () => {
    for (const where of ["the page", "a server"]) {
      test(`with the model's loop in ${where}, a screen is drawn before its source has ended`, async () => {
        await page.run(
          async ({ version, where }) => {
            const { createChat, mockModel, stopWhen, streamText } = await import(`/ai${version}.js`);
            const code =
              "export default function App() {\n" +
              '  return <main><h1 title="\\">Café 🙂</h1><p>First</p><p>Last</p></main>;\n}';
            const json = JSON.stringify({ code }).replace(
              /[^ -~]/g,
              (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
            );
            window.goOn = deferred();
            async function* deltas() {
              const cut = json.indexOf("<p>Last");
              // One character at a time cuts every escape in two.
              yield* json.slice(0, cut);
              await goOn;
              yield json.slice(cut);
            }
            const model = mockModel([{ toolName: "renderUi", deltas: deltas() }]);
            const tools = {
              renderUi: renderUiTool({ sandbox: mount({ profile, registry: new CapabilityRegistry() }) }),
            };
            await shown.whenReady();
            if (where === "the page") {
              window.answer = streamText({ model, tools, stopWhen, prompt: "Draw." }).text;
            } else {
              const client = clientTools(tools, { addToolOutput: (reply) => chat.addToolOutput(reply) });
              const chat = createChat({ model, tools: { renderUi: renderUiTool() }, ...client });
              window.answer = chat.sendMessage({ text: "Draw." }).then(() => chat.finished);
            }
          },
          { version, where },
        );
        await shows("Café 🙂First");
        assert.deepEqual(JSON.parse(await page.run(() => (goOn.resolve(), answer))), { ok: true });
        assert.equal(await screenText(), "Café 🙂FirstLast");
      });
    }

    test("the model hears of errors and faults with their places, and the last good screen stays", async () => {
      const outputs = await page.run(async (version) => {
        const { mockModel, stopWhen, streamText } = await import(`/ai${version}.js`);
        const sources = [
          "export default () => <button ref={(node) => node && queueMicrotask(() => late())}>Good</button>;\n" +
            "const late = () => null.late;",
          'import { chart } from "no-such-library";\nexport default () => <p>{chart}</p>;',
          "export default function App() {\n  throw new Error('at render');\n}",
        ];
        const model = mockModel(sources.map((code) => ({ toolName: "renderUi", input: { code } })));
        const tools = {
          renderUi: renderUiTool({ sandbox: mount({ profile, registry: new CapabilityRegistry() }), settleMs: 500 }),
        };
        const steps = await streamText({ model, tools, stopWhen, prompt: "Draw." }).steps;
        return steps.flatMap(({ toolResults }) => toolResults.map(({ output }) => output));
      }, version);
      assert.deepEqual(
        outputs.map(({ ok }) => ok),
        [false, false, false],
      );
      assert.match(outputs[0].diagnostics, /null\.late/);
      assert.match(outputs[1].diagnostics, /no-such-library/);
      assert.match(outputs[2].diagnostics, /throw new Error\('at render'\)/);
      assert.equal(await screenText(), "Good");
    });
  });
}

test("calls that overlap are each answered, and an abort takes a preview away", async () => {
  const outputs = await page.run(async () => {
    const tool = (window.tool = renderUiTool({
      sandbox: mount({ profile, registry: new CapabilityRegistry() }),
      settleMs: 0,
    }));
    const inputs = ["One", "Two"].map((word) => ({ code: `export default () => <p>${word}</p>` }));
    inputs.forEach((input, id) => tool.onInputDelta({ toolCallId: `${id}`, inputTextDelta: JSON.stringify(input) }));
    const outputs = await Promise.all(inputs.map((input, id) => tool.execute(input, { toolCallId: `${id}` })));
    window.controller = new AbortController();
    tool.onInputPrefix(
      { code: "export default () => <main><p>Three</p>" },
      { toolCallId: "2", abortSignal: controller.signal },
    );
    return outputs;
  });
  assert.deepEqual(outputs, [{ ok: true }, { ok: true }]);
  await shows("Three");
  await page.run(() => controller.abort());
  await shows("Two");
});
