// Going back in the playground, edits to several elements, and the keyboard's focus.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  editor,
  failed,
  focused,
  frame,
  open,
  openOwn,
  page,
  paste,
  pasteInto,
  pick,
  rendered,
  revise,
  screenshot,
  text,
  ui,
  usePlayground,
  waitForText,
} from "./support.mjs";

usePlayground();

const counter = (title) => `import { useEffect, useState } from "react";
export default function App() {
  const [count, setCount] = useState(0);
  useEffect(() => console.log("effect"), []);
  return <main><h1>${title}</h1><button onClick={() => setCount(count + 1)}>Count {count}</button><input />
    <p>${"Enough text for a stream to draw something of it. ".repeat(20)}</p></main>;
}`;

const LIST = `const Tag = ({ children }) => <b className="p-1">{children}</b>;
export default function App() {
  return <main className="p-8">
    <h1>Title</h1>
    <h2>Subtitle</h2>
    <ul>{[1, 2, 3].map((n) => <li key={n}>Row {n}</li>)}</ul>
    <p><Tag>Red</Tag><Tag>Green</Tag></p>
  </main>;
}`;

/** A counter with state, and with one step to undo. */
async function openUsedCounter() {
  await openOwn(counter("First"));
  await revise(() => paste(counter("Second")));
  await frame.getByText("Count 0").click();
  await frame.locator("input").fill("typed");
}

async function assertKept() {
  await frame.getByRole("button", { name: "Count 1" }).waitFor();
  assert.equal(await frame.locator("input").inputValue(), "typed");
}

async function assertUndoWorks() {
  await revise(() => button("Undo").click());
  await frame.getByRole("heading", { name: "First" }).waitFor();
}

async function set(field, value) {
  await ui.getByLabel(field, { exact: true }).fill(value);
  await page.press("Enter");
}

test("Stop brings back the earlier screen with its state, and keeps Undo", async () => {
  await openUsedCounter();
  await button("+25%").click();
  await frame.getByRole("button", { name: "Count 0" }).waitFor();
  await button("Stop").click();
  await waitForText("#status", "Stopped");
  assert.equal(await focused(), "stop");
  await assertKept();
  assert.match(await editor().textContent(), /<\/main>/);
  await assertUndoWorks();
  await assertKept();
});

test("Restart runs the code again and keeps storage and Undo, in a stream too, and leaves the screen on broken text", async () => {
  await openUsedCounter();
  await page.inFrame(() => void localStorage.setItem("note", "kept"));
  await button("Clear").click();
  await revise(() => button("Restart").click());
  await waitForText("#log", "effect");
  await frame.getByRole("button", { name: "Count 0" }).waitFor();

  await button("+25%").click();
  await revise(() => button("Restart").click());
  assert.equal(await page.inFrame(() => localStorage.getItem("note")), "kept");

  await frame.getByText("Count 0").click();
  await frame.locator("input").fill("typed");
  await paste("export default () => <p>");
  await failed();
  await button("Restart").click();
  await waitForText("#status", "The last good screen stays");
  await assertKept();
  await revise(() => button("Undo").click());
  await assertUndoWorks();
});

test("a stream that ends, and Clear state, keep Undo", async () => {
  await openUsedCounter();
  await revise(() => button("Clear state").click());
  await frame.getByRole("button", { name: "Count 0" }).waitFor();
  await revise(() => button("Stream").click());
  await assertUndoWorks();
});

test("Undo on broken text returns to the last good text, and Redo gives the broken text back", async () => {
  await open("your-own");
  assert.ok(await button("Undo").isDisabled());
  await paste("export default () => <p>");
  await failed();
  await revise(() => button("Undo").click());
  await waitForText("#editor", "Paste what a model wrote");

  await openUsedCounter();
  await paste("export default () => null.crash;");
  await failed();
  await revise(() => button("Undo").click());
  await waitForText("#editor", "Second");
  assert.equal(await text("#problems"), "");
  await assertKept();
  await button("Redo").click();
  await failed();
  assert.equal(await editor().textContent(), "export default () => null.crash;");
});

test("an example can be reset, for good, and the reset undone", async () => {
  await open("todo-list");
  await revise(() => paste("export default () => <p>Mine</p>;"));
  await button("Reset the example").click();
  await frame.getByText("My Tasks").waitFor();
  await rendered();
  await button("Undo").click();
  await frame.getByText("Mine").waitFor();
  await button("Reset the example").click();
  await frame.getByText("My Tasks").waitFor();
  await ui.reload();
  await frame.getByText("My Tasks").waitFor();
});

test("a paste replaces the placeholder wherever the cursor is, and no other text", async () => {
  const source = "export default () => <p>Pasted</p>;";
  for (const target of [editor, () => ui.locator("body")]) {
    await open("your-own");
    await target().click();
    await revise(() => pasteInto(target(), source));
    assert.equal(await editor().textContent(), source);
  }
  await editor().click();
  await page.press("Control+End");
  await revise(() => pasteInto(editor(), " // More"));
  assert.equal(await editor().textContent(), `${source} // More`);
});

test("the focus stays on Remove, Undo and Redo, even when there is no more for them to do", async () => {
  await open("your-own");
  await pick("h1");
  for (const name of ["Remove", "Undo", "Redo"]) {
    await revise(() => button(name).press("Enter"));
    assert.ok(await button(name).isDisabled(), name);
    assert.equal(await focused(), name.toLowerCase());
  }
  // Pressed again, it does nothing.
  await page.press("Enter");
  assert.match(await text("#status"), /^Revision/);
});

test("every pane has a heading that names it, and so has all that takes the focus", async () => {
  await open("your-own");
  await pick("h1");
  const names = {
    Screen: ["Source", "Screen", "Selection", "Edit context", "Log"],
    Script: ["Script", "Result", "The host's orders", "What the model is told", "Log"],
  };
  for (const [view, panes] of Object.entries(names)) {
    await ui.getByRole("tab", { name: view }).click();
    assert.equal(await ui.locator(".pane:visible").count(), panes.length);
    for (const name of panes) {
      await ui.getByRole("region", { name, exact: true }).getByRole("heading", { name, exact: true }).waitFor();
    }
    for (const stop of await ui.locator(":is([tabindex='0'], button, select, input, .cm-content):visible").all()) {
      assert.match(await stop.ariaSnapshot(), /^- '?\w+ "/);
    }
  }
});

test("the pane says how many elements an edit will change", async () => {
  await openOwn(LIST);
  await pick("h1");
  await waitForText("#reach", /^An edit will change 1 element\.$/);
  await pick("li");
  await waitForText("#reach", "An edit will change 3 elements: the 1 picked, and 2 more from the same markup.");
  await pick("h1", "li", "li:last-child");
  await waitForText("#reach", "An edit will change 4 elements: the 3 picked, and 1 more from the same markup.");
  await screenshot("several");
  await pick("b");
  await waitForText("#reach", /change 2 elements.* A new text will change 1\.$/);
  await revise(() => set("Text", "Blue"));
  assert.deepEqual(await frame.locator("b").allTextContents(), ["Blue", "Green"]);
});

test("an edit goes to all that are picked, and is one step to undo", async () => {
  await openOwn(LIST);
  await pick("h1", "h2", "li");
  await revise(() => set("Classes", "italic"));
  assert.equal(await frame.locator(".italic").count(), 5);
  await waitForText("#log", "Changed 5 elements");
  await revise(() => button("Undo").click());
  assert.equal(await frame.locator(".italic").count(), 0);

  await pick("b", "b:last-child", "h1");
  await revise(() => set("Text", "Same"));
  assert.equal(await frame.getByText("Same").count(), 3);

  await pick("h1", "h2", "li", "li:last-child");
  await revise(() => button("Remove").click());
  assert.equal(await frame.locator("h1, h2, li").count(), 0);
  await revise(() => button("Undo").click());
  assert.equal(await frame.locator("h1, h2, li").count(), 5);
});

test("if one of the picked refuses an edit, none is changed", async () => {
  await openOwn(LIST.replace("Row {n}", "{n * 2}"));
  const before = await editor().textContent();
  await pick("h1", "li");
  await set("Text", "New");
  await waitForText("#refusal", /^Nothing was changed\..*computed/);
  assert.equal(await frame.locator("h1").textContent(), "Title");
  assert.equal(await editor().textContent(), before);
  assert.ok(await button("Redo").isDisabled());
});

test("a refusal offers the element that can be edited instead", async () => {
  await openOwn(`import Markdown from "react-markdown";
    export default () => <main className="p-8"><Markdown>{"One\\n\\nTwo"}</Markdown><h1>Rest</h1></main>;`);
  await pick("p:nth-of-type(2)");
  const part = await text("#selected-id");
  await button("Remove").click();
  await ui.locator("#refusal button").click();
  await page.waitFor((part) => document.querySelector("#selected-id").textContent !== part, part);
  assert.equal(await frame.locator("p").count(), 2);
});
