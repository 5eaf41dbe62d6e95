// A hook keeps its state wherever an edit puts it, until the edit gives it something else to start with.
import assert from "node:assert/strict";
import { open } from "./edited.mjs";
import { screenSuite } from "./suite.mjs";

const HOOKS = `import { useEffect, useId, useMemo, useReducer, useRef, useState, useSyncExternalStore, useTransition } from "react";
import { useNavigate } from "react-router-dom";`;

const DECLARATIONS = [
  "const [a, setA] = useState(0); bump.push(() => setA(a + 1)); shown.a = a;",
  "const [b, setB] = useState(0); bump.push(() => setB(b + 1)); shown.b = b;",
  "const [c, addC] = useReducer((n) => n + 1, 0); bump.push(addC); shown.c = c;",
  "const d = useRef(0); bump.push(() => d.current++); shown.d = d.current;",
  "const e = useTally(); bump.push(e.add); shown.e = e.n;",
  "const f = useTally(); bump.push(f.add); shown.f = f.n;",
  'useEffect(() => (note("g on"), () => note("g off")), []);',
  "const [, startH] = useTransition();",
  "const i = useId();",
  "const j = useNavigate();",
  "const k = useSyncExternalStore(listen, () => 0);",
  "const l = useMemo(() => [], []);",
];

const programOf = (declarations) => `${HOOKS}
  const note = (line) => (self.log ??= []).push(line);
  const listen = () => (note("k on"), () => note("k off"));
  function useTally() { const [n, set] = useState(0); return { n, add: () => set(n + 1) }; }
  function Child() { const [n, set] = useState(0); return <i onClick={() => set(n + 1)}>{n}</i>; }
  export default function App() {
    const [clicks, setClicks] = useState(0);
    const bump = [() => setClicks(clicks + 1)], shown = {};
    ${declarations.join("\n")}
    return <p><b onClick={() => bump.forEach((each) => each())}>{JSON.stringify(shown)}</b><Child /></p>;
  }`;

screenSuite((test) => {
  test("seeded edits that add, remove and reorder hooks keep all the others, and the children", async (screen) => {
    let seed = 11;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    let [list, counts] = [[], {}];
    for (let step = 0; step < 25; step++) {
      const before = list;
      const absent = DECLARATIONS.filter((each) => !list.includes(each));
      list = step % 3 === 2 ? list.filter(() => random(3)) : [...list, ...absent.filter(() => !random(3))];
      list = list
        .map((each) => [random(100), each])
        .sort(([a], [b]) => a - b)
        .map(([, each]) => each);
      const { diagnostics } = await screen.render(programOf(list));
      const names = list.flatMap((each) => /shown\.(\w)/.exec(each)?.[1] ?? []);
      counts = Object.fromEntries(names.map((name) => [name, counts[name] ?? 0]));
      assert.deepEqual([await screen.text(), diagnostics], [JSON.stringify(counts) + step, []], `step ${step}`);

      const change = (name, text) => {
        const [was, is] = [before, list].map((each) => each.some((it) => it.includes(text)));
        return was === is ? [] : `${name} ${is ? "on" : "off"}`;
      };
      const notes = await screen.page.inFrame(() => self.log?.splice(0).sort() ?? []);
      assert.deepEqual(notes, [change("g", "g on"), change("k", "listen")].flat(), `step ${step}`);
      for (const tag of ["b", "i"]) await screen.press(tag);
      for (const name of names) counts[name]++;
    }
    assert.deepEqual(await screen.seen("faults"), []);
  });

  test("a state that is renamed, or moved into a hook, stays; one that is replaced is named", async (screen) => {
    const app = await open(
      screen,
      `${HOOKS} /* hook */
      export default function App() {
        const [n, setN] = useState(1);
        return <b onClick={() => setN(n + 1)}>{n}</b>;
      }`,
    );
    await screen.press("b");
    assert.deepEqual(await app.edit("[n, setN]", "[m, setM]", "setN(n + 1)}>{n}", "setM(m + 1)}>{m}"), []);
    const hook = "function useOwn() { const [m, setM] = useState(1); return [m, setM]; }";
    assert.deepEqual(await app.edit("useState(1)", "useOwn()", "/* hook */", hook), []);
    assert.equal(await screen.text(), "2");
    assert.deepEqual(await app.edit("useState(1)", "useReducer((_, next) => next, 1)"), [
      'App has lost the state "m", since the edit has put another hook in its place.',
    ]);
    assert.equal(await screen.text(), "1");
  });

  test("a component that sets its state while it renders survives a new hook", async (screen) => {
    const app = await open(
      screen,
      `${HOOKS} export default function App() {
        /* first */ const [n, setN] = useState(0);
        /* last */ return <b onClick={() => setN(n + 1)}>{n}</b>;
      }`,
    );
    await screen.press("b");
    const added = 'const [seen, see] = useState(0); useTransition(); useEffect(() => note("on"), []);';
    await app.edit("/* first */", added, "/* last */", "if (seen !== n) see(n);", "{n}<", "{n}{seen}<");
    await screen.press("b");
    assert.deepEqual([await app.notes(), await screen.text()], [["on"], "22"]);
  });

  test("new seed data shows, from any file, function or prop, and the other state stays", async (screen) => {
    const app = await open(screen, {
      "App.tsx": `${HOOKS} import { FRUIT, makeNuts } from "./data";
        function List({ first }) { const [items] = useState(first); return <i>{items.join()}</i>; }
        export default function App() {
          const [fruit, setFruit] = useState(FRUIT);
          const [nuts] = useState(() => makeNuts());
          const [herbs] = useReducer((all) => all, ["mint"]);
          const [lucky] = useState(() => Math.random());
          const [n, setN] = useState(0);
          return <p title={lucky} onClick={() => (setN(n + 1), setFruit([]))}>
            {[n, fruit, nuts, herbs].join(" ")} <List first={["rye"]} /></p>;
        }`,
      "data.ts": 'export const FRUIT = ["pear"]; const NUT = "pecan"; export const makeNuts = () => [NUT];',
    });
    const lucky = () => screen.page.inFrame(() => document.querySelector("p").title);
    const first = await lucky();
    assert.deepEqual(await app.edit("pear", "plum", "pecan", "almond", "mint", "sage", "rye", "oat"), []);
    assert.equal(await screen.text(), "0 plum almond sage oat");
    await screen.press("p");
    await app.edit("almond", "hazel");
    assert.equal(await screen.text(), "1  hazel sage oat");
    assert.deepEqual(await app.edit("plum", "fig"), [
      'App has lost the state "fruit", since the edit has changed the value that it starts with.',
    ]);
    assert.deepEqual([await screen.text(), await lucky()], ["1 fig hazel sage oat", first]);
  });

  test("the warning about dropped state is at its component", async (screen) => {
    const source = (use) => `import { useState } from "react";
      function Tally() { const [n, set] = useState(0); return <b onClick={() => set(1)}>{n}</b>; }
      export default () => <p>${use}</p>;`;
    await screen.render(source("<Tally />"));
    assert.deepEqual((await screen.render(source("<u><Tally /></u>"))).diagnostics, []);
    await screen.press("b");
    const [{ severity, code, message, range }] = (await screen.render(source("<Tally />"))).diagnostics;
    assert.deepEqual([severity, code, range.start.line], ["warning", "state-dropped", 2]);
    assert.match(message, /^Tally has lost its state, since the edit has moved or wrapped it/);
  });

  const CONTROLS = `import { useForm } from "react-hook-form";
    import { Checkbox } from "@/components/ui/checkbox";
    import { Slider } from "@/components/ui/slider";
    import { Switch } from "@/components/ui/switch";
    import { Tabs, TabsList, TabsTrigger } from "@/components/ui/tabs";
    export default function App() {
      const { register } = useForm({ defaultValues: { city: "Oslo" } });
      return <div>
        <Tabs defaultValue="week" onValueChange={note}>
          <TabsList>{["day", "week", "month"].map((it) => <TabsTrigger key={it} id={it} value={it}>{it}</TabsTrigger>)}</TabsList>
        </Tabs>
        <Checkbox /><Switch defaultChecked /><Slider defaultValue={[10]} />
        <select defaultValue="b"><option>a</option><option>b</option><option>c</option></select>
        <input id="name" defaultValue="Ada" /><input id="city" {...register("city")} /><input id="box" type="checkbox" />
      </div>;
    }`;
  const NEW_DEFAULTS = [
    ['defaultValue="week"', 'defaultValue="month"'],
    ["<Checkbox />", "<Checkbox defaultChecked />"],
    ["<Switch defaultChecked />", "<Switch />"],
    ["[10]", "[60]"],
    ['defaultValue="b"', 'defaultValue="c"'],
    ["Ada", "Bo"],
    ["Oslo", "Rome"],
    ['type="checkbox"', 'type="checkbox" defaultChecked'],
  ].flat();
  const controls = (screen) =>
    screen.page.inFrame(() => {
      const find = (query) => document.querySelector(query);
      const ticks = ["[role=checkbox]", "[role=switch]"].map((query) => find(query).getAttribute("aria-checked"));
      const values = ["select", "#name", "#city"].map((query) => find(query).value);
      const slider = find("[role=slider]").getAttribute("aria-valuenow");
      return [find("[aria-selected=true]").id, ...ticks, slider, ...values, find("#box").checked].join(" ");
    });

  test("a new default shows in a control that nobody has touched", async (screen) => {
    const app = await open(screen, CONTROLS);
    assert.equal(await controls(screen), "week false true 10 b Ada Oslo false");
    await app.edit(...NEW_DEFAULTS);
    assert.deepEqual([await app.notes(), await controls(screen)], [[], "month true false 60 c Bo Rome true"]);
  });

  test("a control that the person has changed keeps their choice", async (screen) => {
    const app = await open(screen, CONTROLS);
    await screen.page.clickIn("#day");
    for (const field of ["#name", "#city"]) {
      await screen.page.clickIn(field);
      await screen.page.inFrame((query) => document.querySelector(query).select(), field);
      await screen.page.type("x");
      await screen.page.waitInFrame((query) => document.querySelector(query).value === "x", field);
    }
    await screen.page.inFrame(() => void (document.querySelector("select").value = "a"));
    await app.edit(...NEW_DEFAULTS);
    await app.notes();
    assert.equal(await controls(screen), "day true false 60 a x x true");
  });
});
