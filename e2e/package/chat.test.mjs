// The main job in a real page, from the packed package: a dashboard streams into a dark chat while a person types,
// and they go on to edit an item of its menu.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { closeBrowser, engines, openPage, PATIENT } from "../harness/index.mjs";
import { readContrast } from "../profile/contrast.mjs";
import { consumers, copyConsumers, installAlone, pack, serveFolder } from "./install.mjs";

const source = readFileSync(join(consumers, "dashboard.tsx"), "utf8");
const REPLY = `<think>A first draft:\n\`\`\`tsx\nexport default () => <p>TODO\n\`\`\`\n</think>\nHere it is.\n\n\`\`\`tsx\n${source}\`\`\`\n`;
const TYPED = "now make the header a little larger";
const ITEM = "[role=menuitem]:nth-child(2)";

const project = await installAlone((await pack()).tarball);
copyConsumers(project, ["chat.html"]);
const site = await serveFolder(project);

for (const engine of engines) {
  test(`${engine}: stream, pick from an open menu, edit and undo`, async (t) => {
    const page = await openPage(engine, { height: 1000 });
    t.after(() => closeBrowser(engine));
    const itemSays = (text) =>
      page.waitInFrame(([item, wanted]) => document.querySelector(item)?.textContent === wanted, [ITEM, text]);
    const clickHost = async (selector) => {
      const { x, y } = await page.run(
        (query) => document.querySelector(query).getBoundingClientRect().toJSON(),
        selector,
      );
      await page.click(x + 8, y + 8);
    };
    await page.goto(`${site.url}/chat.html`);
    await page.waitFor(() => !!window.mount);
    await page.run((options) => {
      // The test takes the watchdog's turns itself, so that a slow machine cannot set it off.
      const { setInterval } = window;
      window.setInterval = (turn, ms) => setInterval(ms > 1e8 ? (window.watchdog = turn) : turn, ms);
      return window.mount({ ...options, watchdog: { unresponsiveMs: 1e9 } });
    }, PATIENT);

    await clickHost("#prompt");
    await page.run(() => {
      const { readable, writable } = new TransformStream();
      window.writer = writable.getWriter();
      window.rendered = sandbox.renderStream(readable, { onProgress: (progress) => (window.progress = progress) });
    });
    const words = TYPED.split(/(?= )/);
    const size = Math.ceil(REPLY.length / words.length);
    for (const [at, word] of words.entries()) {
      await page.run((chunk) => writer.write(chunk), REPLY.slice(at * size, (at + 1) * size));
      await page.waitFor((length) => window.progress?.received >= length, Math.min((at + 1) * size, REPLY.length));
      await page.type(word);
    }
    assert.ok((await page.run(() => progress.paints)) > 1);
    await page.run(() => writer.close().then(() => rendered));
    // The driver of WebKit takes the keyboard into any frame that it looks at, so until here the host does the waiting.
    await page.waitFor(async () => (await sandbox.settled({ timeoutMs: 30_000 })).settled);
    await page.type("!");
    await page.waitFor(() => document.querySelector("#prompt").value.endsWith("!"));
    const hostState = () => [document.querySelector("#prompt").value, document.activeElement.id, scrollY];
    assert.deepEqual(await page.run(hostState), [`${TYPED}!`, "prompt", 0]);
    await page.waitInFrame(() => document.querySelectorAll(".recharts-rectangle").length === 5);
    await page.waitInFrame(() => document.documentElement.clientHeight === document.body.offsetHeight);
    await page.waitInFrame(() => !document.querySelector("header").getAnimations().length);
    const { texts } = await readContrast(page);
    assert.ok(texts.some(({ text }) => text === "2,395"));
    assert.deepEqual(
      texts.filter(({ contrast }) => contrast < 3),
      [],
    );

    await page.clickIn("#share");
    await itemSays("Download CSV");
    await clickHost("#point");
    await page.waitFor(() => window.isPointing);
    await page.clickIn(ITEM);
    assert.equal((await page.waitFor(() => window.picked)).text, "Download CSV");
    await page.screenshot(`e2e/screenshots/chat/${engine}.png`);

    const edited = await page.run(() => sandbox.applyEdit(picked.ref, { text: "Export as CSV" }));
    assert.equal(edited.source, REPLY.replace("Download CSV", "Export as CSV"));
    await itemSays("Export as CSV");
    assert.equal((await page.run(() => sandbox.undo())).source, REPLY);
    await itemSays("Download CSV");
    assert.deepEqual(await page.run(() => faults), []);

    // Elsewhere the frame shares the page's thread.
    if (engine !== "chromium") return;
    await t.test("and recover from a revision that hangs", async () => {
      const hangs = `{(console.log("hanging"), String(/(a+)+$/.test("a".repeat(50) + "b")))}</h1>`;
      await page.run(
        (text) => {
          sandbox.onConsole(() => (window.isHanging = true));
          window.hung = sandbox.render(text).catch(({ code }) => code);
        },
        REPLY.replace("</h1>", hangs),
      );
      await page.waitFor(() => window.isHanging);
      await page.waitFor(() => (watchdog(), faults.length));
      assert.deepEqual(await page.run(async () => [await hung, faults.map(({ kind }) => kind)]), [
        -32001,
        ["unresponsive"],
      ]);
      await page.waitFor((text) => sandbox.source === text, REPLY);
      assert.equal((await page.run(() => sandbox.redo())).source, edited.source);
      await page.waitInFrame(() => document.querySelector("h1").textContent === "Dispatch");
      await page.waitFor(() => sandbox.iframe.offsetHeight > 600);
    });
  });
}
