// An edit renders the components that it has changed, or whose props it has, and no other.
import assert from "node:assert/strict";
import { grantAsk, open } from "./edited.mjs";
import { screenSuite } from "./suite.mjs";

const SHOP = `import { createContext, forwardRef, memo, useContext, useState } from "react";
const Unit = createContext("kg");
const TAX = 1;
function Price({ of }) { note("Price"); return <b>{of * TAX}{useContext(Unit)}</b>; }
const Row = forwardRef(({ of }, ref) => { note("Row"); return <li ref={ref}>Row <Price of={of} /></li>; });
const List = memo(() => { note("List"); return <ul><Row of={2} /></ul>; });
function Badge() { note("Badge"); return <i>new</i>; }
function Title({ text }) { note("Title"); return <h1>{text}{Badge()}{self.suffix}</h1>; }
function Tabs() {
  note("Tabs");
  const [isFirst, setFirst] = useState(true);
  return <nav onClick={() => setFirst(!isFirst)}>{isFirst ? <input title="a" /> : <input title="b" />}</nav>;
}
export default function App() { note("App"); return <main><Title text="Shop" /><List /><Tabs /><p>Open</p></main>; }`;

screenSuite((test) => {
  test("only the components that an edit reaches render", async (screen) => {
    const shop = await open(screen, SHOP);
    await shop.notes();
    for (const [before, after, rendered, text] of [
      ["Open", "Shut", ["App"], "ShopnewRow 2kgShut"],
      [">Row ", ">Line ", ["Row"], "ShopnewLine 2kgShut"],
      ["TAX = 1", "TAX = 3", ["Price"], "ShopnewLine 6kgShut"],
      ['"Shop"', '"Store"', ["App", "Title", "Badge"], "StorenewLine 6kgShut"],
      ["of={2}", "of={1}", ["List", "Row", "Price"], "StorenewLine 3kgShut"],
      ["<i>new", "<i>old", ["Title", "Badge"], "StoreoldLine 3kgShut"],
      ["const TAX", "/* A comment. */ const TAX", [], "StoreoldLine 3kgShut"],
    ]) {
      await shop.edit(before, after);
      assert.deepEqual([await shop.notes(), await screen.text()], [rendered, text], after);
    }
  });

  test("an edit to a global or to a context's default shows wherever it is read", async (screen) => {
    const shop = await open(screen, SHOP);
    await shop.edit("const TAX", 'self.suffix = "!"; const TAX');
    assert.equal(await screen.text("h1"), "Shopnew!");
    await shop.edit('"kg"', '"lb"');
    assert.equal(await screen.text("b"), "2lb");
  });

  test("an edit to what is written as the module loads, or as a parent renders, shows where it is read", async (screen) => {
    const app = await open(
      screen,
      `import { createContext, useContext, useRef, useState } from "react";
      const [config, Latest] = [{}, createContext()];
      let unit;
      function init(rate) { window.rate = rate; return true; }
      const isReady = init("a");
      const merged = Object.assign(config, { word: "b" });
      if (config) { var local = (self.block = "c"); }
      function useUnit() { const [word] = useState(""); unit = word + "d"; }
      function Reader({ box, model }) {
        note("Reader");
        return <b>{rate}{config.word}{block}{unit}{box.current}{model.get(1)}{useContext(Latest).current}</b>;
      }
      export default function App() {
        const [box, latest, [model, setModel]] = [useRef(), useRef(), useState(() => new Map())];
        const word = "g";
        useUnit();
        box.current = "e";
        model.set(1, "f");
        if (model) latest.current = word;
        const onClick = () => { box.current = "pressed"; setModel(new Map()); };
        return <Latest value={latest}><p onClick={onClick}>Open</p><Reader box={box} model={model} /></Latest>;
      }`,
    );
    let expected = "abcdefg";
    for (const letter of "abcdefg") {
      await app.edit(`"${letter}"`, `"${letter.toUpperCase()}"`);
      assert.equal(await screen.text("b"), (expected = expected.replace(letter, letter.toUpperCase())));
    }
    await app.notes();
    await app.edit("Open", "Shut", '"pressed"', '"clicked"');
    assert.deepEqual(await app.notes(), []);
  });

  test("what reads the grants shows a new one at the next edit", async (screen) => {
    const grants =
      'import { useApi } from "vivarium"; const Grants = () => <b>{useApi().capabilities.at(-1).name}</b>;';
    const app = await open(screen, `${grants} export default () => <p>One <Grants /></p>;`);
    await grantAsk(screen);
    await app.edit("One", "Two");
    assert.equal(await screen.text(), "Two ask");
  });

  test("an element that was passed over leads to its place in the new text", async (screen) => {
    const shop = await open(screen, SHOP);
    const id = await screen.id("b");
    await shop.edit("const Unit", "const Other = () => <hr />;\nconst Unit", "<main>", "<main><Other />");
    const [{ range, callSites }] = (await screen.context("b")).selection;
    assert.deepEqual([await screen.id("b"), range.start.line], [id, 5]);
    assert.deepEqual(
      callSites.map((site) => site.range.start.line),
      [6, 7, 15],
    );
  });

  test("a component that was passed over renders by React's own rules afterwards", async (screen) => {
    const shop = await open(screen, SHOP);
    await screen.page.inFrame(() => void (document.querySelector("input").mark = true));
    await shop.edit("Open", "Shut");
    await screen.press("nav");
    await screen.page.waitInFrame(() => document.querySelector("input").title === "b");
    assert.equal(await screen.page.inFrame(() => document.querySelector("input").mark), true);
  });

  test("after an edit that throws, the next one reaches what that one passed over", async (screen) => {
    const shop = await open(screen, SHOP);
    await assert.rejects(shop.edit('note("Tabs")', "note(null.Tabs)", "Open", "Shut"));
    await shop.edit("null.Tabs", '"Tabs"', "TAX = 1", "TAX = 5", "<i>new", "<i>old");
    assert.equal(await screen.text(), "ShopoldRow 10kgShut");
  });
});
