import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { readExamples } from "../../scripts/lib/examples.mjs";
import { awkwardText, seeded, transformer } from "./support.mjs";

const edit = (source, site, change, more) => transformer.applyEdit({ source, site, count: 1, edit: change, ...more });

/** The props and children of a JSX expression, as TypeScript reads it. */
function evaluate(jsx) {
  const { outputText } = ts.transpileModule(`result = ${jsx}`, {
    fileName: "a.tsx",
    compilerOptions: { jsx: ts.JsxEmit.React, jsxFactory: "h" },
  });
  return new Function("h", `let result; ${outputText}; return result`)((_, props, ...children) => ({
    ...props,
    children,
  }));
}

test("whatever a person types reads back as just that", () => {
  const random = seeded(2);
  const sources = ['<p title="a">Old</p>', "<p title='a'>\r\n  Old\r\n</p>", "<p title={`a`}>{'Old'}</p>", "<p />"];
  for (let round = 0; round < 120; round++) {
    const typed = awkwardText(random);
    const { source } = edit(sources[random(sources.length)], 0, { text: typed });
    const both = edit(source, 0, { attribute: "title", value: typed }).source;
    const text = typed.toWellFormed();
    assert.deepEqual(evaluate(both), { title: text, children: [text] }, both);
  }
});

test("every other unit stays: BOM, CRLF, prose, fences and a broken surrogate", () => {
  const source =
    "\ufeffSure 🌱:\r\n```tsx\r\n// \ud83d\r\nexport default () => <p className='a'>語</p>;\r\n```\r\nDone.";
  assert.equal(edit(source, 0, { text: "Hi" }).source, source.replace("語", "Hi"));
  assert.equal(edit(source, 0, { className: "b c" }).source, source.replace("'a'", "'b c'"));
  assert.equal(edit(source, 0, { attribute: "className", value: null }).source, source.replace(" className='a'", ""));
  assert.equal(edit(source, 0, { attribute: "n", value: 1.5 }).source, source.replace("'a'", "'a' n={1.5}"));
});

test("an edit in another file gives a new program, and leaves the old one alone", () => {
  const files = {
    "parts/Row.tsx": "export default () => <li>A</li>",
    "App.tsx": 'import Row from "./parts/Row"; export default () => <Row />',
  };
  const source = Object.freeze({ files: Object.freeze(files), entry: "App.tsx" });
  const result = edit(source, 1, { text: "B" }, { count: 3 });
  assert.deepEqual(result.source, {
    files: { ...files, "parts/Row.tsx": "export default () => <li>B</li>" },
    entry: "App.tsx",
  });
  assert.deepEqual([result.sites, result.count], [[0, 1], 3]);
  assert.match(result.diff, /^--- a\/parts\/Row\.tsx\n/);
});

test("a computed value is refused at its expression, with the count", () => {
  const source = "// 🌱\nexport default () => rows.map((row) => <li>{row.name}</li>)";
  const {
    ok,
    diagnostics: [{ code, file, range, message }],
  } = edit(source, 0, { text: "x" }, { count: 14, filename: "List.jsx" });
  assert.deepEqual([ok, code, file], [false, "edit-computed", "List.jsx"]);
  assert.equal(source.slice(range.start.offset, range.end.offset), "row.name");
  assert.match(message, /14 elements/);
});

test("an edit of the wrong shape is refused by name", () => {
  for (const [change, named] of [
    [{ colour: "red" }, /colour/],
    [{ text: "a", remove: true }, /text.*remove/],
    [{ text: 5 }, /text/],
    [{ remove: false }, /remove/],
    [{ attribute: "a" }, /value/],
    [{ attribute: "a", value: Number.NaN }, /value/],
    [null, /edit/],
  ]) {
    assert.match(edit("<p />", 0, change).diagnostics[0].message, named);
  }
  for (const site of [1, -1, 0.5])
    assert.equal(edit("<p />", site, { text: "a" }).diagnostics[0].code, "edit-unknown-site");
});

test("git apply takes the diffs", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "viv-diff-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const lines = ["// 1", "// 2", "// 3", "// 4", "const a = <ul>", "  <li>A</li>", "  <li>", "B</li>", "</ul>"];
  const cases = [
    ["App.tsx", lines.join("\n"), 1, { remove: true }],
    ["my app.tsx", `\ufeff${lines.join("\r\n")}\r\n`, 2, { text: "語" }],
    ["é.tsx", "<p />", 0, { source: "<p>\n<b />\n</p>" }],
    ["App.tsx", `${lines.join("\n")}\n\n\n\n\n`, 0, { className: "x" }],
  ];
  for (const [filename, source, site, change] of cases) {
    const result = edit(source, site, change, { filename });
    writeFileSync(join(folder, filename), source);
    const env = { ...process.env, GIT_CEILING_DIRECTORIES: tmpdir() };
    execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], {
      cwd: folder,
      env,
      input: result.diff,
    });
    assert.equal(readFileSync(join(folder, filename), "utf8"), result.source);
  }
});

test("any site of the examples is edited into a valid program, or refused with a reason", () => {
  const random = seeded(3);
  const changes = [{ text: "{x}" }, { className: "a" }, { remove: true }, { source: "<b>1</b><i />" }];
  let made = 0;
  for (const { name, source, filename } of readExamples()) {
    const { sites } = transformer.transform(source, { filename });
    for (const change of sites.length > 0 ? changes : []) {
      const result = edit(source, random(sites.length), change, { filename });
      if (!result.ok) {
        assert.match(result.diagnostics[0].code, /^edit-(computed|scattered-text|no-text)$/, name);
        continue;
      }
      const after = transformer.transform(result.source, { filename });
      assert.ok(after.ok, name);
      assert.deepEqual(
        after.sites.map((site, at) => (result.sites[at] < 0 ? site : sites[result.sites[at]]).tag),
        after.sites.map((site) => site.tag),
      );
      made++;
    }
  }
  assert.ok(made > 50, `${made} edits were made`);
});
