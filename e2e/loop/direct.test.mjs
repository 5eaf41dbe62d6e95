// A direct edit follows a value to its literal, and changes nothing else.
import assert from "node:assert/strict";
import { screenSuite } from "../screen/suite.mjs";

const DATA = `export const SHOP = { name: "Corner shop", home: "/home" };
export const plans = [
  { id: 7, name: "Basic", note: "Monthly", price: 9, perks: ["Mail", "Chat"] },
  { id: 8, name: "Pro", note: "Monthly", price: 29, perks: ["Mail", "Phone"] },
  { id: 9, name: "Team", note: "Yearly", price: 99, perks: ["Mail"] },
];
`;

const APP = `import { createContext, Fragment, useContext, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/lib/utils";
import { plans, SHOP } from "./data";

const WORDS = { en: { bye: "Goodbye" }, fr: { bye: "Salut" } };
const Words = createContext(null);
const Bye = () => <small>{useContext(Words).t("bye")}</small>;
const Stat = ({ label = "Unnamed", className, ...rest }) => <dfn className={cn("p-2 italic", className)} {...rest}>{label}</dfn>;
function Plan({ plan }) {
  const { name, note } = plan;
  return (
    <article>
      <h2>{name}</h2><i>{note}</i><b>{plan.price}</b>
      {plan.perks.map((perk, at) => <u key={at}>{perk}</u>)}
    </article>
  );
}
const toneOf = (isOn) => { if (isOn) return "Loud"; return "Quiet"; };

export default function App() {
  const [isOn, setOn] = useState(false);
  const [tab, setTab] = useState("All");
  const [todos, setTodos] = useState([{ text: "Milk", state: "Open" }, { text: "Eggs", state: "Open" }]);
  const sorted = useMemo(() => [...todos].reverse(), [todos]);
  return (
    <main>
      <h1><a href={SHOP.home}>{SHOP.name}</a></h1>
      <Stat label="Visits &amp; views" /><Stat label="Sales" title="Net" /><Stat />
      <section>{plans.map((plan) => <Plan key={plan.id} plan={plan} />)}</section>
      <Button id="on" onClick={() => setOn(!isOn)}>{isOn ? "Stop" : <><svg /> Start</>}</Button>
      <q className={\`flex \${isOn ? "bg-black" : "bg-white"}\`}>{toneOf(isOn)}</q>
      <nav>{["All", "Done"].map((it) => <button key={it} hidden={tab !== it} onClick={() => setTab(it)}>{it}</button>)}</nav>
      <aside>{["Top", "End"].map((it) => <a key={it} href={\`#\${it.toLowerCase()}\`}>{it}</a>)}</aside>
      <ol>{sorted.map((todo, at) => <Fragment key={at}><li>{todo.text}<s>{todo.state}</s></li></Fragment>)}</ol>
      <button id="add" onClick={() => setTodos([...todos, { text: "Typed" + todos.length, state: "Open" + "" }])}>Add</button>
      <output>{tab}</output>
      <Words.Provider value={{ t: (key) => WORDS[navigator.onLine === 7 ? "fr" : "en"][key] }}><Bye /></Words.Provider>
      <footer>© {SHOP.name}</footer>
    </main>
  );
}
`;
const SOURCE = { files: { "App.tsx": APP, "data.ts": DATA }, entry: "App.tsx" };
const ONLY = { only: true };
const TEXT = { text: "New" };

/** The element, the edit, what it replaces with what, how many elements change, and the options. */
const MADE = [
  ["dfn", TEXT, "Visits &amp; views", "New", 1],
  ["dfn:nth-of-type(3)", TEXT, "Unnamed", "New", 1],
  ["article:nth-child(2) h2", { text: 'A "b"' }, '"Pro"', '"A \\"b\\""', 1],
  ["article:nth-child(2) i", TEXT, '"Pro", note: "Monthly"', '"Pro", note: "New"', 1],
  ["article:nth-child(2) b", { text: "30" }, "29", "30", 1],
  ["article:nth-child(2) u", TEXT, '["Mail", "Phone"]', '["New", "Phone"]', 1],
  ["h1", TEXT, "Corner shop", "New", 2],
  ["#on", TEXT, "Start", "New", 1],
  ["q", TEXT, "Quiet", "New", 1],
  ["li s", TEXT, '"Eggs", state: "Open"', '"Eggs", state: "New"', 1],
  ["small", TEXT, "Goodbye", "New", 1],
  ["h1 a", { attribute: "href", value: "/start" }, "/home", "/start", 1],
  ["dfn:nth-of-type(2)", { attribute: "title", value: "Gross" }, "Net", "Gross", 1, ONLY],
  ["dfn", { classes: { add: ["p-4"] } }, 'views"', 'views" className="p-4"', 1],
  ["dfn", { classes: { remove: ["italic"] } }, "p-2 italic", "p-2", 3],
  ["q", { classes: { add: ["bg-red-500"] } }, "bg-white", "bg-red-500", 1],
  ["#on", { style: { color: "red" } }, "!isOn)}", '!isOn)} style={{ color: "red" }}', 1],
  ["article:nth-child(2)", { remove: true }, /  \{ id: 8.*\n/, "", 1, ONLY],
  ["article:nth-child(2) u:last-child", { remove: true }, ', "Phone"', "", 1, ONLY],
  ["li", { remove: true }, ', { text: "Eggs", state: "Open" }', "", 1, ONLY],
  ["dfn:nth-of-type(2)", { remove: true }, '<Stat label="Sales" title="Net" />', "", 1, ONLY],
  ["h2", { remove: true }, "<h2>{name}</h2>", "", 3],
];

const REFUSED = [
  ["nav button", TEXT, "edit-shared"],
  ["aside a", TEXT, "edit-shared"],
  ["output", TEXT, "edit-computed"],
  ["footer", TEXT, "edit-computed"],
  ["article b", TEXT, "edit-invalid"],
  ["h1 a", TEXT, "edit-shared", ONLY],
  ["h2", { remove: true }, "edit-shared", ONLY],
  ["h2", { classes: { add: ["p-4"] } }, "edit-shared", ONLY],
  ["#on", { classes: { remove: ["inline-flex"] } }, "edit-computed"],
  ["q", { classes: ["p-4"] }, "edit-invalid"],
];

const whole = ({ files }) => files["App.tsx"] + files["data.ts"];

screenSuite((test) => {
  for (const worker of [false, true]) {
    test(
      `each value is changed where it is written${worker ? ", through a worker" : ""}`,
      { worker },
      async (screen) => {
        const wrong = [];
        for (const [selector, edit, from, to, count, options] of worker ? MADE.slice(12, 18) : MADE) {
          await screen.render(SOURCE);
          const result = await screen.sandbox
            .applyEdit(await screen.id(selector), edit, options ?? {})
            .catch((error) => error);
          if (!result.source || whole(result.source) !== whole(SOURCE).replace(from, to) || result.count !== count)
            wrong.push([selector, edit, result.message ?? result.diff, result.count]);
        }
        assert.deepEqual(wrong, []);
      },
    );
  }

  test("what would change something else is refused", async (screen) => {
    await screen.render(SOURCE);
    const attempt = async (selector, edit, options = {}) =>
      (await screen.sandbox.applyEdit(await screen.id(selector), edit, options).catch((error) => error)).data
        ?.diagnostics[0].code;
    for (const [selector, edit, code, options] of REFUSED)
      assert.equal(await attempt(selector, edit, options), code, selector);

    // A row that a person has added is no item of the source.
    await screen.press("#add");
    await screen.waitForText("li", "Typed2Open");
    assert.equal(await attempt("li", { remove: true }, ONLY), "edit-computed");
    assert.equal(await attempt("li s", TEXT), "edit-computed");
    assert.deepEqual(await screen.page.run(() => sandbox.source), SOURCE);
  });

  test("the branch that shows is the one that changes, and the state stays", async (screen) => {
    await screen.render(SOURCE);
    await screen.press("#on");
    await screen.waitForText("#on", "Stop");
    const { source } = await screen.sandbox.applyEdit(await screen.id("#on"), TEXT);
    assert.deepEqual([source.files["App.tsx"], await screen.text("#on")], [APP.replace("Stop", "New"), "New"]);
  });

  test("editable says what will work, and changes nothing", async (screen) => {
    await screen.render(SOURCE);
    const { text, className, classes, style, remove } = await screen.sandbox.editable(await screen.id("q"));
    assert.deepEqual(text, { ok: true, count: 1, value: "Quiet" });
    assert.deepEqual(
      [classes, style],
      [
        { ok: true, count: 1, value: ["flex", "bg-white"] },
        { ok: true, count: 1, value: {} },
      ],
    );
    assert.deepEqual([className.ok, remove], [false, { ok: true, count: 1 }]);
    assert.match(className.reason, /computed/);
    const row = await screen.id("article");
    assert.deepEqual(
      [(await screen.sandbox.editable(row)).remove.count, (await screen.sandbox.editable(row, ONLY)).remove.count],
      [3, 1],
    );
    assert.deepEqual(await screen.page.run(() => [sandbox.source, sandbox.canUndo]), [SOURCE, false]);
  });

  test("a page's classes and styles change too", { profile: "html" }, async (screen) => {
    await screen.render('<p class="p-2 a" style="top: 0">Hi</p>');
    const id = await screen.id("p");
    await screen.sandbox.applyEdit(id, { classes: { add: ["p-4"] } });
    const { source } = await screen.sandbox.applyEdit(id, { style: { marginTop: 4, top: null } });
    assert.equal(source, '<p class="p-4 a" style="margin-top: 4px">Hi</p>');
    assert.deepEqual((await screen.sandbox.editable(id)).style.value, { marginTop: "4px" });
  });
});
