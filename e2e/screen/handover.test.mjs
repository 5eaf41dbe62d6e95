// What passes from one screen to the next, and what must not.
import assert from "node:assert/strict";
import { screenSuite } from "./suite.mjs";

const PLAIN = { profile: null };
const mount = (body) => `export default function mount(root, api) { ${body} }`;
const html = (text, then = "") => mount(`root.innerHTML = ${JSON.stringify(text)}; ${then}`);
const checked = (screen) =>
  screen.page.inFrame(() => Array.from(document.querySelectorAll(":checked"), (node) => node.value).join());

screenSuite((test) => {
  test("a load that an edit cuts short leaves no error in the state that is kept", async (screen) => {
    await screen.page.run(() => {
      const answer = new Promise((resolve) => (self.answer = resolve));
      self.registry.grant({ name: "load", description: "Slow" }, () => (self.seen.calls.push(1), answer));
    });
    const source = (title) => `import { useEffect, useState } from "react";
      export default function App({ api }) {
        const [data, setData] = useState();
        const [error, setError] = useState();
        useEffect(() => void api.invoke("load", "${title}").then(setData, setError), []);
        return <p title="${title}">{error?.message ?? data}</p>;
      }`;
    for (const title of ["a", "b"]) await screen.render(source(title));
    await screen.seen("calls", 2);
    await screen.page.run(() => self.answer("loaded"));
    await screen.page.waitInFrame(() => document.querySelector("p").textContent);
    assert.equal(await screen.text(), "loaded");
  });

  test("a style that code adds unless it is there outlasts an edit", async (screen) => {
    const source = (width) => `if (!document.getElementById("own")) {
        document.head.append(Object.assign(document.createElement("style"), { id: "own" }));
        document.querySelector("#own").textContent = "p { width: ${width}px }";
      }
      export default () => <p>Text</p>;`;
    for (const width of [10, 20]) await screen.render(source(width));
    assert.equal(await screen.page.inFrame(() => document.querySelector("p").offsetWidth), 20);
  });

  test("an edit to a default shows, unless the person has changed that field", async (screen) => {
    const source = (word, on) => `export default () => <form><input id="a" defaultValue="${word}" />
      <input id="b" defaultValue="${word}" /><textarea defaultValue="${word}" />
      <input type="checkbox" value="box" defaultChecked={${on}} /></form>;`;
    await screen.render(source("old", false));
    await screen.page.inFrame(() => void (document.getElementById("b").value = "typed"));
    await screen.render(source("new", true));
    const values = await screen.page.inFrame(() => Array.from(document.forms[0].elements, (node) => node.value));
    assert.deepEqual([...values, await checked(screen)], ["new", "typed", "new", "box", "box"]);
  });

  test("a chosen radio button survives an edit, and a failed one", PLAIN, async (screen) => {
    const radios = "<input type=radio name=size value=s checked><input type=radio name=size value=m id=m>";
    await screen.render(html(radios));
    await screen.press("#m");
    await screen.refused(html(radios, "throw new Error('no');"));
    assert.equal(await checked(screen), "m");
    await screen.render(html(`${radios}<p>More</p>`));
    assert.equal(await checked(screen), "m");
  });

  test("a value that code set gives way to the new code's, and a typed one does not", PLAIN, async (screen) => {
    const source = (word) => html("<input id=a><input id=b>", `for (const i of root.children) i.value = "${word}";`);
    await screen.render(source("old"));
    await screen.page.clickIn("#b");
    await screen.page.type("!");
    await screen.page.waitInFrame(() => document.getElementById("b").value === "old!");
    for (const word of ["new", "newer"]) await screen.render(source(word));
    const values = await screen.page.inFrame(() => Array.from(document.querySelectorAll("input"), (i) => i.value));
    assert.deepEqual(values, ["newer", "old!"]);
  });

  test("the old screen's cleanup does not undo what the new one set on the page", async (screen) => {
    const source = `import { useEffect } from "react";
      export default function App() {
        useEffect(() => (document.body.classList.add("lit"), () => document.body.classList.remove("lit")), []);
        return <main><p>Text</p>`;
    const isLit = () => screen.page.inFrame(() => document.body.classList.contains("lit"));
    await screen.render(`${source}</main>; }`);
    await screen.openStream();
    await screen.write(source);
    await screen.endStream("</main>; }");
    assert.ok(await isLit());
    const lit = mount(
      `document.body.classList.add("lit"); api.onUnmount(() => document.body.classList.remove("lit"));`,
    );
    for (const text of [lit, `${lit}\n`]) {
      await screen.render(text);
      assert.ok(await isLit());
    }
  });

  test("a theme that is set during a stream outlasts its failure", async (screen) => {
    await screen.render("export default () => <p>Old</p>;");
    await screen.openStream();
    await screen.write("export default function App() { return <main><p>New</p>");
    await screen.sandbox.setTheme({ mode: "dark" });
    assert.ok((await screen.endStream("<<")).error);
    assert.ok(await screen.page.inFrame(() => document.documentElement.classList.contains("dark")));
  });

  test("attributes and sheets that a screen put on the page go with it", PLAIN, async (screen) => {
    await screen.render(
      mount(`document.documentElement.dataset.theme = "night"; document.body.dir = "rtl";
        const sheet = new CSSStyleSheet(); sheet.replaceSync("p { display: none }");
        document.adoptedStyleSheets = [sheet];`),
    );
    const look = () =>
      screen.page.inFrame(() => [
        document.documentElement.dataset.theme ?? "",
        document.body.dir,
        document.adoptedStyleSheets.length,
      ]);
    await screen.refused(mount(`document.body.dir = "auto"; throw new Error("no");`));
    assert.deepEqual(await look(), ["night", "rtl", 1]);
    await screen.render(html("<p>Next</p>"));
    assert.deepEqual(await look(), ["", "", 0]);
  });

  test("a query from new code does not find the screen that it replaces", PLAIN, async (screen) => {
    const count = `root.append(document.querySelectorAll("li, .on").length, !document.querySelector(".on"));`;
    await screen.render(html("<li class=on></li><li></li>"));
    await screen.render(html("<li></li>", count));
    assert.equal(await screen.text(), "1true");
  });

  test("code that writes the whole body and then throws leaves nothing behind", PLAIN, async (screen) => {
    await screen.render(html("<p>Good</p>"));
    const id = await screen.id("p");
    await screen.refused(mount(`document.body.innerHTML = "<h1>Bad</h1>"; throw new Error("no");`));
    assert.equal(await screen.text("body"), "Good");
    assert.deepEqual(
      (await screen.sandbox.listIds()).map((each) => each.id),
      [id],
    );
  });

  test("a custom element can be defined again by the next revision", PLAIN, async (screen) => {
    const source = (word) => `class Note extends HTMLElement {
        static observedAttributes = ["mark"];
        #word = "${word}";
        connectedCallback() { this.append(this.#word); }
        attributeChangedCallback(name, old, value) { this.append(value); }
      }
      customElements.define("my-note", Note);
      ${html("<my-note mark=!></my-note>", 'root.append(new Note(), document.createElement("my-note"));')}`;
    for (const word of ["a", "b"]) await screen.render(source(word));
    assert.deepEqual([await screen.text(), await screen.seen("faults")], ["!bbb", []]);
  });

  test("without JSX, an id does not pass to a look-alike beyond a divider", PLAIN, async (screen) => {
    const cards = (...names) => html(names.map((name) => `<div><h2>${name}</h2></div><hr>`).join(""));
    await screen.render(cards("A", "B", "C"));
    const idOf = () =>
      screen.page.inFrame(() => Array.from(document.querySelectorAll("h2"), (h) => h.parentNode.dataset.vivId));
    const before = await idOf();
    await screen.render(cards("B", "C"));
    assert.deepEqual(await idOf(), before.slice(1));
  });

  test("a failed revision leaves a component's static members alone", async (screen) => {
    const source = (word, end = "") => `import { useState } from "react";
      function Tabs() { return null; }
      Tabs.Label = () => <b>${word}</b>;
      export default function App() { const [n, setN] = useState(0);
        return <button onClick={() => setN(n + 1)}>{n}<Tabs.Label /></button>; } ${end}`;
    await screen.render(source("good"));
    await screen.refused(source("bad", "null.x;"));
    await screen.press("button");
    await screen.page.waitInFrame(() => document.querySelector("button").textContent[0] === "1");
    assert.equal(await screen.text(), "1good");
  });

  test("a class with private fields is cleaned up at an edit", async (screen) => {
    const source = (word) => `import { Component } from "react";
      export default class App extends Component { #word = "${word}";
        componentWillUnmount() { console.log(this.#word); }
        render() { return <p>{this.#word}</p>; } }`;
    await screen.render(source("one"));
    await screen.render(source("two"));
    await screen.idle();
    assert.deepEqual([await screen.text(), await screen.seen("faults")], ["two", []]);
  });

  test("a portal's container that state holds outlasts an edit", async (screen) => {
    const source = (word) => `import { useState } from "react"; import { createPortal } from "react-dom";
      export default function App() { const [el] = useState(() => document.body.appendChild(document.createElement("div")));
      return createPortal(<b>${word}</b>, el); }`;
    for (const word of ["a", "b", "c"]) await screen.render(source(word));
    assert.equal(await screen.text("b"), "c");
  });

  test("a channel that posts to itself stops with its screen", PLAIN, async (screen) => {
    await screen.render(
      mount(`const { port1, port2 } = new MessageChannel(); self.turns = 0;
        port1.onmessage = () => port2.postMessage(self.turns++); port2.postMessage(0);`),
    );
    await screen.page.waitInFrame(() => self.turns > 1);
    await screen.render(html("Next"));
    const turns = async () => (await screen.idle(), screen.page.inFrame(() => self.turns));
    assert.equal(await turns(), await turns());
  });

  test("defaultProps that an edit removes are gone", async (screen) => {
    const source = (line) => `function Word({ text = "own" }) { return text; } ${line} export default () => <Word />;`;
    await screen.render(source('Word.defaultProps = { text: "old" };'));
    await screen.render(source(""));
    assert.equal(await screen.text(), "own");
  });

  test("a provider that never answers is a fault, and the next screen shows", PLAIN, async (screen) => {
    await screen.render(mount("api.onUnmount(() => new Promise(() => {}));"));
    await screen.render(mount('root.append(api.state ?? "none");'));
    assert.equal(await screen.text(), "none");
    assert.match((await screen.seen("faults", 1))[0].message, /onUnmount provider gave no answer/);
  });
});
