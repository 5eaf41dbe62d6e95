// SVG, Mermaid and Markdown, and a sandbox that goes from one kind to another.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { COUNTER } from "../screen/suite.mjs";
import { frameCount, markupOf, page, pageSuite, read } from "./suite.mjs";

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><circle cx="5" cy="5" r="4"/><text y="9">Sun</text></svg>`;
const FLOW = "flowchart TD\n  %% A comment\n  A[Start] --> B{Ready?}\n  B -->|Yes| C[Ship it]\n  B -->|No| A\n";
const NOTES = "# Notes\n\nSome *words*.\n\n- one\n- two\n\n| a | b |\n| - | - |\n| 1 | 2 |\n";
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;

/** For each kind of diagram: its text, and words that are drawn, each with its line. */
const DIAGRAMS = [
  [FLOW, { Start: 3, "Ready?": 3, "Ship it": 4, No: 5 }],
  [
    "sequenceDiagram\n  participant A as Ann\n  A->>Bob: Hello\n  Bob-->>A: Hi there\n  Note over A: Thinks",
    { Ann: 2, Hello: 3, "Hi there": 4, Thinks: 5 },
  ],
  ["classDiagram\n  Animal <|-- Duck\n  class Duck {\n    +swim()\n  }", { Animal: 2, Duck: 3, "+swim()": 4 }],
  ["stateDiagram-v2\n  [*] --> Idle\n  Idle --> Busy: work", { Idle: 2, Busy: 3, work: 3 }],
  ["erDiagram\n  USER ||--o{ ORDER : places\n  ORDER ||--|{ ITEM : holds", { USER: 2, ITEM: 3, holds: 3 }],
  ['pie title Pets\n  "Dogs" : 3\n  "Cats" : 2', { Dogs: 2, Cats: 3 }],
  ["gantt\n  section Plan\n  Draft :a, 2024-01-01, 3d\n  Review :after a, 2d", { Draft: 3, Review: 4 }],
  ["mindmap\n  root((Trip))\n    Food\n    Sights", { Trip: 2, Sights: 4 }],
];

// It stands for what hosts have stored, so it is never made again.
const stored = readFileSync(new URL("fixtures/page-v2.json", import.meta.url), "utf8");

pageSuite((it) => {
  it("downloads Mermaid only for a diagram", async (screen) => {
    const hasMermaid = () => screen.page.requests.some((path) => path.includes("mermaid"));
    for (const source of [SVG, NOTES, page("<p>Hi</p>")]) await screen.render(source);
    assert.equal(hasMermaid(), false);
    await screen.render(`${NOTES}\n${fenced("mermaid", FLOW)}\n\n## More`);
    assert.equal(hasMermaid(), true);
    assert.equal(await read(screen, `document.querySelectorAll("g.node").length`), 3);
  });

  it("knows each kind by its name, its fence or its text", async (screen) => {
    for (const [language, text, extension, selector] of [
      ["svg", SVG, "svg", "circle"],
      ["mermaid", FLOW, "mmd", "g.node"],
      ["markdown", NOTES, "md", "td"],
    ]) {
      for (const [source, options] of [[text], [fenced(language, text)], [text, { filename: `a.${extension}` }]]) {
        await screen.render(source, options);
        assert.equal((await screen.context(selector)).source.language, language);
      }
    }
    await screen.render("Just words.", { filename: "a.md" });
    assert.equal(await screen.text("p"), "Just words.");
  });

  it("leads from a shape and from a block to their source, and edits them", async (screen) => {
    await screen.render(SVG);
    assert.equal(await markupOf(screen, "circle", SVG), `<circle cx="5" cy="5" r="4"/>`);
    assert.match(
      (await screen.sandbox.applyEdit(await screen.id("circle"), { attribute: "r", value: 2 })).source,
      /r="2"/,
    );
    await screen.render(NOTES);
    assert.equal((await markupOf(screen, "li + li", NOTES)).trim(), "- two");
    assert.equal(await markupOf(screen, "em", NOTES), "*words*");
    assert.match((await screen.sandbox.applyEdit(await screen.id("h1"), { text: "Plans" })).source, /^# Plans\n/);
    assert.equal(await screen.text("h1"), "Plans");
  });

  it("leads from the parts of a diagram to their lines", async (screen) => {
    for (const [source, expected] of DIAGRAMS) {
      await screen.render(source);
      const lines = {};
      for (const words of Object.keys(expected)) {
        const id = await screen.page.inFrame(
          (text) =>
            [...document.querySelectorAll("svg *")].findLast((part) => part.textContent.trim() === text).dataset.vivId,
          words,
        );
        lines[words] = (await screen.sandbox.createEditContext([id])).selection[0].range.start.line;
      }
      assert.deepEqual(lines, expected);
    }
  });

  it("gives a diagram's mistake its line, and keeps the last good one", async (screen) => {
    await screen.render(FLOW);
    const mistaken = FLOW.replace("C[Ship it]", "C[Ship it");
    assert.equal((await screen.refused(mistaken)).range.start.line, 4);
    assert.equal((await screen.refused(`Here:\n${fenced("mermaid", mistaken)}`)).range.start.line, 6);
    assert.equal(await read(screen, `document.querySelectorAll("g.node").length`), 3);
  });

  it("runs nothing that Markdown holds", async (screen) => {
    await screen.render(
      `# Hi\n\n<script>self.ran = 1</script>\n\n<b onclick="self.ran = 2">b</b> [a](javascript:self.ran=3)`,
    );
    await screen.press("b");
    await screen.press("a");
    await screen.idle();
    assert.equal(await read(screen, "self.ran ?? 0"), 0);
  });

  for (const worker of [false, true]) {
    it(
      `goes from kind to kind, and back by undo${worker ? ", with a worker" : ""}`,
      { profile: ["react", "html"], worker },
      async (screen) => {
        const steps = [
          [page("<p>Page</p>"), "p", "Page"],
          [COUNTER, "button", "Count 0"],
          [NOTES, "h1", "Notes"],
          [SVG, "text", "Sun"],
        ];
        for (const [source, selector, text] of steps) {
          await screen.render(source);
          assert.deepEqual([await screen.text(selector), await frameCount(screen)], [text, 1]);
          assert.equal(
            await read(screen, `(localStorage.visits = +(localStorage.visits ?? 0) + 1)`),
            steps.findIndex(([each]) => each === source) + 1,
          );
        }
        await screen.refused("export default () => { throw new Error('no') }");
        for (const [, selector, text] of steps.slice(0, -1).reverse()) {
          await screen.sandbox.undo();
          assert.equal(await screen.text(selector), text);
        }
      },
    );
  }

  it("streams one kind over another", { profile: ["react", "html"] }, async (screen) => {
    await screen.render(COUNTER);
    await screen.press("button");
    await screen.openStream();
    await screen.write("<!DOCTYPE html><h1>Draft</h1>");
    await screen.waitForText("h1", "Draft");
    await screen.page.run(() => (self.stream.abort.abort(), self.stream.outcome));
    assert.equal(await screen.text("button"), "Count 1");
    await screen.render(NOTES);
    await screen.openStream();
    await screen.write(COUNTER.slice(0, -12));
    await screen.waitForText("button", "Count 0");
    assert.equal((await screen.endStream(COUNTER.slice(-12))).error, undefined);
    assert.equal(await frameCount(screen), 1);
  });

  it("renders a stored page with no wasm", { profile: ["react", "html"] }, async (screen) => {
    screen.page.requests.length = 0;
    await screen.page.reload();
    await screen.start({ profile: ["react", "html"] });
    await screen.render(JSON.parse(stored));
    await screen.press("button");
    assert.equal(await screen.text("button"), "Hi!");
    assert.deepEqual(
      [await screen.text("b"), await read(screen, "document.querySelector('b').offsetWidth")],
      ["3", 40],
    );
    assert.deepEqual(
      screen.page.requests.filter((path) => path.endsWith(".wasm")),
      [],
    );
  });

  it("says which profile a source needs", async (screen) => {
    assert.match(JSON.stringify(await screen.refused(COUNTER)), /React profile|loadReactProfile/);
    screen.page.requests.length = 0;
    await screen.page.reload();
    await screen.start({});
    assert.match((await screen.refused(page("<p>Hi</p>"))).help, /HTML profile|loadHtmlProfile/);
    assert.deepEqual(
      screen.page.requests.filter((path) => /profiles\/html/.test(path)),
      [],
    );
  });
});
