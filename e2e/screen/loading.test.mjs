// What a sandbox downloads, in which order, and what happens when a part of it is late or missing.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { createTransformer } from "../../dist/transform.js";
import { closeBrowser, engines, holdTimers, openPage, until } from "../harness/index.mjs";
import { COUNTER, Screen } from "./suite.mjs";

const dist = new URL("../../dist/", import.meta.url);
const WHOLE = "/dist/viv.wasm";
const EXTRAS = `/dist/${readdirSync(dist).find((file) => file.startsWith("extras-"))}`;

/** A route that answers with the real file once `wait` has. */
const delayed = (path, wait) => ({
  [path]: async () => (await wait(), { body: readFileSync(new URL(path.slice("/dist/".length), dist)) }),
});

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));
    const open = async (t, routes, options = { grants: false }) => {
      const screen = new Screen(await openPage(engine, { routes }), engine);
      t.after(() => screen.page.close());
      await screen.start(options);
      return screen;
    };

    test("a first render needs no extras, and they follow it unasked", async (t) => {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      const screen = await open(
        t,
        delayed(EXTRAS, () => held),
      );
      await screen.render(COUNTER);
      await screen.press("button");
      await screen.waitForText("button", "Count 1");
      assert.equal(await screen.id("button"), "viv:button[0]");
      await until(() => screen.page.requests.includes(EXTRAS), "the extras to be asked for");
      release();
      assert.equal((await screen.context("button")).selection[0].tag, "button");
    });

    test("a fault that waits for the extras still comes before the render's end", async (t) => {
      const screen = await open(
        t,
        delayed(EXTRAS, () => sleep(200)),
      );
      // The host waits only a second for them, which a slow machine can use up.
      await screen.page.run(holdTimers, 1000);
      const lines = await screen.page.run(async () => {
        await self.sandbox.render(`import { useEffect } from "react";
export default function App() {
  useEffect(() => { fetch("/orders").catch(() => {}); }, []);
  return <p>Hello</p>;
}`);
        return self.seen.faults.map(({ range }) => range.start.line);
      });
      assert.deepEqual(lines, [3]);
    });

    test("with a grant, a call just before the end is not lost to late extras", async (t) => {
      const screen = await open(
        t,
        delayed(EXTRAS, () => sleep(1500)),
        {},
      );
      await screen.render(`export default ({ api }) => <button onClick={() => api.invoke("log.add", "saved")} />`);
      await screen.press("button");
      await screen.sandbox.setTheme({});
      await screen.sandbox.destroy();
      assert.deepEqual(await screen.seen("calls"), ["saved"]);
    });

    test("extras that never come hold up neither a render nor an edit", async (t) => {
      const screen = await open(
        t,
        delayed(EXTRAS, () => new Promise(() => {})),
      );
      for (const text of ["One", "Two"])
        await screen.render(`export default () => <p onClick={() => confirm()}>${text}</p>`);
      assert.equal(await screen.text(), "Two");
    });

    test("the host and the frame can ask for the extras at the same time", async (t) => {
      const screen = await open(
        t,
        delayed(EXTRAS, () => sleep(1000)),
      );
      await screen.page.run(() => {
        const source = `export default () => <p onClick={() => confirm()} />`;
        return Promise.all([self.sandbox.setSelectionMode(true), self.sandbox.render(source)]);
      });
      assert.deepEqual(await screen.sandbox.getSelection(), []);
    });

    test("the last of many alerts in a first render is drawn", async (t) => {
      const screen = await open(t);
      await screen.render(`for (let n = 1; n <= 25; n++) alert("Number " + n); export default () => <p />`);
      await screen.waitForText("[role=alertdialog] p", "Number 25");
    });

    test("without the extras, renders go on and the rest says what is missing", async (t) => {
      const screen = await open(t, { [EXTRAS]: { status: 404 } });
      await screen.render(COUNTER);
      await screen.press("button");
      await screen.render(COUNTER.replace("Count {", "Total {"));
      assert.equal(await screen.text(), "Total 1");
      const { message } = await screen.refused(`export default () => { throw new Error("Out of stock"); }`);
      assert.match(message, /Out of stock/);
      await assert.rejects(screen.sandbox.listIds(), /could not load a part of itself.*dist\//);
      await screen.start();
      await assert.rejects(screen.render(COUNTER), /could not load a part of itself/);
    });

    test("a library that a source imports and never uses is not downloaded", async (t) => {
      const asked = (name) => screen.page.requests.some((path) => path.includes(`/react/${name}-`));
      const screen = await open(t);
      await screen.render(`import { LineChart } from "recharts";
import { Scene } from "three";
export default () => <LineChart width={90} height={90} />;`);
      assert.equal(await screen.page.inFrame(() => document.querySelectorAll(".recharts-wrapper").length), 1);
      assert.deepEqual([asked("recharts"), asked("three")], [true, false]);
    });

    for (const isLater of [false, true]) {
      test(`a first screen is legible under a dark theme that comes ${isLater ? "after" : "before"} it`, async (t) => {
        const screen = await open(t);
        const steps = [
          () => screen.sandbox.setTheme({ mode: "dark" }),
          () => screen.render('export default () => <h1 className="text-gray-900">Revenue</h1>;'),
        ];
        for (const step of isLater ? steps.reverse() : steps) await step();
        assert.equal(await screen.page.inFrame(() => getComputedStyle(document.documentElement).colorScheme), "light");
      });
    }

    for (const worker of [false, true]) {
      const where = worker ? "in a worker" : "on the page";

      test(`${where}, renders need only the first wasm, and the whole one follows unasked`, async (t) => {
        let release;
        const held = new Promise((resolve) => (release = resolve));
        const screen = await open(
          t,
          delayed(WHOLE, () => held),
          { grants: false, worker },
        );
        await screen.render(COUNTER);
        await screen.press("button");
        await until(() => screen.page.requests.includes(WHOLE), "the whole wasm to be asked for");
        await screen.render(COUNTER.replace("Count {", "Total {"));
        release();
        assert.equal((await screen.refused(COUNTER.replace("useState(0)", "useState(0"))).code, "syntax");
        await screen.render(`enum Word { Sum = "Sum" }\n${COUNTER.replace("Count {", "{Word.Sum} {")}`);
        assert.equal(await screen.text(), "Sum 1");
        assert.equal(screen.page.requests.filter((path) => path === WHOLE).length, 1);
      });

      test(`${where}, a render that waits for the whole wasm holds up no later one`, async (t) => {
        let release;
        const held = new Promise((resolve) => (release = resolve));
        t.after(release);
        const screen = await open(
          t,
          delayed(WHOLE, () => held),
          { grants: false, worker },
        );
        const overtaken = assert.rejects(screen.render(`enum Word { Sum }\n${COUNTER}`), /A later render took/);
        await until(() => screen.page.requests.includes(WHOLE), "the whole wasm to be asked for");
        await screen.render(COUNTER);
        assert.equal(await screen.text(), "Count 0");
        await overtaken;
      });

      test(`${where}, a first call that finds no whole wasm leaves renders working`, async (t) => {
        const screen = await open(t, { [WHOLE]: { status: 404 } }, { grants: false, worker });
        await screen.render((await createTransformer()).transform(COUNTER, { profile: await loadReactProfile() }));
        await assert.rejects(screen.context("button"), /could not load .*dist\/viv\.wasm/);
        await screen.render(COUNTER.replace("Count {", "Total {"));
        assert.equal(await screen.text(), "Total 0");
      });

      test(`${where}, without the whole wasm only what needs it fails`, async (t) => {
        const screen = await open(t, { [WHOLE]: { status: 404 } }, { grants: false, worker });
        await screen.render(COUNTER);
        await screen.press("button");
        await assert.rejects(screen.context("button"), /could not load .*dist\/viv\.wasm/);
        await screen.render(COUNTER.replace("Count {", "Total {"));
        assert.equal(await screen.text(), "Total 1");
      });
    }

    test("after preload, a render and a selection download nothing", async (t) => {
      const screen = await open(t);
      await screen.page.run(async () => {
        const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
        await self.viv.preload({ profile: await loadReactProfile() });
      });
      const before = screen.page.requests.length;
      await screen.render(COUNTER);
      await screen.context("button");
      const later = screen.page.requests.slice(before).filter((path) => !path.includes("tailwind-compiler"));
      assert.deepEqual(later, []);
    });
  });
}
