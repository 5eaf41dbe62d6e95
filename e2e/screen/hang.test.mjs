// Code that no guard reaches hangs Chromium's one process for a page's sandboxes. The other engines share the page's
// own thread, where nothing can be done.
import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { engines, openPage } from "../harness/index.mjs";

const HANGS = `/(x+)+$/.test("x".repeat(60) + "!")`;
const HUNG = `export default () => <p>{String(${HANGS})}</p>;`;
const shows = (text) => `export default () => <p>${text}</p>;`;
const ENDPOINT_CLOSED = -32001;

let page;

/** Adds sandboxes to `self.all`. The tests set a watchdog off by hand, so that a slow machine cannot. */
function mount(...eachOptions) {
  return page.run(async (list) => {
    const { mountSandbox } = await import("vivarium-oxc");
    const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
    const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
    const profile = await loadReactProfile({ modules: { "@acme/ui": "export const Tag = () => <b>tag</b>;" } });
    for (const options of list) {
      const holder = document.body.appendChild(document.createElement("div"));
      const watchdog = { unresponsiveMs: 1e9 };
      const sandbox = mountSandbox(holder, { profile, ...PATIENT, watchdog, ...options });
      sandbox.faults = [];
      sandbox.onFault(({ kind }) => sandbox.faults.push(kind));
      self.all.push(sandbox);
      await sandbox.whenReady();
    }
  }, eachOptions);
}

const render = (nth, source) => page.run(([at, text]) => self.all[at].render(text), [nth, source]);
const textOf = (nth) => page.inFrame(() => document.body.textContent, undefined, nth);
const comesBack = (nth, source) => page.waitFor(([at, text]) => self.all[at].source === text, [nth, source]);

/** Lets the watchdog of one sandbox take its turns in quick succession, until it has fired. */
const bark = (nth) =>
  page.waitFor((at) => {
    const sandbox = self.all[at];
    if (!sandbox.faults.length) self.watchdogs[at]();
    return sandbox.faults.length;
  }, nth);

/** Starts a render that never ends, and waits until the frame is running it. */
async function hang(nth) {
  await page.run(
    ([at, text]) => {
      self.hasStarted = false;
      self.all[at].onConsole(() => (self.hasStarted = true));
      self.hung = self.all[at].render(`console.log("started"); ${text}`).catch((error) => error.code);
    },
    [nth, HUNG],
  );
  await page.waitFor(() => self.hasStarted);
}

if (engines.includes("chromium")) {
  beforeEach(async () => {
    page = await openPage("chromium");
    await page.run(() => {
      Object.assign(self, { all: [], watchdogs: [] });
      const { setInterval } = self;
      self.setInterval = (turn, ms) => (ms > 1e8 && self.watchdogs.push(turn), setInterval(turn, ms));
    });
  });
  afterEach(() => page.close());

  test("the render after a hang works", async () => {
    await mount({});
    await hang(0);
    await bark(0);
    assert.equal(await page.run(() => self.hung), ENDPOINT_CLOSED);
    await render(0, shows("again"));
    assert.equal(await textOf(0), "again");
    assert.deepEqual(await page.run(() => self.all[0].faults), ["unresponsive"]);
  });

  test("an auto-height frame comes back while selection mode is on", async () => {
    await mount({ height: "auto" });
    await render(0, shows("good"));
    await page.run(() => self.all[0].setSelectionMode(true));
    await hang(0);
    await bark(0);
    await page.run(() => self.all[0].whenReady());
    await comesBack(0, shows("good"));
    await page.clickIn("p");
    await page.waitFor(async () => (await self.all[0].getSelection())[0]?.text === "good");
    assert.deepEqual(await page.run(() => self.all[0].faults), ["unresponsive"]);
  });

  test("the last good screen comes back after a revision hangs, with the host's modules and its history", async () => {
    const good = `import { Tag } from "@acme/ui"; export default () => <p>good <Tag /></p>;`;
    await mount({});
    await render(0, good.replace("good", "first"));
    await render(0, good);
    await hang(0);
    await bark(0);
    await comesBack(0, good);
    assert.equal(await textOf(0), "good tag");
    await page.run(() => self.all[0].undo());
    assert.equal(await textOf(0), "first tag");
  });

  test("every other screen comes back too, whatever its own watchdog, unless its host has said no", async () => {
    await mount({}, { watchdog: { unresponsiveMs: 1e9, restore: false } }, {}, { watchdog: false });
    for (const nth of [0, 1, 2, 3]) await render(nth, shows(`screen ${nth}`));
    await hang(2);
    await bark(0);
    for (const nth of [0, 2, 3]) {
      await page.waitFor((at) => self.all[at].faults.length, nth);
      await comesBack(nth, shows(`screen ${nth}`));
      assert.equal(await textOf(nth), `screen ${nth}`);
    }
    assert.deepEqual(await page.run(async () => [await self.all[1].listIds(), self.all[1].source]), [[], null]);
  });

  test("two sandboxes that render again on each fault both recover", async () => {
    await mount({}, {});
    await page.run((source) => {
      for (const sandbox of self.all) sandbox.onFault(() => sandbox.render(source).catch(() => {}));
    }, shows("retried"));
    await hang(0);
    await bark(0);
    for (const nth of [0, 1]) {
      await comesBack(nth, shows("retried"));
      assert.equal(await textOf(nth), "retried");
    }
  });

  test("a sandbox that is mounted in the place of a hung one starts", async () => {
    await mount({});
    await hang(0);
    await page.run(() => self.all.pop().destroy());
    await mount({});
    await render(0, shows("new"));
    assert.equal(await textOf(0), "new");
  });

  test("a script's sandbox does not keep the hung process alive, and runs again", async () => {
    await mount({});
    const run = () => page.run(async () => (await self.scripts.run({ code: "return 6 * 7" })).value);
    await page.run(async () => {
      self.scripts = (await import("vivarium-oxc/script")).createSandbox({ bootTimeoutMs: 100_000 });
    });
    assert.equal(await run(), 42);
    await hang(0);
    await bark(0);
    await render(0, shows("again"));
    assert.equal(await textOf(0), "again");
    assert.equal(await run(), 42);
  });
}
