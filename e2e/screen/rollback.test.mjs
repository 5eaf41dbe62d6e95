// An edit that crashes after it was shown, or throws on the present state, loses nothing.
import assert from "node:assert/strict";
import { screenSuite, slice } from "./suite.mjs";

/** Its data comes when the test calls `answer`, as the reply to a call that is open until then. */
const ACCOUNT = `import { useEffect, useState } from "react";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/components/ui/tabs";
export default function Account({ api }) {
  const [count, setCount] = useState(0);
  const [user, setUser] = useState(null);
  useEffect(() => void api.invoke("user.get").then((reply) => setUser(reply.user)), []);
  return <main>
    {user === null ? <h1>Loading</h1> : <h1>Hello, {user.name}</h1>}
    <button id="add" onClick={() => setCount(count + 1)}>Count {count}</button>
    <Tabs defaultValue="a">
      <TabsList><TabsTrigger value="a">A</TabsTrigger><TabsTrigger value="b" id="b">B</TabsTrigger></TabsList>
      <TabsContent value="b"><input id="note" /></TabsContent>
    </Tabs>
  </main>;
}`;
const BAD_READ = ACCOUNT.replace("user.name", "user.profile.name");
const BAD_LOAD = ACCOUNT.replace("reply.user", "reply.person");

const grantUser = (screen) =>
  screen.page.run(() => {
    self.asked = [];
    self.registry.grant({ name: "user.get", description: "The user" }, () => new Promise((go) => self.asked.push(go)));
  });

async function answer(screen, user = { name: "Ada" }) {
  await screen.page.waitFor(() => self.asked.length > 0);
  await screen.page.run((given) => self.asked.splice(0).forEach((go) => go({ user: given })), user);
}

async function openAccount(screen) {
  await grantUser(screen);
  await screen.render(ACCOUNT);
  await answer(screen);
  await screen.waitForText("h1", "Hello, Ada");
  await screen.press("#add");
  await screen.page.clickIn("#b");
  await screen.page.clickIn("#note");
  await screen.page.type("hi");
  await screen.page.waitInFrame(() => document.getElementById("note").value === "hi");
}

async function assertAsItWas(screen) {
  const shown = await screen.page.inFrame(() => [
    Array.from(document.querySelectorAll("h1,#add"), (node) => node.checkVisibility() && node.textContent),
    document.getElementById("note")?.value,
  ]);
  assert.deepEqual(shown, [["Hello, Ada", "Count 1"], "hi"]);
  await screen.press("#add");
  await screen.waitForText("#add", "Count 2");
}

const history = (screen) => screen.page.run(() => [self.sandbox.source, self.sandbox.canUndo, self.sandbox.canRedo]);

screenSuite((test) => {
  test("an edit that throws on the present state says so, and undo brings that state back", async (screen) => {
    await openAccount(screen);
    const ids = await screen.sandbox.listIds();
    const [warning, ...others] = (await screen.render(BAD_READ)).diagnostics;
    assert.deepEqual([warning.severity, warning.code, warning.range.start.line], ["warning", "state-dropped", 8]);
    assert.match(warning.message, /started afresh.*TypeError/);
    assert.deepEqual([others, await screen.text("body")], [[], "LoadingCount 0AB"]);

    // It lasts through an edit that fails, and through one that works.
    await screen.refused(BAD_READ.replace("{count}<", "{count.no.such}<"));
    await screen.render(BAD_READ.replace("Loading", "Wait"));
    assert.equal(await screen.text("body"), "WaitCount 0AB");
    await screen.sandbox.undo();
    assert.deepEqual((await screen.sandbox.undo()).diagnostics, []);
    assert.deepEqual(await screen.sandbox.listIds(), ids);
    assert.equal((await screen.sandbox.redo()).diagnostics[0].code, "state-dropped");
    await screen.render(ACCOUNT);
    await assertAsItWas(screen);
    assert.deepEqual(await screen.seen("faults"), []);
  });

  test("what is set aside runs no more, and its open dialog leaves the document until it is back", async (screen) => {
    const source = (read) => `import React, { useEffect, useState } from "react";
      import { Dialog, DialogContent, DialogTitle } from "@/components/ui/dialog";
      class Tally extends React.Component {
        state = { n: 0 };
        render() { return <b onClick={() => this.setState({ n: 7 })}>{this.state.n}</b>; }
      }
      export default function App() {
        const [item, setItem] = useState(null);
        useEffect(() => (self.live = (self.live ?? 0) + 1, () => void self.live--), []);
        return <><Tally /><button onClick={() => setItem({ name: "Fern" })}>Open</button>
          <Dialog open={!!item}><DialogContent><DialogTitle>{item && ${read}}</DialogTitle></DialogContent></Dialog></>;
      }`;
    const state = () =>
      screen.page.inFrame(() => [
        self.live,
        document.querySelector("b").textContent,
        Array.from(document.querySelectorAll("[role=dialog] h2"), (node) => node.checkVisibility() && node.textContent),
        getComputedStyle(document.body).pointerEvents,
      ]);
    await screen.render(source("item.name"));
    await screen.press("b");
    await screen.press("button");
    await screen.waitForText("h2", "Fern");
    await screen.render(source("item.plant.name"));
    assert.deepEqual(await state(), [1, "0", [], "auto"]);
    await screen.sandbox.undo();
    assert.deepEqual(await state(), [1, "7", ["Fern"], "none"]);
    await screen.sandbox.redo();
    await screen.sandbox.requestUnmount();
    assert.deepEqual(await screen.page.inFrame(() => [self.live, document.body.textContent]), [0, ""]);
    assert.deepEqual(await screen.seen("faults"), []);
  });

  for (const [name, source] of Object.entries({ reads: BAD_READ, loads: BAD_LOAD })) {
    test(`an edit that ${name} its data wrongly is rolled back when that arrives`, async (screen) => {
      await openAccount(screen);
      await screen.page.run(() => self.sandbox.onFault(() => (self.sourceThen = self.sandbox.source)));
      await screen.render(source);
      await answer(screen);
      const [fault] = await screen.seen("faults", 1);
      assert.deepEqual([fault.kind, fault.rolledBack, fault.source], ["error", true, source]);
      assert.match(fault.message, /rolled back/);
      assert.deepEqual([fault.range.start.line, !!slice(source, fault.range)], [8, true]);
      assert.equal(await screen.page.run(() => self.sourceThen), ACCOUNT);
      assert.deepEqual(await history(screen), [ACCOUNT, false, false]);
      await assertAsItWas(screen);
      assert.equal((await screen.seen("faults")).length, 1);
    });
  }

  test("a stream that crashes is rolled back, and the history is as it was before", async (screen) => {
    await openAccount(screen);
    await screen.render(ACCOUNT.replace("Count", "Sum"));
    await screen.sandbox.undo();
    await screen.openStream();
    await screen.write(BAD_READ.slice(0, BAD_READ.indexOf("<Tabs ")));
    await screen.endStream(BAD_READ.slice(BAD_READ.indexOf("<Tabs ")));
    await answer(screen);
    assert.equal((await screen.seen("faults", 1))[0].rolledBack, true);
    assert.deepEqual(await history(screen), [ACCOUNT, false, true]);
    await screen.waitForText("h1", "Hello, Ada");
  });

  test("a source that was replaced before its data came is not taken for good", async (screen) => {
    await openAccount(screen);
    await screen.render(BAD_READ);
    await screen.page.waitFor(() => self.asked.length > 0);
    await screen.render(BAD_READ.replace("Count", "Sum"));
    await answer(screen);
    await screen.seen("faults", 1);
    await answer(screen);
    await screen.seen("faults", 2);
    assert.deepEqual(await history(screen), [ACCOUNT, false, false]);
    await screen.waitForText("h1", "Hello, Ada");
  });

  test("data that every source crashes on rolls back once", async (screen) => {
    await grantUser(screen);
    await screen.render("export default () => <p>First</p>;");
    await screen.render(ACCOUNT);
    await answer(screen);
    await screen.waitForText("h1", "Hello, Ada");
    await screen.render(ACCOUNT.replace("reply.user", "reply?.user"));
    for (const count of [1, 2]) {
      await answer(screen, { name: { first: "Ada" } });
      await screen.seen("faults", count);
    }
    await screen.sandbox.settled();
    const faults = await screen.seen("faults");
    assert.deepEqual(
      faults.filter(({ count }) => count === 1).map(({ rolledBack }) => rolledBack),
      [true, undefined],
    );
    assert.deepEqual(await history(screen), [ACCOUNT, true, false]);
  });

  test("a crash after a click rolls back only if the edit is to blame", async (screen) => {
    const source = (label, open) => `import { useState } from "react";
      export default function App() {
        const [n, set] = useState(0);
        return <button onClick={() => set(n + 1)}>${label} {n === 1 ? ${open} : n === 2 ? self.no.such : n}</button>;
      }`;
    await screen.render(source("Old", '"open"'));
    await screen.render(source("New", "n.no.such"));
    await screen.press("button");
    assert.equal((await screen.seen("faults", 1))[0].rolledBack, true);
    assert.equal(await screen.text(), "Old open");

    await screen.render(source("New", '"open"'));
    await screen.press("button");
    assert.equal((await screen.seen("faults", 2))[1].rolledBack, undefined);
    assert.deepEqual([await screen.text(), (await history(screen))[0]], ["New open", source("New", '"open"')]);
  });

  test("an edit whose effect crashes it at once is rolled back before the screen has settled", async (screen) => {
    const source = (next) => `import { useLayoutEffect, useState } from "react";
      export default function App() {
        const [list, set] = useState([]);
        useLayoutEffect(() => set(${next}), []);
        return <p>{list.length}</p>;
      }`;
    await screen.render(source("[1]"));
    await screen.render(source("null"));
    await screen.sandbox.settled();
    assert.equal((await screen.seen("faults"))[0].rolledBack, true);
    assert.deepEqual([await screen.text(), await history(screen)], ["1", [source("[1]"), false, false]]);
  });
});
