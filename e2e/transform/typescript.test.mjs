// Each file in transform/tests/cases must behave as TypeScript's own output for it does.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import ts from "typescript";
import { createTransformer } from "vivarium-oxc/transform";
import { engines, openPage } from "../harness/index.mjs";

const folder = new URL("../../transform/tests/cases/", import.meta.url);
const cases = readdirSync(folder)
  .filter((name) => name.endsWith(".tsx"))
  .map((name) => ({ name, source: readFileSync(new URL(name, folder), "utf8") }));
const transformer = await createTransformer();

// JSON alone would not tell undefined, NaN and a function apart.
const show = (value) =>
  JSON.stringify(value, (_, it) => (typeof it === "object" ? it : `${typeof it} ${typeof it === "function" || it}`));

async function run(code) {
  const resolved = code.replaceAll(/from "(react[^"]*)"/g, (_, name) => `from "${import.meta.resolve(name)}"`);
  const module = await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
  const markup = module.default ? renderToStaticMarkup(createElement(module.default)) : "";
  const names = Object.keys(module);
  return { actual: show(module.actual), markup: markup.replaceAll(/ data-viv-id="[^"]*"/g, ""), names };
}

function byTypeScript(source) {
  const compilerOptions = { target: "es2022", module: "esnext", jsx: "react-jsx" };
  return run(ts.transpileModule(source, { fileName: "case.tsx", compilerOptions }).outputText);
}

for (const { name, source } of cases) {
  test(`standalone: ${name}`, async () => {
    const expected = await byTypeScript(source);
    assert.ok(expected.names.includes("actual"));
    // An enum sends the whole file down the other path, through oxc's transformer.
    for (const text of [source, `\uFEFF${source.replaceAll("\n", "\r\n")}`, `enum Extra {}\n${source}`]) {
      const { ok, code, diagnostics } = transformer.transform(text, { standalone: true });
      assert.ok(ok, JSON.stringify(diagnostics));
      assert.deepEqual(await run(code), expected);
    }
  });
}

test("a const enum works above its declaration, and when it is only declared", async () => {
  // A whole compilation inlines both; transpileModule cannot, so it is no measure here.
  const source = "export const actual = [A.One, B.Two]; const enum A { One = 1 } declare const enum B { Two = 2 }";
  assert.equal((await run(transformer.transform(source, { standalone: true }).code)).actual, show([1, 2]));
});

const ENTRY = `import * as module from "./case";
const show = ${show};
const Screen = module["def" + "ault"] ?? (() => null);
export default () => <><pre id="actual">{show(module.actual)}</pre><div id="markup"><Screen /></div></>;`;

for (const engine of engines) {
  test(`${engine}: the linked form`, async (t) => {
    const page = await openPage(engine);
    t.after(() => page.close());
    await page.run(async () => {
      const { mountSandbox } = await import("vivarium-oxc");
      const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
      window.sandbox = mountSandbox(document.getElementById("box"), { profile: await loadReactProfile() });
    });
    for (const { name, source } of cases) {
      await t.test(name, async () => {
        const { actual, markup } = await byTypeScript(source);
        const files = { "App.tsx": ENTRY, "case.tsx": source };
        await page.run((program) => window.sandbox.render(program, { fresh: true }), { files, entry: "App.tsx" });
        const shown = await page.inFrame((html) => {
          const expected = document.createElement("div");
          expected.innerHTML = html;
          return {
            actual: document.getElementById("actual").textContent,
            markup: document.getElementById("markup").innerHTML.replaceAll(/ data-viv-id="[^"]*"/g, ""),
            expected: expected.innerHTML,
          };
        }, markup);
        assert.equal(shown.actual, actual);
        assert.equal(shown.markup, shown.expected);
      });
    }
  });
}
