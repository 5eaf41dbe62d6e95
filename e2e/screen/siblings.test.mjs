// An edit that inserts, removes or moves children keeps the state of the others. `VIV_SEEDS=200` tries more edits.
import assert from "node:assert/strict";
import { pick, seeded } from "../../bench/matching/edits.mjs";
import { screenSuite } from "./suite.mjs";

const SEEDS = Number(process.env.VIV_SEEDS ?? 2);

const PARTS = `import { Children, Fragment, Suspense, cloneElement, memo, useState } from "react";
import { createPortal } from "react-dom";
function Counter({ id }) {
  const [n, setN] = useState(0);
  return <button id={id} onClick={() => setN(n + 1)}>{n}</button>;
}
const Panel = ({ children }) => <section><h2>Panel</h2>{children}</section>;
const Box = memo(({ children }) => <div>{children}</div>);
const Spaced = ({ children }) => <ul>{Children.map(children, (child) => <li>{child}</li>)}</ul>;
const Listed = ({ children }) => Children.toArray(Children.toArray(children)).map((child) => cloneElement(child));
const field = (id) => <label><Counter id={id} /></label>;
const Broken = () => null.name;
`;

const app = (jsx) => `${PARTS}export default function App() { return <main>${jsx}</main>; }`;

/** Presses every counter, and gives each one's count in the order of the document. */
const pressAll = (screen) =>
  screen.page.inFrame(async () => {
    // One at a time, so that each update has to find its own way to the root.
    for (const button of document.querySelectorAll("button")) await button.click();
    await undefined;
    return Array.from(document.querySelectorAll("button"), ({ id, textContent }) => `${id}=${textContent}`).join(" ");
  });

const [A, B, C] = ["a", "b", "c"].map((id) => `<Counter id="${id}" />`);
const LIST = '{["a", "b"].map((id) => <Counter key={id} id={id} />)}';

/** The JSX before and after an edit. The counters `a` and `b` are in both, and `c` is new. */
const EDITS = {
  "a list gets a sibling": [LIST, `${C}${LIST}`, "c a b"],
  "children get a sibling, and so an array": [`<Panel>${A}</Panel>${B}`, `<Panel>${C}${A}</Panel>${B}`, "c a b"],
  "a fragment comes around some": [`${A}${B}`, `${C}{true && <>Text ${A}<>${B}</></>}`, "c a b"],
  "two change places": [`${A} and ${B}`, `${B} or ${C}${A}`, "b c a"],
  "Children.map numbers them": [`<Spaced>${A}${B}</Spaced>`, `<Spaced>${C}${A}${B}</Spaced>`, "c a b"],
  "they are numbered twice": [`<Listed>${A}${B}</Listed>`, `<Listed>${C}${B}${A}</Listed>`, "c b a"],
  "one function makes them": ['{field("a")}{field("b")}', '{field("c")}{field("b")}{field("a")}', "c b a"],
  "they are under Suspense": [`<Suspense>${A}${B}</Suspense>`, `<Suspense>${C}${A}${B}</Suspense>`, "c a b"],
  "a portal moves": [
    `{createPortal(<>${A}${B}</>, document.body)}`,
    `${C}{createPortal(<><hr />${A}${B}</>, document.body)}`,
    "c a b",
  ],
};

/** Trees of counters, as lists of children, and an edit that leaves each counter in the element that it was in. */
function randomTrees(seed) {
  const random = seeded(seed);
  let names = 0;
  const some = (most) => Math.floor(random() * (most + 1));
  const leaf = () => ({
    kind: pick(["counter", "counter", "field", "list", "text", "hole"], random),
    id: `n${names++}`,
  });
  const grow = (depth) =>
    Array.from({ length: 1 + some(2) }, () =>
      depth && some(1)
        ? { kind: pick(["div", "Panel", "Box"], random), id: `n${names++}`, children: grow(depth - 1) }
        : leaf(),
    );
  const edit = (children) => {
    for (const child of children) if (child.children) edit(child.children);
    if (!some(2)) children.splice(some(children.length), 0, leaf());
    const taken = children.splice(some(children.length * 2), 1);
    if (some(1)) children.splice(some(children.length), 0, ...taken);
  };
  /** Fragments and arrays fall anywhere, and differently each time. */
  const expressionsOf = (children) => {
    const all = children.map(expressionOf);
    for (let count = some(2); count > 0; count--) {
      const at = some(all.length);
      const run = all.splice(at, some(3));
      all.splice(at, 0, some(1) ? `[${run}]` : `<>${run.map((each) => `{${each}}`).join("")}</>`);
    }
    return all.map((each) => `{${each}}`).join("\n");
  };
  const expressionOf = ({ kind, id, children }) =>
    ({
      counter: `<Counter id="${id}" />`,
      field: `field("${id}")`,
      list: `["${id}a", "${id}b"].map((${id}) => <Counter key={${id}} id={${id}} />)`,
      text: `"${id}"`,
      hole: "null",
    })[kind] ?? `<${kind} id="${id}">${expressionsOf(children)}</${kind}>`;
  const countersIn = ({ kind, id, children }) =>
    children?.flatMap(countersIn) ?? { counter: [id], field: [id], list: [`${id}a`, `${id}b`] }[kind] ?? [];

  const children = [...grow(2), ...grow(2)];
  return { edit: () => edit(children), jsx: () => expressionsOf(children), counters: () => countersIn({ children }) };
}

screenSuite((test) => {
  test("siblings keep their state, however they are written, through an edit and back", async (screen) => {
    for (const [name, [before, after, order]] of Object.entries(EDITS)) {
      const counts = (old, added) => order.replace(/\w/g, (id) => `${id}=${id === "c" ? added : old}`);
      await screen.render(app(before), { fresh: true });
      await pressAll(screen);
      // A render that is given up must leave the mounted tree as it was.
      await screen.refused(app(`${after}<Broken />`));
      assert.equal(await pressAll(screen), "a=2 b=2", name);
      await screen.render(app(after));
      assert.equal(await pressAll(screen), counts(3, 1), name);
      assert.equal(await pressAll(screen), counts(4, 2), name);
      await screen.render(app(before));
      assert.equal(await pressAll(screen), "a=5 b=5", name);
    }
  });

  test("an edit moves as few nodes as it can", async (screen) => {
    const rest = '<p id="one" /><p id="two" />';
    await screen.render(app(`${rest}<hr />`));
    await screen.page.inFrame(() => {
      self.added = [];
      const note = (records) => self.added.push(...records.flatMap(({ addedNodes }) => [...addedNodes]));
      new MutationObserver(note).observe(document.querySelector("main"), { childList: true });
    });
    await screen.render(app(`<hr />${rest}`));
    assert.deepEqual(await screen.page.inFrame(() => self.added.map(({ localName }) => localName)), ["hr"]);
  });

  test("a hidden element keeps its id after an edit that moved it and no JSX", async (screen) => {
    const source = (text) => `import { useState } from "react";
      export default function App() {
        const [open, setOpen] = useState(true);
        return <button onClick={() => setOpen(!open)}>${text}{open && <b>Open</b>}</button>;
      }`;
    await screen.render(source(""));
    const ref = await screen.ref("b");
    await screen.render(source("Now "));
    for (const text of ["Now ", "Now Open"]) {
      await screen.press("button");
      await screen.waitForText("button", text);
    }
    assert.equal(await screen.ref("b"), ref);
  });

  test("random edits keep every counter that stays", async (screen) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const tree = randomTrees(seed);
      const counts = new Map();
      for (let step = 0; step < 6; step++) {
        if (step % 3 === 2) await screen.refused(app(`${tree.jsx()}<Broken />`));
        else {
          tree.edit();
          await screen.render(app(tree.jsx()), { fresh: !step });
        }
        for (const id of tree.counters()) counts.set(id, (counts.get(id) ?? 0) + 1);
        const expected = tree.counters().map((id) => `${id}=${counts.get(id)}`);
        assert.deepEqual([seed, step, await pressAll(screen)], [seed, step, expected.join(" ")]);
      }
    }
  });
});
