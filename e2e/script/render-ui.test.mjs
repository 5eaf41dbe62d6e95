// What renderUiTool leaves on the screen when a call is held back or goes wrong, and what it tells the model.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { openSdkPage } from "./sdks/page.mjs";

let page;

before(async () => {
  page = await openSdkPage();
  await page.run(async () => {
    const { mountSandbox } = await import("vivarium-oxc");
    const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
    const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
    window.registry = new CapabilityRegistry();
    const approval = { mode: "pause", onApproval: () => new Promise(() => {}) };
    const container = document.body.appendChild(document.createElement("div"));
    window.shown = mountSandbox(container, { profile, registry, approval, ...PATIENT });
    window.streams = 0;
    window.counted = { ...shown, renderStream: (...args) => (streams++, shown.renderStream(...args)) };
    window.showEarlier = () => ((streams = 0), shown.render("export default () => <p>Earlier</p>"));
  });
});
after(() => page?.close());

/** The screen is the page's second frame. */
const shows = (text) =>
  page.waitInFrame((text) => document.querySelector("#vivarium-root")?.textContent === text, text, 1);

for (const version of [6, 7]) {
  describe(`AI SDK ${version}`, () => {
    for (const where of ["the page", "a server"]) {
      for (const [fault, ending] of [
        ["cut off", "<p>More"],
        ["invalid", '</main>", "code": 5 }'],
      ]) {
        test(`with the loop in ${where}, a call that is ${fault} gives the earlier screen back`, async () => {
          await page.run(
            async ({ version, where, ending }) => {
              const { createChat, mockModel, streamText } = await import(`/ai${version}.js`);
              await showEarlier();
              window.goOn = deferred();
              async function* deltas() {
                yield '{ "code": "export default () => <main><p>Draft</p>';
                await goOn;
                yield ending;
              }
              const model = mockModel([{ toolName: "ui", deltas: deltas() }]);
              const tools = { ui: renderUiTool({ sandbox: shown }) };
              if (where === "the page") return void streamText({ model, tools, prompt: "Draw." }).consumeStream();
              const client = clientTools(tools);
              const chat = createChat({ model, tools: { ui: renderUiTool() }, ...client });
              client.attach(chat);
              void chat.sendMessage({ text: "Draw." });
            },
            { version, where, ending },
          );
          await shows("Draft");
          await page.run(() => goOn.resolve());
          await shows("Earlier");
        });
      }
    }

    test("a tool that is marked for approval draws nothing until it is approved", async () => {
      const seen = await page.run(async (version) => {
        const { createChat, mockModel, streamText } = await import(`/ai${version}.js`);
        await showEarlier();
        const calls = [{ toolName: "ui", input: { code: "export default () => <p>New</p>" } }];
        const ui = renderUiTool({ sandbox: counted });
        for (const change of [{ needsApproval: true }, { needsApproval: () => true }, { execute: undefined }]) {
          await streamText({ model: mockModel(calls), tools: { ui: { ...ui, ...change } }, prompt: "Draw." }).steps;
        }
        const client = clientTools({ ui: { ...ui, needsApproval: true } });
        const tools = { ui: { ...renderUiTool(), needsApproval: true } };
        const chat = createChat({ model: mockModel(calls), tools, ...client });
        client.attach(chat);
        await chat.sendMessage({ text: "Draw." });
        const before = [streams, shown.source];
        const { approval } = chat.messages.at(-1).parts.find(({ state }) => state === "approval-requested");
        await chat.addToolApprovalResponse({ id: approval.id, approved: true });
        return [...before, await chat.finished];
      }, version);
      assert.deepEqual(seen, [0, "export default () => <p>Earlier</p>", '{"ok":true}']);
      await shows("New");
    });
  });
}

test("a draft goes when its call is never executed, and when the host discards it", async () => {
  for (const ending of ["onInputAvailable", "discardDraft"]) {
    await page.run(async () => {
      await showEarlier();
      window.ui = renderUiTool({ sandbox: shown });
      ui.onInputDelta({ toolCallId: "a", inputTextDelta: '{ "code": "export default () => <p>Draft</p>" }' });
    });
    await shows("Draft");
    await page.run((ending) => ui[ending]({ toolCallId: "a" }), ending);
    await shows("Earlier");
  }
});

describe("the answer to the model", () => {
  /** Draws a list of `rows`, which `effect` sets. */
  const answerFor = (effect, options) =>
    page.run(
      ({ effect, options }) =>
        renderUiTool({ sandbox: shown, loadMs: 600_000, ...options }).execute({
          code: `import React from "react";
          export default function App({ api }) {
            const [rows, setRows] = React.useState([]);
            React.useEffect(() => { ${effect} }, []);
            return <ul>{rows.map((row) => <li key={row}>{row}</li>)}</ul>;
          }`,
        }),
      { effect, options },
    );

  before(() =>
    page.run(() => {
      registry.grant({ name: "slow", description: "" }, (value) => sleep(400).then(() => value));
      registry.grant({ name: "echo", description: "" }, (value) => value);
      registry.grant({ name: "never", description: "" }, () => new Promise(() => {}));
      registry.grant({ name: "pay", description: "", approval: true }, () => {});
    }),
  );

  test("is not ok for a screen that crashes when its data arrives", async () => {
    for (const effect of [
      'api.invoke("slow", { rows: [] }).then(setRows)',
      'api.invoke("slow").then(() => api.invoke("slow", {})).then(setRows)',
      "setTimeout(() => setRows({}), 600)",
      "setInterval(() => setRows({}), 600)",
      'api.invoke("slow").then(() => setTimeout(() => api.invoke("slow", {}).then(setRows), 300))',
      'api.invoke("pay"); api.invoke("slow", {}).then(setRows)',
    ]) {
      const { ok, diagnostics } = await answerFor(effect);
      assert.equal(ok, false, effect);
      assert.match(diagnostics, /rows\.map/, effect);
    }
  });

  test("comes for a screen that loads, polls, ticks, sleeps or waits for a person", async () => {
    for (const effect of [
      'api.invoke("slow", ["a"]).then(setRows)',
      'const poll = () => api.invoke("echo", ["a"]).then(setRows).then(poll); poll()',
      'setInterval(() => api.invoke("echo", ["a"]).then(setRows), 20)',
      "const tick = () => setTimeout(tick, 300); tick()",
      "setTimeout(() => setRows({}), 600_000)",
      'api.invoke("pay")',
    ]) {
      assert.deepEqual(await answerFor(effect), { ok: true }, effect);
    }
    assert.deepEqual(await answerFor('api.invoke("never")', { loadMs: 200 }), { ok: true });
  });
});
