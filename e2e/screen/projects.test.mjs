// An edit to a project sends the frame only the files that changed. The others go on as if they had been sent too.
import assert from "node:assert/strict";
import { until, within } from "../harness/process.mjs";
import { screenSuite, slice } from "./suite.mjs";

const COUNTER = `import { useState } from "react";
export function Counter() {
  const [count, setCount] = useState(0);
  return <section><button id="count" onClick={() => setCount(count + 1)}>{count}</button><input id="note" /></section>;
}`;
const app = (jsx, head = "") => `import { Counter } from "./Counter"; ${head}
  export default function App({ api }) { return <main>${jsx}</main>; }`;
const project = (files) => ({ files: { "Counter.tsx": COUNTER, ...files }, entry: "App.tsx" });
/** A project whose file `part.tsx` stays as it is, while its entry has another title each time. */
const around = (part, title, head = "") =>
  project({
    "App.tsx": app(`<h1>${title}</h1><Counter /><Part api={api} />`, `import Part from "./part"; ${head}`),
    "part.tsx": part,
  });

/** From here on, the frame notes each script that it makes and whether it has been freed. */
function watchScripts(screen) {
  return screen.page.inFrame(() => {
    const { createObjectURL, revokeObjectURL } = URL;
    self.scripts = new Map();
    URL.createObjectURL = (blob) => {
      const url = createObjectURL(blob);
      self.scripts.set(url, { blob, isFreed: false });
      return url;
    };
    URL.revokeObjectURL = (url) => {
      if (self.scripts.has(url)) self.scripts.get(url).isFreed = true;
      revokeObjectURL(url);
    };
  });
}

/** For each script with words such as `mark-a` in it: those words, in brackets if it has been freed. */
function scriptsOf(screen) {
  return screen.page.inFrame(async () => {
    const found = [];
    for (const { blob, isFreed } of self.scripts.values()) {
      const marks = (await blob.text()).match(/(?<=\bmark-)[a-z]\d*\b/g)?.sort();
      if (marks) found.push(isFreed ? `(${marks.join(" ")})` : marks.join(" "));
    }
    return found;
  });
}

async function placeOf(screen, selector) {
  const { selection, source } = await screen.context(selector);
  const [{ file, range }] = selection;
  return { file: source.files[file].name, range };
}

screenSuite((test) => {
  test("only changed files are compiled, and a script is freed once none of its code is in use", async (screen) => {
    await watchScripts(screen);
    const source = (a, b) => ({
      files: { "App.tsx": `import b from "./b"; export default () => <p>mark-${a} {b}</p>;`, "b.ts": b },
      entry: "App.tsx",
    });
    const b = (mark) => `export default "mark-${mark}";`;
    await screen.render(source("a1", b("b1")));
    await screen.render(source("a2", b("b1")));
    await screen.render(source("a3", b("b1")));
    await screen.refused(source("a3", `${b("b2")} null.x;`));
    await screen.render(source("a3", b("b3")));
    assert.equal(await screen.text(), "mark-a3 mark-b3");
    for (const mark of ["a4", "a5", "a6"]) await screen.render(source(mark, b("b3")));
    const compiled = (await scriptsOf(screen)).map((marks) => marks.replace(/[()]/g, ""));
    // A file is sent again with its new hashes when a value that it reads has changed.
    assert.deepEqual(compiled, ["a1 b1", "a2", "a3", "a3 b2", "a3 b3", "a4", "a5", "a6"]);

    // Only Chromium lets a test start its collector.
    if (screen.engine !== "chromium") return;
    const { playwright } = screen.page;
    const session = await within(
      playwright.context().newCDPSession(playwright.mainFrame().childFrames()[0]),
      "a session",
    );
    const collect = () => within(session.send("HeapProfiler.collectGarbage"), "the collector");
    const inUse = async () => (await scriptsOf(screen)).filter((marks) => !marks.startsWith("("));
    // React holds the tree from before its last commit.
    await until(async () => (await collect(), (await inUse()).every((marks) => /b3|a5|a6/.test(marks))));
    assert.deepEqual(
      (await inUse()).filter((marks) => marks !== "a5"),
      ["a3 b3", "a6"],
    );
  });

  test("an unchanged file keeps its state, ids and sources while elements and files come and go", async (screen) => {
    await screen.render(project({ "App.tsx": app("<Counter />") }));
    await screen.press("#count");
    await screen.page.inFrame(() => void (self.note = Object.assign(document.getElementById("note"), { value: "x" })));
    const ref = await screen.ref("#count");
    const badge = "export default () => <b id='badge'><i>New</i></b>;";
    for (const files of [
      { "App.tsx": app("<h1><em>Hi</em></h1><Counter />") },
      { "App.tsx": app("<Badge /><h1><em>Hi</em></h1><Counter />", 'import Badge from "./A";'), "A.tsx": badge },
      { "App.tsx": app("<Badge /><Counter /><hr />", 'import Badge from "./Z";'), "Z.tsx": badge },
      { "App.tsx": app("<Counter />"), "unused.tsx": badge },
    ]) {
      await screen.render(project(files));
      assert.equal(await screen.text("#count"), "1");
      assert.equal(await screen.ref("#count"), ref);
      assert.ok(await screen.page.inFrame(() => self.note.isConnected));
      const { file, range } = await placeOf(screen, "#note");
      assert.deepEqual([file, slice(COUNTER, range)], ["Counter.tsx", '<input id="note" />']);
    }
  });

  test("a file that is renamed keeps its elements' ids", async (screen) => {
    await screen.render(project({ "App.tsx": app("<Counter />") }));
    const id = await screen.id("#count");
    const files = { "App.tsx": app("<Counter />").replace("./Counter", "./ui/Tally"), "ui/Tally.tsx": COUNTER };
    await screen.render({ files, entry: "App.tsx" });
    assert.equal(await screen.id("#count"), id);
    assert.equal((await placeOf(screen, "#count")).file, "ui/Tally.tsx");
  });

  test("an unchanged file sees what a changed one exports", async (screen) => {
    const part = `import { word } from "./word"; const loud = word.toUpperCase(); export default () => <p>{loud}</p>;`;
    for (const word of ["one", "two"]) {
      const { files, entry } = around(part, "Title");
      await screen.render({ files: { ...files, "word.ts": `export const word = "${word}";` }, entry });
      assert.equal(await screen.text("p"), word.toUpperCase());
    }
  });

  test("an edit that adds an element looks at no element of another file", async (screen) => {
    const rows = "export default () => <ul>{[1, 2, 3].map((n) => <li key={n}>{n}</li>)}</ul>;";
    await screen.render(around(rows, "Title"));
    await screen.page.inFrame(() => {
      self.looks = 0;
      for (const row of document.querySelectorAll("li")) {
        row.getAttribute = (name) => (self.looks++, Element.prototype.getAttribute.call(row, name));
      }
    });
    await screen.render(around(rows, "Title <small>new</small>"));
    assert.match(await screen.id("small"), /h1\[0\]\/small\[0\]$/);
    assert.equal(await screen.page.inFrame(() => self.looks), 0);
  });

  test("what a file starts lasts until its code changes", async (screen) => {
    const part = `import { useEffect } from "react";
      const start = (name) => {
        window.addEventListener("ping", () => self.heard.push(name));
        const id = window.setInterval(() => self.ticking.add(id), 5);
        document.body.append(document.createElement("aside"));
      };
      start("module");
      export default function Part({ api }) {
        useEffect(() => { start("effect"); api.invoke("log.add", 1).then(() => start("answer")); }, []);
        return <button id="start" onClick={() => start("click")} />;
      }`;
    const alive = async (count) => {
      await screen.page.waitInFrame((least) => document.querySelectorAll("aside").length >= least, count);
      await screen.page.inFrame(() => void (self.ticking = new Set()));
      await screen.page.waitInFrame((least) => self.ticking.size >= least, count);
      await screen.idle();
      return screen.page.inFrame(() => {
        self.heard = [];
        dispatchEvent(new Event("ping"));
        return [self.heard.join(), self.ticking.size, document.querySelectorAll("aside").length];
      });
    };
    await screen.page.inFrame(() => void (self.ticking = new Set()));
    await screen.render(around(part, "One"));
    await screen.render(around(part, "Two"));
    assert.deepEqual(await alive(3), ["module,effect,answer", 3, 3]);

    // While an edit loads, a person uses the screen before it. The edit then fails.
    const waits = "await new Promise((_, fail) => (self.fail = fail));";
    const refusal = screen.refused(around(part, "Three", waits));
    await screen.page.waitInFrame(() => !!self.fail);
    await screen.press("#start");
    await screen.page.inFrame(() => self.fail(new Error("no")));
    await refusal;
    assert.deepEqual(await alive(4), ["module,effect,answer,click", 4, 4]);

    await screen.render(around(part, "Four"));
    assert.deepEqual(await alive(4), ["module,effect,answer,click", 4, 4]);
    await screen.render(around(part.replace("5);", "6);"), "Five"));
    assert.deepEqual(await alive(3), ["module,effect,answer", 3, 3]);
  });

  test("the tail of code that an edit has removed starts nothing", async (screen) => {
    const tails = (name) => `const note = () => self.started.push("${name}");
      const gate = new Promise((open) => (self.gates ??= []).push(open));
      gate.then(() => window.setTimeout(note));
      (async () => { await gate; setTimeout(note); })();`;
    const part = `${tails("part")} export default () => null;`;
    const bare = "(async () => { await gate; window.setTimeout(note); })();";
    await screen.render(around(part, "One", tails("entry") + bare));
    await screen.render(around(part, "Two"));
    await screen.page.inFrame(() => void (self.started = []));
    for (const gate of [1, 0]) {
      await screen.idle();
      await screen.page.inFrame((at) => self.gates[at](), gate);
    }
    await screen.page.waitInFrame(() => self.started.length >= 2);
    await screen.idle();
    assert.deepEqual(await screen.page.inFrame(() => self.started), ["part", "part"]);
  });

  test("an object that state has kept from an earlier revision still works for this one", async (screen) => {
    const part = (turn) => `import { useEffect, useState } from "react";
      class Clock { start(tick) { setTimeout(tick); window.setTimeout(tick); } }
      export default function Part() {
        const [clock] = useState(() => new Clock());
        const [ticks, setTicks] = useState(0);
        useEffect(() => { clock.start(() => setTicks((n) => n + 1), ${turn}); }, []);
        return <p>{ticks}</p>;
      }`;
    for (const turn of [1, 2, 3]) {
      await screen.render(around(part(turn), `Turn ${turn}`));
      await screen.waitForText("p", `${turn * 2}`);
    }
  });

  test("a fault in an unchanged file has its line, after many edits and with files renumbered", async (screen) => {
    const part = `export function check(word) {\n  if (word) throw new Error(word);\n}
      export default () => <button id="bad" onClick={() => check("pressed")} />;`;
    await screen.render(around(part, "First"));
    await screen.page.run(
      async (sources) => {
        for (const source of sources) await self.sandbox.render(source);
      },
      Array.from({ length: 70 }, (_, turn) => around(part, `Turn ${turn}`)),
    );
    const { files, entry } = around(part, "Last");
    const more = { ...files, "App.tsx": `import "./a"; ${files["App.tsx"]}`, "a.ts": "export {};" };
    await screen.render({ files: more, entry });
    await screen.press("#bad");
    const [fault] = await screen.seen("faults", 1);
    assert.deepEqual([fault.message, fault.file, fault.range.start.line], ["pressed", "part.tsx", 2]);

    const refusal = await screen.refused(around(part, "Bad", 'import { check } from "./part"; check("loading");'));
    assert.deepEqual([refusal.file, refusal.range.start.line], ["part.tsx", 2]);
    await screen.press("#count");
    await screen.waitForText("#count", "1");
  });

  test("a runaway in an unchanged file is pointed at", { loopGuardMs: 300 }, async (screen) => {
    const part = "export const spin = () => { while (true); };\nexport default () => null;";
    await screen.render(around(part, "One"));
    const { file, text } = await screen.refused(around(part, "Two", 'import { spin } from "./part"; spin();'));
    assert.equal(file, "part.tsx");
    assert.match(text, /^while/);
  });

  test("what an unchanged file mentions still counts", async (screen) => {
    const part = `export default function Part({ api }) {
        api.onUnmount(() => (api.state ?? 0) + 1);
        return <p>{api.state}</p>;
      }
      window.onkeydown = () => {};`;
    for (const title of ["One", "Two", "Three"]) await screen.render(around(part, title));
    assert.equal(await screen.text("p"), "2");
    await screen.render(project({ "App.tsx": app("<Counter />") }));
    assert.equal(await screen.page.inFrame(() => self.onkeydown), null);
  });

  test("a stream compiles its other files once, and they work when it ends", async (screen) => {
    const part = `import { useEffect, useState } from "react";
      export default function Part() {
        const [word, setWord] = useState("mark-p");
        useEffect(() => void window.setTimeout(() => setWord("running")), []);
        return <p>{word}</p>;
      }`;
    await watchScripts(screen);
    await screen.openStream({ files: { "part.tsx": part }, filename: "App.tsx" });
    await screen.write(
      'import Part from "./part";\nexport default function App() {\n  return <main><Part /><h1>One</h1>',
    );
    await screen.waitForText("h1", "One");
    const id = await screen.id("p");
    await screen.write("<h2>Two</h2>");
    await screen.waitForText("h2", "Two");
    assert.equal(await screen.text("p"), "mark-p");
    assert.ok((await screen.endStream("</main>;\n}")).result);
    await screen.waitForText("p", "running");
    assert.equal(await screen.id("p"), id);
    assert.deepEqual(await scriptsOf(screen), ["p"]);
  });
});
