import assert from "node:assert/strict";
import { COUNTER, screenSuite, slice } from "./suite.mjs";

screenSuite((test) => {
  test(
    "plain JavaScript mounts with its context, and hands its state over",
    { profile: null, context: { user: "a" } },
    async (screen) => {
      const source = `export default function mount(root, api) {
      root.innerHTML = "<p>" + [root.id, api.context.user, api.capabilities[0].name, api.state?.n] + "</p>";
      api.onUnmount(async () => ({ n: (api.state?.n ?? 0) + 1 }));
    }`;
      const first = await screen.render(source);
      assert.equal(await screen.text(), "vivarium-root,a,log.add,");
      assert.ok((await screen.render(source)).revision > first.revision);
      assert.equal(await screen.text(), "vivarium-root,a,log.add,1");
      assert.deepEqual(
        (await screen.sandbox.listIds()).map(({ tag }) => tag),
        ["p"],
      );
      assert.deepEqual(await screen.sandbox.requestUnmount(), { state: { n: 2 } });
      assert.deepEqual(await screen.sandbox.listIds(), []);
      await screen.render(source);
      assert.equal(await screen.text(), "vivarium-root,a,log.add,2");
      await screen.render(source, { fresh: true });
      assert.equal(await screen.text(), "vivarium-root,a,log.add,");
    },
  );

  test("a host's own profile works as given, and its modules outlive revisions", async (screen) => {
    await screen.page.run(async () => {
      const modules = {
        tally: "let n = 0; export const next = () => ++n;",
        greet: 'export * from "tally"; export default "hi";',
      };
      const profile = { name: "mine", language: "shout", modules, transform: (code) => code.replace("SHOUT", '"!"') };
      await (await import("/repo/e2e/screen/page.js")).start({ profile });
    });
    const source =
      'import hi, { next } from "greet"; export default (root) => { root.innerHTML = `<b>${hi}${SHOUT}${next()}</b>` };';
    await screen.render(source);
    await screen.render(source);
    assert.equal(await screen.text(), "hi!2");
    const context = await screen.context("b");
    assert.deepEqual([context.profile, context.source.language, context.source.code], ["mine", "shout", source]);
  });

  test("files link with cycles, live bindings, top-level await, JSON, CSS and dynamic imports", async (screen) => {
    const files = {
      "main.tsx": `import { even, calls } from "./even"; import data from "./data.json"; import "./look.css";
        const { late } = await import("@/late");
        export default function App() { return <p>{String(even(4))} {calls} {data.name} {late}</p>; }`,
      "even.ts":
        'import { odd } from "./odd"; export let calls = 0; export function even(n) { calls++; return !n || odd(n - 1); }',
      "odd/index.ts": 'import { even } from "../even"; export const odd = (n) => !!n && even(n - 1);',
      "late.ts": 'export const late = await Promise.resolve("late");',
      "data.json": '{ "name": "json" }',
      "look.css": "p { color: rgb(1, 2, 3) }",
    };
    await screen.render({ files, entry: "main.tsx" });
    assert.equal(await screen.text(), "true 3 json late");
    assert.equal(await screen.page.inFrame(() => getComputedStyle(document.querySelector("p")).color), "rgb(1, 2, 3)");
    const broken = await screen.refused({
      files: { ...files, "late.ts": "export const late = null.x;" },
      entry: "main.tsx",
    });
    assert.equal(broken.file, "late.ts");
  });

  test("grants, revokes and events reach a live screen", async (screen) => {
    await screen.render(`import { useEffect } from "react"; import { useApi } from "vivarium";
      export default function App({ api }) {
        self.api = useApi();
        useEffect(() => api.on("cart.changed", (payload) => api.invoke("log.add", payload)), []);
        return null;
      }`);
    const invoke = (name) =>
      screen.page.inFrame(
        (fn) => self.api.invoke(fn, 2).catch(({ code, message, data }) => ({ code, message, data })),
        name,
      );
    for (const name of ["math.double", "__proto__", "constructor", "toString"])
      assert.equal((await invoke(name)).code, -32601);

    await screen.page.run(() => {
      self.registry.grant({ name: "math.double", description: "" }, (n) => n * 2);
      self.registry.grant({ name: "math.fail", description: "" }, () => {
        throw new self.viv.RpcError(self.viv.CAPABILITY_DENIED, "No.", { cause: new Error("secret") });
      });
    });
    assert.equal(await invoke("math.double"), 4);
    assert.deepEqual(await invoke("math.fail"), { code: -32000, message: "No." });
    assert.equal(await screen.page.inFrame(() => self.api.capabilities.length), 3);
    const burst = () =>
      Promise.all(Array.from({ length: 600 }, (_, n) => self.api.invoke("math.double", n))).then((all) => all.at(-1));
    assert.equal(await screen.page.inFrame(burst), 1198);
    await screen.page.run(() => self.registry.revoke("math.double"));
    assert.equal((await invoke("math.double")).code, -32601);

    await assert.rejects(screen.sandbox.emit("cart.changed", 1), { code: -32601 });
    await screen.page.run(() => self.registry.grantEvent({ name: "cart.changed", description: "" }));
    await screen.sandbox.emit("cart.changed", { total: 2 });
    assert.deepEqual(await screen.seen("calls", 1), [{ total: 2 }]);
  });

  test("mount code may make its own React root", async (screen) => {
    const source = (body) => `import { createRoot } from "react-dom/client";
      function View() { return <p>{${body}}</p>; }
      export default function mount(root, api) { createRoot(root).render(<View />); }`;
    await screen.render(source('"own root"'));
    assert.equal(await screen.text(), "own root");
    assert.equal(slice(source('"own root"'), (await screen.context("p")).selection[0].range), '<p>{"own root"}</p>');
    assert.equal((await screen.refused(source("null.x"))).range.start.line, 2);
    assert.equal(await screen.text(), "own root");
  });

  test("the console arrives as capped text", { profile: null }, async (screen) => {
    await screen.render(`export default function mount() {
      const loop = { n: 1 }; loop.self = loop;
      console.warn("a", [1, "b"], loop, "x".repeat(1e6));
      for (let i = 0; i < 5000; i++) console.log(i);
    }`);
    await screen.page.waitFor(() => self.seen.lines.at(-1)?.text.includes("dropped"));
    const lines = await screen.seen("lines");
    assert.equal(lines[0].level, "warn");
    assert.match(lines[0].text, /^a \[1,"b"\] \{"n":1,"self":/);
    assert.equal(lines[0].text.length, 2000);
    assert.ok(lines.length < 250);
  });

  test("sandboxes on one page keep apart, and a destroyed one settles everything", async (screen) => {
    await screen.render(COUNTER);
    const outcome = await screen.page.run(
      async (ref) => {
        const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
        const other = self.viv.mountSandbox(document.body, PATIENT);
        await other.render('export default (root) => { root.innerHTML = "<button>other</button>" };');
        const code = (promise) =>
          promise.then(
            () => "resolved",
            (error) => error.code,
          );
        const foreign = await code(other.createEditContext([ref]));
        const stuck = code(other.render("await new Promise(() => {}); export default () => {};"));
        await other.listIds();
        other.destroy();
        other.destroy();
        return [
          foreign,
          await stuck,
          await code(other.listIds()),
          await code(other.render("")),
          other.iframe.isConnected,
        ];
      },
      await screen.ref("button"),
    );
    assert.deepEqual(outcome, [-32003, -32001, -32001, -32001, false]);
    assert.equal(await screen.text(), "Count 0");
  });

  test("bad options and bad input are refused by name", async (screen) => {
    const refusal = (options) => screen.page.run((given) => void self.viv.mountSandbox(self.box, given), options);
    await assert.rejects(refusal({ allowNetwork: true }), /"allowNetwork"/);
    await assert.rejects(refusal({ height: "tall" }), /height must be/);
    await assert.rejects(refusal({ frame: {} }), /frame must be/);
    await assert.rejects(refusal({ theme: { mode: "dim" } }), /theme\.mode/);
    await assert.rejects(screen.render(42), /render takes source text/);
    await assert.rejects(screen.render({ ok: true, code: "" }), /no linked form/);
    await assert.rejects(screen.render({ ok: true, formatVersion: 7 }), /formatVersion 7/);
    await assert.rejects(screen.render(COUNTER, { frsh: true }), /"frsh"/);
  });

  test("every method rejects after destroy, and so does one that was under way", async (screen) => {
    await screen.render("export default () => <p>Text</p>;");
    const outcomes = await screen.page.run(async () => {
      const { sandbox } = self;
      const calls = {
        whenReady: [],
        render: ["export default () => null;"],
        renderStream: [["export default () => null;"]],
        requestUnmount: [],
        applyEdit: ["a", { text: "b" }],
        editable: ["a"],
        applyReply: ["a"],
        applyChangeset: [{}],
        anchor: ["a"],
        resolve: [{ version: 1, sites: [] }],
        outline: [],
        act: ["a", { click: true }],
        screenshot: [],
        findings: [],
        check: ["export default () => null;"],
        exportHtml: [],
        navigate: ["/"],
        undo: [],
        redo: [],
        settled: [],
        emit: ["a"],
        setTheme: [{}],
        listIds: [],
        describeElements: [[]],
        elementsAt: [0],
        createEditContext: [["a"]],
        setSelectionMode: [false],
        select: [[]],
        getSelection: [],
        highlight: [[]],
      };
      const call = (name) =>
        sandbox[name](...calls[name]).then(
          () => `${name} resolved`,
          ({ code }) => code,
        );
      const pending = ["elementsAt", "redo", "settled", "listIds"].map(call);
      sandbox.destroy();
      const unlisted = Object.keys(sandbox).filter((name) => typeof sandbox[name] === "function" && !(name in calls));
      const codes = await Promise.all([...pending, ...Object.keys(calls).map(call)]);
      return { codes: [...new Set(codes)], unlisted: unlisted.filter((name) => !name.startsWith("on")) };
    });
    assert.deepEqual(outcomes, { codes: [-32001], unlisted: ["destroy"] });
  });
});
