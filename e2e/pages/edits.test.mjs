// What an edit or a stream keeps, and what a bad one leaves.
import assert from "node:assert/strict";
import { frameCount, page, pageSuite, read, styleOf } from "./suite.mjs";

const COUNTER = page(
  `<h1>Counter</h1><input><select><option>a<option>b</select><button onclick="add()">Add</button><output>0</output>
<div id="pane" style="height: 50px; overflow: auto"><p style="height: 500px">Long</p></div><div style="height: 3000px"></div>
<script>let count = 0; function add() { document.querySelector("output").textContent = count += 1; localStorage.count = count; }
vivarium.invoke("log.add", "start");</script>`,
  "<style>h1 { color: rgb(0, 0, 1) }</style>",
);

const PLACE = `[document.querySelector("input").value, document.activeElement.localName, document.activeElement.selectionStart, pane.scrollTop, scrollY]`;

async function use(screen) {
  await screen.render(COUNTER);
  await screen.page.clickIn("button");
  await screen.page.clickIn("input");
  await screen.page.type("abc");
  await screen.page.press("ArrowLeft");
  await read(screen, "pane.scrollTo(0, 30), scrollTo(0, 20)");
}

async function assertWorks(screen, count) {
  assert.equal(await frameCount(screen), 1);
  await screen.press("button");
  await screen.waitForText("output", `${count}`);
}

pageSuite((it) => {
  it("patches markup and CSS in place", async (screen) => {
    await use(screen);
    await screen.render(
      COUNTER.replace("Counter</h1>", "Tally</h1><hr>")
        .replace("0, 0, 1", "0, 0, 2")
        .replace('"add()"', '"add(); add()"'),
    );
    assert.deepEqual([await screen.text("h1"), await styleOf(screen, "h1", "color")], ["Tally", "rgb(0, 0, 2)"]);
    assert.deepEqual(await read(screen, PLACE), ["abc", "input", 2, 30, 20]);
    await assertWorks(screen, 3);
    assert.deepEqual(await screen.seen("calls"), ["start"]);
  });

  it("restarts for a script, with typed text, focus, scroll and storage", async (screen) => {
    await use(screen);
    await screen.render(COUNTER.replace("+= 1", "+= 10"));
    assert.deepEqual((await read(screen, PLACE)).toSpliced(1, 2), ["abc", 30, 20]);
    assert.equal(await read(screen, "localStorage.count"), "1");
    // WebKit lets nothing give the keyboard to a frame that the person has not been in.
    if (screen.engine !== "webkit") {
      await screen.page.waitInFrame(() => document.activeElement.localName === "input");
      await screen.page.type("X");
      assert.equal(await read(screen, `document.querySelector("input").value`), "abXc");
    }
    await assertWorks(screen, 10);
  });

  it("keeps nothing of a person's with fresh", async (screen) => {
    await use(screen);
    await screen.render(COUNTER, { fresh: true });
    assert.deepEqual(await read(screen, PLACE), ["", "body", null, 0, 0]);
    await assertWorks(screen, 1);
  });

  it("leaves the last good screen for a script that does not parse, or throws at once", async (screen) => {
    await use(screen);
    const broken = await screen.refused(COUNTER.replace("let count = 0", "let count = = 0"));
    assert.deepEqual([broken.code, broken.range.start.line], ["syntax", 7]);
    for (const source of [
      COUNTER.replace("let count = 0", "let count = absent"),
      page(`<div id="app"></div>\n\n<script>absent()</script>`),
    ]) {
      const thrown = await screen.refused(source);
      assert.deepEqual([thrown.code, thrown.range.start.line], ["runtime-error", 7]);
      assert.match(thrown.message, /absent/);
    }
    assert.equal(await screen.page.run(() => self.sandbox.source), COUNTER);
    assert.deepEqual(await read(screen, PLACE), ["abc", "input", 2, 30, 20]);
    await assertWorks(screen, 2);
  });

  it("shows a page that throws after it has drawn, and starts clean after a first one that fails", async (screen) => {
    await screen.refused(page("<script>const taken = 1; absent()</script>"));
    await screen.render(page(`<script>const taken = 2; document.body.append("Drawn"); absent()</script>`));
    assert.match(await read(screen, "document.body.innerText"), /Drawn/);
    assert.match((await screen.seen("faults", 1))[0].message, /absent/);
  });

  it("keeps the screen when a new page leaves its frame, and gives both the host's events and theme", async (screen) => {
    await screen.page.run(() => void self.registry.grantEvent({ name: "tick", description: "A tick" }));
    const listener = (n) =>
      page(`<p></p><script>vivarium.on("tick", () => document.querySelector("p").append(${n}))</script>`);
    await screen.render(listener(1));
    await screen.sandbox.setTheme({ mode: "dark" });
    await screen.render(listener(2));
    const leaves = `<p>Gone</p><script>self["loca" + "tion"].reload(); document.body.append(Object.assign(new Image(), { decode: () => new Promise(() => {}), src: "blob:none" }))</script>`;
    await assert.rejects(screen.render(page(leaves)), /navigated|reloaded/);
    await screen.sandbox.emit("tick");
    await screen.waitForText("p", "2");
    assert.deepEqual([await styleOf(screen, "html", "colorScheme"), await frameCount(screen)], ["dark", 1]);
  });

  it("lets the last of several renders win", async (screen) => {
    await screen.render(COUNTER);
    const sources = [2, 3, 4].map((step) => COUNTER.replace("+= 1", `+= ${step}`));
    await screen.page.run(async (all) => {
      for (const source of all.slice(0, -1)) {
        self.sandbox.render(source).catch(() => {});
        await new Promise((go) => setTimeout(go, 15));
      }
      await Promise.all([self.sandbox.render(all.at(-1)), self.sandbox.listIds(), self.sandbox.whenReady()]);
    }, sources);
    await assertWorks(screen, 4);
  });

  it("hands state on through a restart and an unmount", async (screen) => {
    const keeper = (n) =>
      page(
        `<p></p><script>document.querySelector("p").append(vivarium.state ?? 0); vivarium.onUnmount(() => ${n})</script>`,
      );
    await screen.render(keeper(1));
    await screen.render(keeper(2));
    assert.equal(await screen.text("p"), "1");
    assert.deepEqual(await screen.sandbox.requestUnmount(), { state: 2 });
    assert.equal(await screen.text("p"), null);
    await screen.render(keeper(2));
    assert.equal(await screen.text("p"), "2");
  });

  it("paints a stream's markup as it comes, and runs its scripts at the end", async (screen) => {
    await screen.openStream();
    await screen.write(
      `Sure.\n\`\`\`html\n<!DOCTYPE html><script src="https://cdn.tailwindcss.com"></script><h1 class="p-2">One</h1><p>Tw`,
    );
    await screen.waitForText("p", "Tw");
    await screen.page.waitInFrame(() => getComputedStyle(document.querySelector("h1")).padding === "8px");
    const id = await screen.id("h1");
    await screen.write(
      `o</p><script>vivarium.invoke("log.add", "ran"); document.querySelector("p").append("!")</script><b>Three</b><i cla`,
    );
    await screen.waitForText("b", "Three");
    assert.deepEqual([await screen.text("p"), await screen.seen("calls")], ["Two", []]);
    assert.equal((await screen.endStream(`ss="x">Four</i>\n\`\`\``)).error, undefined);
    assert.deepEqual([await screen.text("p"), await screen.text("i"), await screen.id("h1")], ["Two!", "Four", id]);
    assert.deepEqual(await screen.seen("calls", 1), ["ran"]);
  });

  it("brings the screen back after a stream that fails or is called off", async (screen) => {
    await use(screen);
    for (const ending of [
      "<script>let = = 1</script>",
      "<script>document.body.replaceChildren(); absent()</script>",
      null,
    ]) {
      await screen.openStream();
      await screen.write("<!DOCTYPE html><h2>Draft</h2>");
      await screen.waitForText("h2", "Draft");
      const aborted = () => screen.page.run(() => (self.stream.abort.abort(), self.stream.outcome));
      assert.ok((await (ending ? screen.endStream(ending) : aborted())).error);
      assert.equal(await screen.text("h1"), "Counter");
    }
    assert.deepEqual((await read(screen, PLACE)).toSpliced(1, 2), ["abc", 30, 20]);
    await assertWorks(screen, 2);
    assert.ok(await screen.page.run(() => self.sandbox.iframe.checkVisibility({ opacityProperty: true })));
  });
});
