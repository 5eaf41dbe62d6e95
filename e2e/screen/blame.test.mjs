// Faults that come without a stack in the source are put on their own lines all the same.
import assert from "node:assert/strict";
import { screenSuite, slice } from "./suite.mjs";

const IMPORTS = 'import { Component, memo, useEffect, useReducer, useState } from "react";\n\n';
const app = (body, before = "") => `${IMPORTS}${before}\nexport default function App() {\n  ${body}\n}`;
const STATE = "const [n, setN] = useState(0);\n";

/** Each source, with the text that is to blame. One that ends in `…` is its start. */
async function assertBlamed(screen, cases) {
  const found = [];
  for (const [source, blamed] of cases) {
    const { text } = await screen.refused(source);
    found.push(blamed.endsWith("…") ? `${text.slice(0, blamed.length - 1)}…` : text);
  }
  assert.deepEqual(
    found,
    cases.map(([, blamed]) => blamed),
  );
}

screenSuite((test) => {
  test("state that is set on every render is blamed on the call", (screen) =>
    assertBlamed(screen, [
      [app(`${STATE} return <button onClick={setN(n + 1)}>{n}</button>;`), "setN(n + 1)"],
      [app(`${STATE} setN(n + 2);\n return <p>{n}</p>;`), "setN(n + 2)"],
      [app(`${STATE} const add = (by) => { setN(n + by); };\n return <button onClick={add(3)} />;`), "add(3)"],
      [app("const [n, send] = useReducer((a) => a + 1, 0);\n return <button onClick={send()} />;"), "send()"],
      [
        app("return <Row />;", `const Row = memo(() => { ${STATE} return <b onClick={setN(n + 4)} />; });`),
        "setN(n + 4)",
      ],
      [app("return <p>{useN()}</p>;", `function useN() { ${STATE} setN(n + 5); return n; }`), "setN(n + 5)"],
    ]));

  test("a value that is no Error is blamed on its throw", (screen) =>
    assertBlamed(screen, [
      [app('throw "text";'), 'throw "text";'],
      [app("return <Row />;", "function Row() { throw { code: 4 }; }"), "throw { code: 4 };"],
      [app("throw null;"), "throw null;"],
      [app("throw undefined;"), "throw undefined;"],
      [app('try { throw "one"; } catch {}\n throw 0, "two";'), 'throw 0, "two";'],
      [app("return null;", "throw 404;"), "throw 404;"],
      [app("return null;", 'enum E { A }\nthrow "lowered";'), 'throw "lowered";'],
      [app("return null;", 'await Promise.reject("no");'), 'reject("no")'],
      [app("return null;", 'await new Promise((_, fail) => { fail("no"); });'), 'fail("no")'],
      ['\nexport default function mount(root) {\n  throw "mounting";\n}', 'throw "mounting";'],
      [`${IMPORTS}export default class extends Component {\n render() { throw "class"; } }`, 'throw "class";'],
      [{ files: { "App.tsx": 'import "./b"; export default () => null;', "b.ts": '\n\nthrow "b";' } }, 'throw "b";'],
    ]));

  test("such a value has its range in a later fault too", async (screen) => {
    const source = app(`useEffect(() => { throw "effect"; }, []);
      return <p><b onClick={() => { throw "handler"; }} /><i onClick={async () => { await 0; throw { late: 1 }; }} /></p>;`);
    await screen.render(source);
    await screen.press("b");
    await screen.press("i");
    assert.deepEqual(
      (await screen.seen("faults", 3)).map(({ range }) => slice(source, range)),
      ['throw "effect";', 'throw "handler";', "throw { late: 1 };"],
    );
  });

  test("a default export that is no component is blamed itself", async (screen) => {
    const App = "\nconst App = () => <p />;\n";
    await assertBlamed(screen, [
      [`${App}export default 42;`, "export default 42;"],
      [`${App}export default { App };`, "export default { App };"],
      [`${App}export default <App />;`, "export default <App />;"],
      [`${App}export default [App];`, "export default [App];"],
      [`${App}let Later;\nexport default Later;`, "export default Later;"],
      [`${App}const title = "a";\nexport { title as default };`, "title as default"],
      [`${App}module.exports = null;`, "module.exports = null;"],
      [{ files: { "App.tsx": '\nexport { default } from "./a.json";', "a.json": "{}" } }, "default"],
    ]);
    assert.match((await screen.refused(`${App}export default <App />;`)).message, /default export must be a component/);
  });

  test("what React refuses after a component has returned is blamed on that component or tag", (screen) =>
    assertBlamed(screen, [
      ["\nfunction App() { return { a: 1 }; }\nexport default App;", "function App() {…"],
      ["\nconst App = () => ({ a: 1 });", "App = () =>…"],
      [`${IMPORTS}class App extends Component {}\nexport default App;`, "class App extends Component {}"],
      [app("const tags = {};\n return <tags.Missing />;"), "<tags.Missing />"],
      [app("const Icon = <b />;\n return <p><i /><Icon size={1} /></p>;"), "<Icon size={1} />"],
      [app('return <p><b style="color: red" /></p>;'), '<b style="color: red" />'],
    ]));

  test("a component that skips a hook is blamed, and not its use", async (screen) => {
    const row = `function Row() { ${STATE} if (n) return null; useState(); return <b onClick={() => setN(1)} />; }`;
    const source = app("return <Row />;", row);
    await screen.render(source);
    await screen.press("b");
    const [{ message, range }] = await screen.seen("faults", 1);
    assert.match(message, /fewer hooks/);
    assert.equal(slice(source, range), row);
  });
});
