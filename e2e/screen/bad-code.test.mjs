import assert from "node:assert/strict";
import { COUNTER, screenSuite, slice } from "./suite.mjs";

const component = (body, imports = "useEffect, useState") => `import { ${imports} } from "react";
export default function App({ api }) {
  ${body}
}`;

/** Each with the line that is to blame, and words that its diagnostic has. */
const FAILURES = [
  [component("return <p>;"), undefined, /./],
  ['\nimport pad from "left-pad";\nexport default () => <p>{pad}</p>;', 2, /left-pad/],
  ['// 😀\r\nthrow new Error("at load");\r\nexport default () => null;', 2, /at load/],
  [component("return <p>{api.nothing.here}</p>;"), 3, /TypeError/],
  [component("return <p>{{ a: 1 }}</p>;"), 3, /An object cannot be rendered/],
  [component("const Missing = api.nothing; return <Missing />;"), undefined, /must be a string or a component/],
  [
    'export default function mount(root, api) {\n  root.textContent = "half";\n  document.body.className = "red";\n  null.x;\n}',
    4,
    /TypeError/,
  ],
  [
    'export default async function mount(root, api) {\n  await new Promise((go) => setTimeout(go, 60));\n  throw new Error("late");\n}',
    3,
    /late/,
  ],
  ["export default 42;", 1, /default export/],
];

const RUNAWAYS = [
  ["while (true) {}", "while (true) {}"],
  ["for (;;) { try { spin(); } catch {} finally { continue; } }", "for (;;) { try"],
  ["do { for (let i = 0; i < 9; i++) noop(); } while (true);", "do {"],
  ["(async () => { while (true) await 0; })().catch(noop); await new Promise(noop);", "while (true) await"],
  ["const grow = (n) => n ? grow(n - 1) + grow(n - 1) : 1; grow(80);", "(n) =>"],
];

screenSuite((test) => {
  test("a render that fails says where, and leaves the last good screen working", async (screen) => {
    await screen.render(COUNTER);
    const id = await screen.id("button");
    for (const [index, [source, line, words]] of FAILURES.entries()) {
      const diagnostic = await screen.refused(source);
      assert.match(diagnostic.message, words);
      if (line) assert.equal(diagnostic.range.start.line, line, source);
      await screen.press("#vivarium-root button");
      await screen.waitForText("body", `Count ${index + 1}`);
    }
    await screen.page.clickIn("button");
    await screen.waitForText("button", `Count ${FAILURES.length + 1}`);
    assert.equal(await screen.id("button"), id);
    assert.equal(await screen.page.inFrame(() => document.body.className), "");
    assert.deepEqual(await screen.seen("faults"), []);
  });

  test("a runaway loop is stopped and pointed at, whatever catches it", { loopGuardMs: 100 }, async (screen) => {
    await screen.render(COUNTER);
    for (const [code, start] of RUNAWAYS) {
      const source = `const noop = () => Math.max(); const spin = () => { for (let i = 0; i < 99; i++); };\n${code}\nexport default () => null;`;
      const { code: kind, text } = await screen.refused(source);
      assert.deepEqual([kind, text.slice(0, start.length)], ["runaway-loop", start]);
    }
    assert.match((await screen.refused(component("for (;;); return null;"))).text, /^for \(;;\)/);
    await screen.press("button");
    await screen.waitForText("button", "Count 1");
  });

  test("the outermost loop is blamed, even if one long pass used up the time", { loopGuardMs: 300 }, async (screen) => {
    await screen.render(COUNTER);
    await screen.page.inFrame(() => {
      self.stall = () => {
        for (const end = performance.now() + 110; performance.now() < end;);
      };
    });
    const loop = "do { for (let i = 0; i < 9; i++) if (n++ < 4) self.stall(); } while (true);";
    assert.equal((await screen.refused(`let n = 0; ${loop} export default () => null;`)).text, loop);
  });

  test("a runaway in a timer is one fault, and the screen goes on", { loopGuardMs: 100 }, async (screen) => {
    const source = component(`const [n, set] = useState(0);
      useEffect(() => void setInterval(() => { while (true); }, 10), []);
      return <button onClick={() => set(n + 1)}>{n}</button>;`);
    await screen.render(source);
    const [fault] = await screen.seen("faults", 1);
    assert.equal(slice(source, fault.range), "while (true);");
    await screen.idle();
    await screen.press("button");
    await screen.waitForText("button", "1");
    assert.equal((await screen.seen("faults")).length, 1);
  });

  test("an honest loop of ten million passes finishes, and so does long work that yields", async (screen) => {
    await screen.render(component("let sum = 0; for (let i = 0; i < 1e7; i++) sum += i & 1; return <p>{sum}</p>;"));
    assert.equal(await screen.text(), "5000000");
    await screen.start({ loopGuardMs: 400 });
    await screen.render(`for (let round = 0; round < 25; round++) {
        for (const end = performance.now() + 20; performance.now() < end; );
        await new Promise((go) => setTimeout(go));
      }
      export default () => <p>done</p>;`);
    assert.equal(await screen.text(), "done");
  });

  test("of overlapping renders the last wins, and each settles", async (screen) => {
    const outcomes = await screen.page.run(async () => {
      const unhandled = [];
      addEventListener("unhandledrejection", (event) => unhandled.push(event.reason.message));
      const stuck = self.sandbox.render(
        'export default async function mount(root, api) { await api.invoke("log.add"); await new Promise(() => {}); }',
      );
      while (!self.seen.calls.length) await self.sandbox.listIds();
      void self.sandbox.render("export default () => <p>unheeded</p>;");
      const renders = [stuck, ...[1, 2, 3].map((n) => self.sandbox.render(`export default () => <p>${n}</p>;`))];
      const settled = await Promise.allSettled(renders);
      await new Promise((go) => setTimeout(go, 20));
      return [...settled.map(({ status, reason }) => reason?.code ?? status), ...unhandled];
    });
    assert.deepEqual(outcomes, [-32001, -32001, -32001, "fulfilled"]);
    assert.equal(await screen.text("body"), "3");
  });

  test("a render that never ends times out, and one that suspends waits behind the old screen", async (screen) => {
    await screen.render(COUNTER);
    await screen.page.run(
      (source) => void (self.pending = self.sandbox.render(source)),
      `import { use } from "react";
      const answer = new Promise((resolve) => (self.answer = resolve));
      export default function App() { return <p>{use(answer)}</p>; }`,
    );
    await screen.page.waitInFrame(() => !!self.answer);
    await screen.press("button");
    await screen.waitForText("button", "Count 1");
    await screen.page.inFrame(() => self.answer("here"));
    await screen.page.run(() => self.pending);
    assert.equal(await screen.text(), "here");

    await screen.start({ requestTimeoutMs: 500, loopGuardMs: 30_000, profile: null });
    await assert.rejects(screen.render("await new Promise(() => {}); export default () => {};"), {
      code: -32603,
      message: /timed out/,
    });
  });

  test("a render resolves in a frame that is out of sight", async (screen) => {
    for (const style of ["display:none", "position:absolute;top:-9000px"]) {
      await screen.page.run((css) => {
        self.boxStyle ??= self.box.style.cssText;
        self.box.style.cssText = css;
      }, style);
      await screen.render(`export default () => <p>${style}</p>;`);
      const ids = (await screen.sandbox.listIds()).map(({ id }) => id);
      assert.equal((await screen.sandbox.describeElements(ids))[0].text, style);
    }
    await screen.page.run(() => void (self.box.style.cssText = self.boxStyle));
  });

  for (const [form, wrap] of Object.entries({
    "mount code": (body) => `export default function mount(root, api) { ${body} }`,
    "a component": (body) => component(`useEffect(() => { ${body} }, []); return <p>old</p>;`),
  })) {
    test(`${form} that has been replaced is shut down`, async (screen) => {
      await screen.render(
        wrap(`
        self.old = { api, runs: {} };
        const ran = (name) => () => void (self.old.runs[name] = true);
        setInterval(ran("interval"), 5);
        window.setInterval(ran("window.interval"), 5);
        (function frame() { ran("frame")(); requestAnimationFrame(frame); })();
        (async () => { for (;;) { await new Promise((go) => setTimeout(go, 5)); ran("await")(); } })();
        addEventListener("poke", ran("listener"));
        document.addEventListener("poke", ran("document"), { signal: new AbortController().signal });
        window.onkeyup = ran("handler");
        new MutationObserver(ran("observer")).observe(document.body, { attributes: true });
        self.old.audio = self.AudioContext && new AudioContext();
        document.head.insertAdjacentHTML("beforeend", "<style id=left>p { color: red }</style>");
        document.body.append(Object.assign(document.createElement("aside"), { id: "left" }));
        document.body.style.paddingTop = "7px";`),
      );
      const whatRuns = async () => {
        await screen.page.inFrame(() => {
          self.old.runs = {};
          for (const type of ["poke", "keyup"]) document.dispatchEvent(new Event(type, { bubbles: true }));
          document.body.toggleAttribute("data-poke");
        });
        await screen.idle();
        return screen.page.inFrame(() => [
          Object.keys(self.old.runs).length,
          document.querySelectorAll("#left").length,
          document.body.style.paddingTop,
        ]);
      };
      assert.deepEqual(await whatRuns(), [8, 2, "7px"]);
      await screen.render(COUNTER);
      assert.deepEqual(await whatRuns(), [0, 0, ""]);
      await screen.page.waitInFrame(() => !self.old.audio || self.old.audio.state === "closed");
      assert.equal(
        await screen.page.inFrame(() => self.old.api.invoke("log.add", 1).catch((error) => error.code)),
        -32001,
      );
      assert.deepEqual([await screen.seen("calls"), await screen.seen("faults")], [[], []]);
    });
  }

  test("later faults come with their range and components, and repeats are folded", async (screen) => {
    const source = `import { useEffect, useState } from "react";
      function Row({ api }) {
        const [bad, setBad] = useState(false);
        useEffect(() => { throw new Error("in effect"); }, []);
        return <div>
          <button id="handler" onClick={() => { throw new Error("in handler"); }} />
          <button id="reject" onClick={() => api.invoke("not.granted")} />
          <button id="render" onClick={() => setBad(true)}>{bad ? api.no.such : "fine"}</button>
        </div>;
      }
      export default function App({ api }) { return <Row api={api} />; }`;
    await screen.render(source);
    // The rejection needs an answer from the host, which could otherwise come after the folded repeats.
    await screen.press("#reject");
    await screen.seen("faults", 2);
    await screen.page.inFrame(() => {
      for (let n = 0; n < 50; n++) document.querySelector("#handler").click();
    });
    const faults = await screen.seen("faults", 4);
    const brief = ({ kind, range, count }) => [kind, range.start.line, count];
    assert.deepEqual(faults.map(brief), [
      ["error", 4, 1],
      ["unhandledrejection", 7, 1],
      ["error", 6, 1],
      ["error", 6, 50],
    ]);
    for (const fault of [faults[0], faults[2]]) assert.match(fault.componentStack, /at Row\n +at App/);
    assert.match(faults[2].stack, /^Error: in handler\n +at .*\(App\.tsx:6:\d+\)/);
    const text = await screen.page.run(() => self.viv.formatProblem(self.seen.faults[3]));
    assert.match(text, /^error \(50 times\): "in handler"\nin App\.tsx:6:\d+\n[^]*throw new Error[^]*at Row/);

    await screen.press("#render");
    const late = (await screen.seen("faults", 5))[4];
    assert.deepEqual(brief(late), ["error", 8, 1]);
    assert.match(late.componentStack, /at Row\n +at App/);
    assert.equal(await screen.text(), "fine");
    await screen.render(source.replace("api.no.such", '"mended"'));
    assert.equal(await screen.text(), "mended");
  });
});
