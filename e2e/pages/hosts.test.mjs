// The transformer and the tool take every kind.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { renderUiTool } from "../../dist/ai.js";
import { loadHtmlProfile } from "../../dist/profiles/html.js";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { createTransformer } from "../../dist/transform.js";
import { readExamples, readPages } from "../../scripts/lib/examples.mjs";
import { page } from "./suite.mjs";

const transformer = await createTransformer();
const profile = [await loadReactProfile(), await loadHtmlProfile()];
const languageOf = (source, filename) => transformer.link(source, { profile, filename }).language;

test("each example picks its profile, with no name and however it was saved", () => {
  const kinds = { html: "html", svg: "svg", mmd: "mermaid", md: "markdown" };
  for (const { source, filename } of readPages()) {
    const body = source.slice(source.indexOf("\n") + 1);
    for (const text of [body, `\ufeff${body.replaceAll("\n", "\r\n")}`, `\n\n${body}`]) {
      const { ok, diagnostics, language, sites } = transformer.transform(text, { profile });
      assert.deepEqual([ok, diagnostics, language], [true, [], kinds[filename.split(".")[1]]]);
      assert.deepEqual(
        sites.map(({ id }) => id),
        transformer.transform(body, { profile, filename }).sites.map(({ id }) => id),
      );
    }
  }
  for (const { name, source } of readExamples()) assert.equal(languageOf(source), "tsx", name);
});

test("a component stays one, whatever it holds or stands beside", () => {
  const component = "export default () => <p>Hi</p>;";
  for (const source of [
    `const html = \`<!DOCTYPE html><p>Hi</p>\`;\n${component}`,
    `# A greeting\n\nHere it is:\n\n\`\`\`tsx\n${component}\n\`\`\`\n\n## Use\n\n\`\`\`html\n<div id="root"></div>\n\`\`\``,
    `<div className="a">Hi</div>`,
    { files: { "index.html": page(`<div id="root"></div>`), "src/App.tsx": component } },
  ]) {
    assert.equal(languageOf(source), "tsx", JSON.stringify(source));
  }
  assert.equal(languageOf({ files: { "index.html": page("<p>Hi</p>"), "main.js": "let a;" } }), "html");
});

test("every start of a page links", () => {
  for (const { source, filename } of readPages()) {
    for (let end = 0; end < source.length; end += 7) {
      const { ok, diagnostics } = transformer.link(source.slice(0, end), { profile, filename, partial: true });
      assert.ok(ok, `${filename} at ${end}: ${JSON.stringify(diagnostics)}`);
    }
  }
});

test("a damaged page gives a result whose ranges are in it", () => {
  const pieces = [
    ..."<>&\"'`\\/=é😀\n\r\0",
    "${",
    "</script>",
    "<!--",
    "<svg>",
    "<![CDATA[",
    "```",
    "&#x",
    "<style>",
    "url(",
    "|",
    "- ",
  ];
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (const { source, filename } of readPages()) {
    for (let round = 0; round < 300; round++) {
      let text = source;
      for (let count = below(6); count >= 0; count--) {
        const at = below(text.length);
        text = text.slice(0, at) + pieces[below(pieces.length)] + text.slice(at + below(9));
      }
      const { diagnostics, sites } = transformer.link(text, { profile, filename: round % 2 ? filename : undefined });
      assert.ok(!diagnostics.some(({ code }) => code === "internal"), JSON.stringify([diagnostics, text]));
      for (const { range } of [...diagnostics, ...sites])
        assert.ok(range.start.offset <= range.end.offset && range.end.offset <= text.length);
    }
  }
});

test("the transformer edits and matches a page by itself", () => {
  const source = page("<h1>One</h1>");
  const site = transformer.transform(source, { profile }).sites.findIndex(({ tag }) => tag === "h1");
  assert.equal(transformer.applyEdit({ source, site, edit: { text: "Two" } }).source, page("<h1>Two</h1>"));
  assert.equal(transformer.matchRevisions({ source }, { source: page("<hr><h1>One</h1>") }).sites[site + 1], site);
});

test("a wrong list of profiles, or only part of the wasm, is refused by name", async () => {
  assert.throws(() => transformer.link("", { profile: [] }), /must hold profiles/);
  assert.throws(() => transformer.link("", { profile: [profile[0], profile[0]] }), /take the same kind/);
  assert.throws(() => transformer.link("", { profile: [loadReactProfile(), loadHtmlProfile()] }), /await it first/);
  const part = await createTransformer({ wasm: readFileSync(new URL("../../dist/first/viv.wasm", import.meta.url)) });
  assert.throws(() => part.link("<p>Hi</p>", { profile }), /the whole of the package's dist\/viv\.wasm/);
});

test("a host can narrow the libraries, and the prompt follows", async () => {
  const narrow = await loadHtmlProfile({ include: ["d3"] });
  const source = page(
    `<script src="https://cdn.jsdelivr.net/npm/chart.js"></script><script src="https://d3js.org/d3.v7.min.js"></script>`,
  );
  const { diagnostics } = transformer.transform(source, { profile: narrow });
  assert.deepEqual(
    diagnostics.map(({ message }) => /npm\/chart/.test(message)),
    [true],
  );
  assert.deepEqual([/npm\/d3/.test(narrow.prompt()), /chart\.js/.test(narrow.prompt())], [true, false]);
});

test("renderUiTool offers the kinds of its sandbox", () => {
  assert.doesNotMatch(renderUiTool().description, /HTML/);
  assert.match(renderUiTool({ sandbox: { renderStream() {}, kinds: ["script", "html"] } }).description, /TSX.*HTML/);
  assert.throws(() => renderUiTool({ kinds: ["pdf"] }), /kinds must list/);
});
