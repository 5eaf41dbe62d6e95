// A source is tried out of sight, and each finding leads to its JSX.
import assert from "node:assert/strict";
import { COUNTER, screenSuite, slice } from "../screen/suite.mjs";

const FLAWED = `export default () => (
  <main className="bg-white p-4">
    <p id="faint" className="text-gray-100">Hard to read</p>
    <div id="wide" className="w-[900px]"><p>Too wide for a phone</p></div>
    <div className="w-20 overflow-hidden"><p id="cut" className="whitespace-nowrap">A sentence that does not fit</p></div>
    {[1, 2].map((it) => <button id="mute" key={it} className="size-6" />)}
    <img id="lost" src="/logo.png" alt="Logo" width="20" height="20" />
  </main>
);`;

/** Each of these looks like a flaw, and is none. */
const SOUND = `export default () => (
  <main className="p-4">
    <p className="w-20 truncate">A sentence that ends in an ellipsis</p>
    <p className="w-20 line-clamp-1">A sentence that is clamped</p>
    <div className="overflow-x-auto"><p className="w-[900px]">A table that scrolls</p></div>
    <div className="h-0 overflow-hidden"><p>A closed panel</p></div>
    <p className="bg-gradient-to-r from-black to-blue-900 text-white">On a gradient</p>
    <div className="relative"><div className="absolute inset-0 bg-black" /><p className="relative text-white">On a layer</p></div>
    <h1 className="bg-gradient-to-r from-black to-blue-900 bg-clip-text text-transparent">Filled</h1>
    <button disabled className="text-gray-200">Off</button>
    <button><span className="sr-only">Close the dialog</span></button>
    <input placeholder="Search" /><img src="/placeholder.svg?width=20&height=20" alt="" />
  </main>
);`;

const ORDERS = `import { useEffect, useState } from "react";
export default function App({ api }) {
  const [rows, setRows] = useState();
  const [name, setName] = useState("");
  useEffect(() => void api.invoke("log.add", "load").then(setRows), []);
  return rows && <main><input aria-label="Name" value={name} onChange={(event) => setName(event.target.value)} />
    <button onClick={() => setRows([...rows, name])}>Add row</button><button onClick={() => rows.missing()}>Break</button><p>{rows.join()}</p></main>;
}`;

screenSuite((test) => {
  test("each kind of finding has its element's range, and the live screen is untouched", async (screen) => {
    await screen.render(COUNTER);
    await screen.press("button");
    const { ok, findings } = await screen.sandbox.check(FLAWED);
    const found = Object.fromEntries(
      findings.map(({ code, range }) => [code, /id="(\w+)"/.exec(slice(FLAWED, range))[1]]),
    );
    assert.deepEqual(found, {
      "low-contrast": "faint",
      overflow: "wide",
      "clipped-text": "cut",
      "no-name": "mute",
      "broken-image": "lost",
    });
    assert.deepEqual([ok, findings.length, await screen.text(), await screen.seen("faults")], [true, 5, "Count 1", []]);
    assert.equal(await screen.page.run(() => document.querySelectorAll("iframe").length), 1);
  });

  test("what is meant is no finding, and nothing at all is one", async (screen) => {
    assert.deepEqual((await screen.sandbox.check(SOUND)).findings, []);
    const blank = await screen.sandbox.check(
      'export default () => <main className="min-h-screen bg-gray-50"><p /></main>;',
    );
    assert.deepEqual(
      blank.findings.map(({ code }) => code),
      ["blank"],
    );
    const broken = await screen.sandbox.check("export default () => <p>;");
    assert.deepEqual([broken.ok, broken.diagnostics[0].code], [false, "syntax"]);
  });

  test("no handler is called unasked, and steps find what throws", async (screen) => {
    const waiting = await screen.sandbox.check(ORDERS);
    assert.deepEqual(
      [waiting.ok, waiting.findings, waiting.diagnostics.map(({ code }) => code)],
      [true, [], ["not-answered"]],
    );
    const steps = [
      { role: "textbox", name: "Name", fill: "Figs" },
      { role: "button", name: "add", click: true },
      { role: "button", name: "Break", click: true },
      { role: "link", name: "Home", click: true },
    ];
    const { ok, outline, faults, diagnostics } = await screen.sandbox.check(ORDERS, {
      steps,
      mock: { "log.add": ["Plums"] },
    });
    assert.match(outline, /"Plums,Figs"/);
    assert.deepEqual(
      [ok, faults.map(({ range }) => range.start.line), diagnostics.map(({ message }) => message)],
      [false, [7], ['Step 4: The link "Home" is not on the screen.']],
    );
    assert.deepEqual(await screen.seen("calls"), []);
    await screen.page.run((source) => sandbox.check(source, { registry }), ORDERS);
    assert.deepEqual(await screen.seen("calls"), ["load"]);
  });

  test("a page's findings lead to its markup", { profile: "html" }, async (screen) => {
    const page = '<body style="background: #111"><h1 style="color: #fff">Title</h1><p>Black on black</p></body>';
    const { findings } = await screen.sandbox.check(page);
    assert.deepEqual(
      findings.map(({ code, range }) => [code, slice(page, range)]),
      [["low-contrast", "<p>Black on black</p>"]],
    );
  });
});
