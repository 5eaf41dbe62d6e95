import assert from "node:assert/strict";
import { screenSuite } from "./suite.mjs";

const FORM = `import { createContext, memo, useContext, useEffect, useState } from "react";
import { Card } from "@/components/ui/card";
const Tone = createContext("plain");
const Counter = memo(function Counter({ id }) {
  const [n, setN] = useState(0);
  return <button id={id} onClick={() => setN(n + 1)}>{useContext(Tone)} {n}</button>;
});
function Panel({ children }) { return <section><h2>Panel</h2>{children}</section>; }
export default function App({ api }) {
  const [name, setName] = useState("");
  useEffect(() => void api.invoke("log.add", "first"), []);
  return <Tone.Provider value="loud"><main>
    <h1>Title</h1>
    <input id="name" value={name} onChange={(event) => setName(event.target.value)} />
    <Card><Counter id="carded" /></Card>
    <Panel><Counter id="panelled" /></Panel>
    <div id="scroller" style={{ height: 40, overflow: "auto" }}><p style={{ height: 400 }}>Long text</p></div>
    <textarea id="notes" placeholder="Notes" />
    <button id="save" className="px-2">Save</button>
  </main></Tone.Provider>;
}`;

const edit = (source, ...pairs) =>
  pairs.reduce((text, [from, to]) => {
    assert.ok(text.includes(from), from);
    return text.replace(from, () => to);
  }, source);

const idsByDomId = (screen) =>
  screen.page.inFrame(() =>
    Object.fromEntries(Array.from(document.querySelectorAll("main [id]"), (node) => [node.id, node.dataset.vivId])),
  );

const place = (screen) =>
  screen.page.inFrame(() => {
    const at = (id) => document.getElementById(id);
    return [
      at("name").value,
      at("notes").value,
      at("carded").textContent,
      at("panelled").textContent,
      Math.round(at("scroller").scrollTop),
      document.activeElement.id,
    ];
  });

async function fillForm(screen) {
  await screen.render(FORM);
  for (const id of ["#carded", "#panelled"]) await screen.press(id);
  await screen.page.inFrame(() => void (document.getElementById("scroller").scrollTop = 120));
  for (const id of ["#name", "#notes"]) {
    await screen.page.clickIn(id);
    await screen.page.type("hi");
  }
  await screen.page.waitInFrame(() => document.getElementById("notes").value === "hi");
}

screenSuite((test) => {
  test("ids follow elements through reorder, filter, insert, hide and show", async (screen) => {
    await screen.render(`import { Fragment, useState } from "react";
      export default function App() {
        const [keys, setKeys] = useState(["a", "b", "c"]);
        self.setKeys = setKeys;
        return <dl>{keys.length ? <p>Some</p> : <p>None</p>}{keys.map((key) => <Fragment key={key}><dt>{key}</dt></Fragment>)}</dl>;
      }`);
    const show = async (keys) => {
      await screen.page.inFrame((next) => self.setKeys(next), keys);
      await screen.waitForText("dl", (keys.length ? "Some" : "None") + keys.join(""));
      return (await screen.sandbox.listIds()).slice(1).map(({ id }) => id.replace("viv:dl[0]/", ""));
    };
    const ref = await screen.ref("dt");
    assert.deepEqual(await show(["c", "b", "a"]), ["p[0]", "dt[2]", "dt[1]", "dt[0]"]);
    assert.deepEqual(await show(["new", "b"]), ["p[0]", "dt[3]", "dt[1]"]);
    await assert.rejects(screen.sandbox.createEditContext([ref]), { code: -32003, data: { refs: [ref] } });
    assert.deepEqual(await show([]), ["p[1]"]);
    assert.deepEqual(await show(["b", "a"]), ["p[0]", "dt[1]", "dt[0]"]);
    assert.deepEqual((await screen.sandbox.createEditContext([ref])).selection[0].instance, { index: 1, count: 2 });
  });

  test("an edit that changes no JSX still names what it adds, and keeps the ids of what it remounts", async (screen) => {
    const source = (items, hook = "") => `import { useEffect, useRef, useState } from "react";
      function Total() { ${hook} return <b>Total</b>; }
      export default function App() {
        const chart = useRef();
        useEffect(() => void (chart.current.innerHTML = "<canvas></canvas>"), []);
        return <ul>{${JSON.stringify(items)}.map((key) => <li key={key}>{key}</li>)}<Total /><div ref={chart} /></ul>;
      }`;
    const written = () =>
      screen.page.inFrame(() => Array.from(document.querySelectorAll("ul *"), (node) => node.dataset.vivId?.slice(10)));
    await screen.render(source(["a", "b"]));
    const [gone, total] = [await screen.ref("li"), await screen.ref("b")];
    await screen.render(source(["c", "b", "d"], "useState();"));
    assert.deepEqual(await written(), ["li[2]", "li[1]", "li[3]", "b[0]", "div[0]", "div[0]/canvas[0]"]);
    assert.equal(await screen.ref("b"), total);
    assert.deepEqual(await screen.sandbox.describeElements([gone]), [null]);
  });

  test("an edit that only takes another branch gives the nodes that React reuses new ids", async (screen) => {
    const source = (isOn) => `export default function App() {
      if (${isOn}) return <section className="on"><b>Text</b></section>;
      return <section className="off"><b>Text</b></section>;
    }`;
    await screen.render(source(true));
    await screen.render(source(false));
    assert.deepEqual([await screen.id("section"), await screen.id("b")], ["viv:section[1]", "viv:section[1]/b[0]"]);
  });

  test("a stack that overflows in a tracked call leaves later errors their places", async (screen) => {
    await screen.render(`const again = () => { window.addEventListener("resize", again); again(); again(); };
      export default () => <button onClick={again} />`);
    await screen.press("button");
    await screen.seen("faults", 1);
    const { range } = await screen.refused(`\n\nnull.name;\nexport default () => <p />`);
    assert.equal(range.start.line, 3);
  });

  test("state, text, focus, scroll and ids survive siblings that come and go", async (screen) => {
    await fillForm(screen);
    const ids = await idsByDomId(screen);
    const title = await screen.ref("h1");
    await screen.page.inFrame(() => void (self.nodes = Array.from(document.querySelectorAll("main [id]"))));
    const next = edit(
      FORM,
      ["<h1>Title</h1>", "<p>One</p><input placeholder='Other' /><p>Two</p>"],
      ["<Card>", "<Card><Counter id='added' />"],
      ["<Panel>", "<Panel><hr />"],
      ["<h2>Panel</h2>", "<hr /><h2>Panel</h2>"],
      ["setN(n + 1)", "setN(n + 10)"],
      ['"first"', '"second"'],
    );
    await screen.render(next);
    assert.deepEqual(await place(screen), ["hi", "hi", "loud 1", "loud 1", 120, "notes"]);
    assert.ok(await screen.page.inFrame(() => self.nodes.every((node) => node.isConnected)));
    const { added, ...kept } = await idsByDomId(screen);
    assert.deepEqual(kept, ids);
    assert.ok(!Object.values(ids).includes(added));
    await assert.rejects(screen.sandbox.createEditContext([title]), { code: -32003 });
    await screen.press("#carded");
    await screen.waitForText("#carded", "loud 11");
    assert.deepEqual(await screen.seen("calls", 2), ["first", "second"]);

    await screen.render(FORM);
    assert.deepEqual(await place(screen), ["hi", "hi", "loud 11", "loud 1", 120, "notes"]);
    await screen.render(FORM, { fresh: true });
    assert.deepEqual((await place(screen)).slice(0, 5), ["", "", "loud 0", "loud 0", 0]);
  });

  test("what is wrapped, moved or extracted keeps its ids, values, focus and scroll", async (screen) => {
    await fillForm(screen);
    const ids = await idsByDomId(screen);
    const [scroller, save] = [
      /<div id="scroller".*<\/div>/.exec(FORM)[0],
      '<button id="save" className="px-2">Save</button>',
    ];
    const notes = '<textarea id="notes" placeholder="Notes" />';
    await screen.render(
      edit(
        FORM,
        [save, ""],
        ["<h1>", `<header>${save}</header><h1>`],
        [scroller, `<Panel>${scroller}</Panel>`],
        [notes, "<Notes />"],
        ["function Panel", `function Notes() { return ${notes}; }\nfunction Panel`],
      ).replaceAll("Counter", "Tally"),
    );
    assert.deepEqual(await idsByDomId(screen), ids);
    assert.deepEqual(await place(screen), ["hi", "hi", "loud 1", "loud 1", 120, "notes"]);
  });

  test("a new hook remounts nothing", async (screen) => {
    await fillForm(screen);
    await screen.render(edit(FORM, ["function Panel({ children }) {", "function Panel({ children }) { useState(1);"]));
    assert.deepEqual(await place(screen), ["hi", "hi", "loud 1", "loud 1", 120, "notes"]);
  });

  test("a sound revision that the old state does not fit starts anew", async (screen) => {
    const source = (start, read) => `import { useState } from "react"; const START = ${start};
      export default function App() { const [user] = useState(START); return <p>{${read}}</p>; }`;
    await screen.render(source("{}", '"old"'));
    await screen.render(source('{ tags: ["new"] }', "user.tags.join()"));
    assert.equal(await screen.text(), "new");
    assert.deepEqual(await screen.seen("faults"), []);
  });

  test("a class component keeps its state and its children, and runs the new code", async (screen) => {
    const source = (step) => `import React from "react";
      export default class App extends React.Component {
        state = { n: 0 };
        add = () => this.setState({ n: this.state.n + ${step} });
        componentDidMount() { this.props.api.invoke("log.add", ${step}); }
        render() { return <button onClick={this.add}>{this.state.n}</button>; }
      }`;
    await screen.render(source(1));
    await screen.press("button");
    await screen.render(source(10));
    await screen.refused(source(100).replace("{this.state.n}<", "{this.no.such}<"));
    await screen.press("button");
    await screen.waitForText("button", "11");
    assert.deepEqual(await screen.seen("calls", 2), [1, 10]);
  });

  test("an open dialog stays open, and a drawing is not made twice", async (screen) => {
    const source = (word) => `import { useEffect, useRef } from "react";
      import { Dialog, DialogContent, DialogTitle, DialogTrigger } from "@/components/ui/dialog";
      export default function App() {
        const chart = useRef();
        useEffect(() => void chart.current.append(document.createElement("canvas")), []);
        return <div><figure ref={chart} /><Dialog><DialogTrigger asChild><button>Open</button></DialogTrigger>
          <DialogContent><DialogTitle>${word}</DialogTitle></DialogContent></Dialog></div>;
      }`;
    await screen.render(source("Before"));
    await screen.press("button");
    await screen.waitForText("[role=dialog] h2", "Before");
    await screen.render(source("After"));
    assert.equal(await screen.text("[role=dialog] h2"), "After");
    assert.equal(await screen.page.inFrame(() => document.querySelectorAll("canvas").length), 1);
  });

  test("applyEdit splices the source, and undo and redo step through revisions", async (screen) => {
    await fillForm(screen);
    const ref = await screen.ref("#save");
    const label = '{a} <b> & "c"';
    const [first, second] = await screen.page.run(
      ([target, text]) =>
        Promise.all([self.sandbox.applyEdit(target, { text }), self.sandbox.applyEdit(target, { className: "px-4" })]),
      [ref, label],
    );
    assert.match(first.diff, /^-.*>Save</m);
    assert.equal(second.source, first.source.replace("px-2", "px-4"));
    assert.equal((await screen.sandbox.describeElements([ref]))[0].text, label);
    assert.deepEqual(await place(screen), ["hi", "hi", "loud 1", "loud 1", 120, "notes"]);

    const refusal = await screen.sandbox.applyEdit(await screen.id("#carded"), { text: "x" }).catch((error) => error);
    assert.deepEqual([refusal.code, refusal.data.diagnostics[0].range.start.line], [-32602, 6]);
    assert.equal((await screen.sandbox.undo()).source, first.source);
    assert.equal((await screen.sandbox.undo()).source, FORM);
    assert.deepEqual([await screen.sandbox.undo(), await screen.text("#save")], [null, "Save"]);
    assert.equal((await screen.sandbox.redo()).source, first.source);
    assert.equal(
      (await screen.sandbox.applyEdit(await screen.id("#carded"), { attribute: "title", value: "t" })).count,
      2,
    );
    assert.equal(await screen.sandbox.redo(), null);
    await screen.sandbox.applyEdit(ref, { remove: true });
    await assert.rejects(screen.sandbox.applyEdit(ref, { text: "x" }), { code: -32003 });
  });
});
