// Ids and the selection, when an earlier text comes back or an element goes.
import assert from "node:assert/strict";
import { screenSuite } from "./suite.mjs";

const PARTS = [
  "<h1>Title</h1>",
  "<button>Save</button>",
  "<Button>Save</Button>",
  "<hr /><hr /><hr />",
  '<Row label="a" /><Row label="b" />',
  "<ul>{[1, 2, 3].map((n) => <li key={n}><i>{n}</i></li>)}</ul>",
  '<div>{cell("x")}{cell("y")}</div>',
  "<Card><p>In a card</p><Progress value={4} /></Card>",
  '<section data-viv-id="cart"><b>Cart</b></section>',
  "<div dangerouslySetInnerHTML={{ __html: '<em>raw</em>' }} />",
];

/** Seeded programs, each a few edits from the one before: parts come, go, move, are wrapped, and change files. */
function programs(count, seed) {
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const lists = [PARTS.slice(0, 6), PARTS.slice(6)];
  const head = `import { Button } from "@/components/ui/button"; import { Card } from "@/components/ui/card";
    import { Progress } from "@/components/ui/progress"; import { Row, cell } from "./row";`;
  return Array.from({ length: count }, (_, step) => {
    for (let edits = 1 + random(3); edits--;) {
      const [from, to] = [lists[random(2)], lists[random(2)]];
      const [part = PARTS[0]] = from.splice(random(from.length + 1), 1);
      const next = [[], [part], [`<aside>${part}</aside>`], [part, PARTS[random(PARTS.length)]]][random(4)];
      to.splice(random(to.length + 1), 0, ...next);
    }
    const files = {
      "App.tsx": `${head} import { Side } from "./Side"; // ${step}
        export default function App() { return <main>${lists[0].join("\n")}<Side /></main>; }`,
      "Side.tsx": `${head} export function Side() { return <nav>${lists[1].join("\n")}</nav>; }`,
      "row.tsx": `export const cell = (text) => <u>{text}</u>;
        export function Row({ label }) { return <p><span>{label}</span></p>; }`,
    };
    return { files };
  });
}

screenSuite((test) => {
  test("after undo, redo or an earlier text, each element has the id and the ref that it had then", async (screen) => {
    for (const seed of process.env.VIV_SEEDS?.split(",").map(Number) ?? [7]) {
      await screen.start();
      const [first, again] = await screen.page.run(
        async (sources) => {
          const { sandbox } = self;
          const [first, again] = [[], []];
          const look = async (at) => again.push([at, await sandbox.listIds()]);
          for (const source of sources) first.push(await sandbox.render(source).then(() => sandbox.listIds()));
          let at = sources.length - 1;
          while (await sandbox.undo()) await look(--at);
          while (await sandbox.redo()) await look(++at);
          for (const at of [3, 9, 0, 6]) await sandbox.render(sources[at], { fresh: at === 6 }).then(() => look(at));
          return [first, again];
        },
        programs(10, seed),
      );
      // A node that no JSX made gets a new ref.
      const named = (elements) => elements.map(({ id, ref, tag }) => (tag === "em" ? id : `${id} ${ref}`));
      assert.equal(again.length, 22);
      for (const [step, [at, elements]] of again.entries()) {
        assert.deepEqual(named(elements), named(first[at]), `seed ${seed}, step ${step}, text ${at}`);
        assert.equal(new Set(elements.map(({ id }) => id)).size, elements.length);
      }
    }
  });

  test("a file that comes back alone shares no id with the one that its JSX has moved to", async (screen) => {
    const button = '<button className="wide" onClick={() => {}}>Save it all</button>';
    const source = (inApp, inSide) => ({
      files: {
        "App.tsx": `import Side from "./Side"; export default () => <main>${inApp}<Side /></main>;`,
        "Side.tsx": `export default () => <nav>${inSide}</nav>;`,
      },
    });
    await screen.render(source(button, ""));
    await screen.render(source("", button));
    const moved = await screen.id("button");
    await screen.render(source(button, button));
    assert.equal(await screen.id("nav button"), moved);
    const inApp = await screen.context("main > button");
    assert.notEqual(inApp.selection[0].id, moved);
    assert.equal((await screen.sandbox.applyEdit(moved, { text: "Send" })).count, 1);
    assert.equal(await screen.text(), "Save it allSend");
  });

  test("a selection whose elements have gone is reported as cleared", async (screen) => {
    const source = `import { useState } from "react";
      export default function App() {
        const [isOn, set] = useState(true);
        return <main><h1>Title</h1><p>Text</p>{isOn && <button onClick={() => set(false)}>Hide</button>}</main>;
      }`;
    const heard = async (count) => (await screen.seen("picks", count)).map((all) => all.map(({ tag }) => tag).join());
    await screen.render(source);
    const title = await screen.ref("h1");
    await screen.sandbox.select([title]);
    await screen.sandbox.applyEdit(title, { text: "Heading" });
    await screen.openStream();
    await screen.write("export default () => <section>Draft");
    await screen.endStream("</div>");
    assert.deepEqual([await heard(), (await screen.sandbox.getSelection()).length], [[], 1]);
    await screen.sandbox.applyEdit(title, { remove: true });
    assert.deepEqual(await heard(), [""]);
    await screen.sandbox.undo();
    assert.deepEqual([await screen.ref("h1"), await screen.sandbox.getSelection()], [title, []]);

    await screen.sandbox.select([await screen.ref("button")]);
    await screen.press("button");
    assert.deepEqual(await heard(2), ["", ""]);

    await screen.sandbox.setSelectionMode(true);
    await screen.sandbox.select([title, await screen.ref("p")]);
    await screen.sandbox.applyEdit(title, { remove: true });
    await screen.sandbox.requestUnmount();
    assert.deepEqual(await heard(4), ["", "", "p", ""]);
  });
});
