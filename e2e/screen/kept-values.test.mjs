// A top-level value lasts for as long as its code does, and all that it depends on.
import assert from "node:assert/strict";
import { open } from "./edited.mjs";
import { screenSuite, slice } from "./suite.mjs";

const SHOP = `import { useSyncExternalStore } from "react";
import { create } from "zustand";
const STEP = 1;
const useCart = create((set) => ({ count: 0, add: () => set((cart) => ({ count: cart.count + STEP })) }));
let likes = 0;
const listeners = new Set();
const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));
const like = () => (likes++, listeners.forEach((listener) => listener()));
export default function App() {
  const { count, add } = useCart();
  const liked = useSyncExternalStore(subscribe, () => likes);
  return <div><h1>Shop</h1><button id="add" onClick={add}>{count}</button><button id="like" onClick={like}>{liked}</button></div>;
}`;

const ROUTES = `import { createBrowserRouter, Link, RouterProvider } from "react-router-dom";
import { useState } from "react";
const Home = () => <Link to="/about">About us</Link>;
function About() { const [n, set] = useState(0); return <h1 onClick={() => set(n + 1)}>Story {n}</h1>; }
const router = createBrowserRouter([{ path: "/", element: <Home /> }, { path: "/about", element: <About /> }]);
export default () => <RouterProvider router={router} />;`;

screenSuite((test) => {
  test("a store stays through edits to other code, and starts again when its own changes", async (screen) => {
    const app = await open(screen, SHOP);
    const pressBoth = async (text) => {
      for (const button of ["#add", "#like"]) await screen.press(button);
      await screen.waitForText("div", text);
    };
    await pressBoth("Shop11");
    assert.deepEqual(await app.edit("Shop", "Market", "const STEP", "// A comment\nconst   STEP"), []);
    await pressBoth("Market22");
    assert.deepEqual(await app.edit("likes++", "likes += 10"), []);
    await pressBoth("Market312");
    assert.deepEqual(await app.edit("STEP = 1", "STEP = 5"), [
      'App has lost the state "count", since the edit has changed the store that holds it.',
    ]);
    await pressBoth("Market522");
    await app.render({ fresh: true });
    assert.equal(await screen.text(), "Market00");
  });

  test("a router stays on its page, also when it gets another route", async (screen) => {
    const app = await open(screen, ROUTES);
    await screen.press("a");
    await screen.waitForText("h1", "Story 0");
    await screen.press("h1");
    await app.edit("Story", "Tale");
    assert.equal(await screen.text(), "Tale 1");
    const dropped = await app.edit("}]);", '}, { path: "/shop", element: <p>Shop</p> }]);');
    await screen.waitForText("h1", "Tale 0");
    assert.match(dropped.join(), /^About has lost its state/);
    await app.render({ fresh: true });
    await screen.waitForText("a", "About us");
  });

  test("a component that a call makes keeps its state, and shows the code that it wraps", async (screen) => {
    const app = await open(
      screen,
      `import { createContext, memo, useContext, useState } from "react";
      const { Provider, useName } = ((Name = createContext("")) => ({ Provider: Name, useName: () => useContext(Name) }))();
      const withCount = (Inner) => (props) => {
        const [n, set] = useState(0);
        return <b onClick={() => set(n + 1)}><Inner {...props} />{n}</b>;
      };
      const Label = () => <i>Hello {useName()}</i>;
      const Counted = memo(withCount(Label));
      export default () => <Provider value="Ada"><Counted /></Provider>;`,
    );
    await screen.press("b");
    assert.deepEqual(await app.edit("Hello", "Bye", "Ada", "Bo"), []);
    assert.equal(await screen.text(), "Bye Bo1");
    assert.deepEqual(await app.edit("n + 1", "n + 2"), []);
    await screen.press("b");
    assert.equal(await screen.text(), "Bye Bo3");
  });

  test("only the statements that an edit reaches are run again, in any file", async (screen) => {
    const app = await open(screen, {
      "App.tsx": `import "./style.css"; import { total } from "./all"; import Title from "./Title";
        note("app"); note("total " + total);
        export default () => <p><Title />{total}</p>;`,
      "Title.tsx": 'note("title"); export default () => <b>Sum</b>;',
      "all.ts": 'export * from "./sum";',
      "sum.ts": 'import data from "./data.json"; note("sum"); export const total = data.a + data.b;',
      "data.json": '{ "a": 1, "b": 2 }',
      "style.css": "b { color: rgb(1, 2, 3) }",
    });
    assert.deepEqual(await app.notes(), ["sum", "title", "app", "total 3"]);
    await app.edit("Sum", "All");
    assert.deepEqual([await app.notes(), await screen.text()], [[], "All3"]);
    await app.edit('"b": 2', '"b": 5');
    assert.deepEqual([await app.notes(), await screen.text()], [["total 6"], "All6"]);
    assert.equal(await screen.page.inFrame(() => getComputedStyle(document.querySelector("b")).color), "rgb(1, 2, 3)");
  });

  test("a value is made anew with the statements that change it, and not for those that read it", async (screen) => {
    const app = await open(
      screen,
      `const rows = [];
      function add(row) { rows.push(row); }
      add("a");
      for (const name of ["b"]) rows.push(name);
      const names = {};
      names.first = "x";
      let limit = 1;
      if (rows.length) limit = 2;
      console.log("rows", rows.length);
      export default () => <p onClick={() => add("!")}>Is {rows.join("")} {Object.values(names).join("")} {limit}</p>;`,
    );
    await screen.press("p");
    await app.edit('"rows"', '"count"', "Is", "Has");
    assert.equal(await screen.text(), "Has ab! x 2");
    await app.edit('add("a")', 'add("c")', "names.first", "names.other", "limit = 2", "limit = 3");
    assert.equal(await screen.text(), "Has cb x 3");
    await app.edit('add("c");', "");
    assert.equal(await screen.text(), "Has b x 3");
  });

  test("a page that was loaded with lazy stays open, and shows an edit", async (screen) => {
    const app = await open(screen, {
      "App.tsx": `import { lazy, Suspense } from "react"; const Page = lazy(() => import("./Page"));
        export default () => <Suspense fallback="Wait"><Page /></Suspense>;`,
      "Page.tsx": `import { useState } from "react";
        export default function Page() { const [n, set] = useState(0); return <p onClick={() => set(1)}>One {n}</p>; }`,
    });
    await screen.waitForText("p", "One 0");
    await screen.press("p");
    await app.edit("One", "Two");
    assert.equal(await screen.text(), "Two 1");
  });

  test("an edit that fails takes nothing from the values that it shared", async (screen) => {
    const app = await open(screen, SHOP);
    await screen.press("#like");
    await assert.rejects(
      app.edit("export default", 'setInterval(() => note("tick"), 5); self.no.such; export default'),
    );
    await screen.press("#like");
    assert.deepEqual([await app.notes(), await screen.text()], [[], "Shop02"]);
    await app.edit('setInterval(() => note("tick"), 5); self.no.such; ', "");
    assert.equal(await screen.text(), "Shop02");
  });

  test("code that was kept leads to its present lines, by its elements and by its faults", async (screen) => {
    const rest = `const badge = <i>New</i>;
      function fail() { /* Why not */ return self.no.such; }
      const Row = () => <b onClick={() => fail()}>Row</b>;`;
    await screen.render(`${rest} export default () => <p>{badge}<Row /></p>;`);
    const source = `const Top = () => <hr />;\n\n${rest.replace("/* Why not */", "\n")}
      export default () => <p><Top />{badge}<Row /></p>;`;
    await screen.render(source);
    for (const [tag, jsx] of Object.entries({ i: "<i>New</i>", b: "<b onClick={() => fail()}>Row</b>" })) {
      await screen.sandbox.applyEdit(await screen.id(tag), { text: "X" });
      assert.equal((await screen.sandbox.undo()).source, source);
      const [{ range }] = (await screen.context(tag)).selection;
      assert.equal(slice(source, range), jsx);
    }
    await screen.press("b");
    const [{ range }] = await screen.seen("faults", 1);
    assert.equal(range.start.line, 5);
    assert.match(source.slice(range.start.offset), /^(self\.no\.|no\.|\.)?such|^return/);
  });

  test("what kept code has put on the page stays, and what changed code has goes", async (screen) => {
    const app = await open(
      screen,
      `import { useEffect } from "react";
      import { createRoot } from "react-dom/client";
      document.body.classList.add("top");
      const Toast = () => <u>Saved</u>;
      createRoot(document.body.appendChild(document.createElement("aside"))).render(<Toast />);
      export default function App() {
        useEffect(() => { document.body.classList.add("effect"); }, []);
        return <p>One</p>;
      }`,
    );
    const page = () => screen.page.inFrame(() => [...document.body.classList, document.body.textContent].sort());
    await app.edit("One", "Two", "Saved", "Sent");
    await screen.waitForText("aside", "Sent");
    assert.deepEqual(await page(), ["TwoSent", "effect", "top"]);
    await app.edit('"top"', '"head"', '"effect"', '"other"', '"aside"', '"nav"');
    await screen.waitForText("nav", "Sent");
    assert.deepEqual(await page(), ["TwoSent", "head", "other"]);
  });

  test("mount code starts anew, whatever has changed", async (screen) => {
    const app = await open(
      screen,
      'let runs = 0; export default function mount(root, api) { root.append(++runs, "a"); }',
    );
    await app.edit('"a"', '"b"');
    assert.equal(await screen.text(), "1b");
  });
});
