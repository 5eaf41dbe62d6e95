// What unchanged code has started goes on through an edit. What changed code has started stops.
import assert from "node:assert/strict";
import { grantAsk, open } from "./edited.mjs";
import { screenSuite } from "./suite.mjs";

const HOOKS = 'import { Component, useCallback, useEffect, useMemo, useRef, useState } from "react";';

screenSuite((test) => {
  test("an effect runs again only if it has changed, or something that it uses", async (screen) => {
    const app = await open(screen, {
      "App.tsx": `${HOOKS} import { useVisit, WHO } from "./visit";
        const Child = ({ onOpen, options }) => {
          useEffect(() => { onOpen(); }, []);
          useEffect(() => { note("options " + options.size); }, [options]);
          return null;
        };
        export default function App() {
          const greet = useCallback(() => note("hello " + WHO), []);
          const options = useMemo(() => ({ size: 1 }), []);
          useEffect(() => { note("plain"); return () => note("plain off"); }, []);
          useEffect(() => { greet(); }, [greet]);
          useVisit("home");
          return <p>One<Child onOpen={() => note("open")} options={options} /></p>;
        }`,
      "visit.ts": `${HOOKS} export const WHO = "Ada";
        export function useVisit(page) { useEffect(() => { note("visit " + page); }, []); }`,
    });
    assert.deepEqual(await app.notes(), ["open", "options 1", "plain", "hello Ada", "visit home"]);
    const steps = [
      [["One", "<hr />Two"], []],
      [
        ['"plain"', '"simple"'],
        ["plain off", "simple"],
      ],
      [["Ada", "Bo"], ["hello Bo"]],
      [['"home"', '"shop"'], ["visit shop"]],
      [['"visit "', '"saw "'], ["saw shop"]],
      [['"open"', '"opened"'], ["opened"]],
      [["size: 1", "size: 2"], ["options 2"]],
      [['useEffect(() => { note("simple"); return () => note("plain off"); }, []);', ""], ["plain off"]],
    ];
    for (const [change, notes] of steps) {
      await app.edit(...change);
      assert.deepEqual(await app.notes(), notes, change.join(" to "));
    }
  });

  test("timers and listeners go on with their code, whoever started them", async (screen) => {
    const app = await open(
      screen,
      `${HOOKS}
      setInterval(() => note("top"), 5);
      function loop() { note("frame"); requestAnimationFrame(loop); }
      export default function App() {
        const timer = useRef();
        const hasRun = useRef(false);
        useEffect(() => { window.setInterval(() => note("effect"), 5); }, []);
        useEffect(() => {
          if (hasRun.current) return;
          hasRun.current = true;
          addEventListener("ping", () => note("heard"));
        }, []);
        useEffect(() => { setInterval(() => dispatchEvent(new Event("ping")), 5); loop(); }, []);
        const start = async () => { await null; timer.current = setInterval(() => note("handler"), 5); };
        return <p>One<b onClick={start} /><i onClick={() => clearInterval(timer.current)} /></p>;
      }`,
    );
    await screen.press("b");
    let lines = ["effect", "frame", "handler", "heard", "top"];
    const expect = async () => assert.deepEqual(await app.ticking(...lines), lines.sort());
    for (const label of ["Two", "Three"]) await app.edit("<p>", `<p>${label}`);
    await expect();
    for (const line of ["effect", "frame", "heard", "top"]) {
      await app.edit(`"${line}"`, `"new ${line}"`);
      lines = lines.map((each) => (each === line ? `new ${line}` : each));
      await expect();
    }
    await screen.press("i");
    lines = lines.filter((line) => line !== "handler");
    await expect();
    await screen.press("b");
    await app.edit('"handler"', '"new handler"');
    await expect();
    await screen.render("export default () => null;");
    await app.notes();
    assert.deepEqual(await app.notes(), []);
  });

  test("an unchanged effect starts again when the edit has replaced the elements that it works on", async (screen) => {
    const app = await open(
      screen,
      `${HOOKS} import { createRef } from "react";
      function usePaint(canvas) { useEffect(() => { note("paint " + canvas.current.width); return () => note("wipe"); }, []); }
      class Plot extends Component {
        box = createRef();
        componentDidMount() { note("plot " + this.box.current.localName); }
        render() { return <figure ref={this.box} />; }
      }
      export default function App() {
        const canvas = useRef(null);
        const title = useRef(null);
        usePaint(canvas);
        useEffect(() => { note("visit " + title.current.id); }, []);
        useEffect(() => { note("reveal " + document.querySelectorAll(".late").length); }, []);
        return <main><h1 id="top" ref={title}>One</h1><canvas ref={canvas} width={10} /><p className="late" /><Plot /></main>;
      }`,
    );
    await app.notes();
    const steps = [
      [["One", "Two", "<figure", '<figure id="a"'], []],
      [
        ["<canvas", "<div><canvas", "{10} />", "{10} /></div>"],
        ["wipe", "paint 10"],
      ],
      [
        ["{10}", "{20}"],
        ["wipe", "paint 20"],
      ],
      [["<Plot />", '<hr className="late" /><Plot />'], ["reveal 2"]],
      [["<figure", "<aside"], ["plot aside"]],
    ];
    for (const [change, notes] of steps) {
      await app.edit(...change);
      assert.deepEqual(await app.notes(), notes, change.join(" to "));
    }
  });

  test("a call stays open through an edit, unless that changes its code", async (screen) => {
    const host = await grantAsk(screen);
    await screen.page.run(() => self.registry.grantEvent({ name: "news", description: "News" }));
    const app = await open(
      screen,
      `${HOOKS} export default function App({ api }) {
        useEffect(() => { api.invoke("ask", "kept").then(note); }, [api]);
        useEffect(() => { api.invoke("ask", "old").then(note, () => note("failed")); }, []);
        useEffect(() => { api.on("news", (news) => note("first " + news)); }, []);
        return <b onClick={async () => note(await api.invoke("ask", "click"))}>One</b>;
      }`,
    );
    await screen.press("b");
    await host.calls(3);
    await app.edit("One", "Two", '"old"', '"new"');
    assert.deepEqual(await host.calls(4), ["kept", "old!", "click", "new"]);
    await screen.sandbox.emit("news", 1);
    await app.edit("first", "second");
    await screen.sandbox.emit("news", 2);
    await host.answer();
    await screen.sandbox.settled();
    assert.deepEqual(await app.notes(), ["first 1", "second 2", "kept answered", "click answered", "new answered"]);

    await screen.press("b");
    await host.calls(5);
    await app.render({ fresh: true });
    assert.equal((await host.calls(5))[4], "click!");
  });

  test("a class mounts again only if that code has changed, and can still stop what it started", async (screen) => {
    const app = await open(
      screen,
      `${HOOKS} export default class Clock extends Component {
        state = { clicks: 0, unit: "s", seed: Math.random() * 0 };
        timer = null;
        tick = () => note("tick");
        componentDidMount() { note("mount"); this.timer = setInterval(this.tick, 5); }
        componentWillUnmount() { clearInterval(this.timer); }
        render() {
          const stop = () => (clearInterval(this.timer), this.setState({ clicks: 1 }));
          return <b onClick={stop}>One {this.state.clicks}{this.state.unit}</b>;
        }
      }`,
    );
    await app.ticking("tick");
    await app.edit("One", "Two");
    assert.ok(!(await app.notes()).includes("mount"));
    assert.deepEqual(await app.ticking("tick"), ["tick"]);
    await app.edit('"tick"', '"tock"');
    assert.deepEqual(await app.ticking("tock"), ["tock"]);
    await app.edit("Two", "Three");
    await screen.press("b");
    await app.notes();
    assert.deepEqual(await app.edit('unit: "s"', 'unit: "ms"'), []);
    assert.deepEqual([await app.notes(), await screen.text()], [[], "Three 1ms"]);
  });
});
