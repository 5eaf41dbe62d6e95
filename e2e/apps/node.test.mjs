// An app in the transformer, and its folder in the command.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { createTransformer } from "vivarium-oxc/transform";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { folder, startViv, viv } from "../cli/support.mjs";
import { openPage } from "../harness/index.mjs";
import { DOT, edited, NEXT, VITE } from "./apps.mjs";

const [transformer, profile] = await Promise.all([createTransformer(), loadReactProfile()]);
const dot = Buffer.from(DOT.base64, "base64");
const env = { ...process.env, CHROME_PATH: findBrowser("chromium") };
const inFolder = (files) => folder(Object.fromEntries(Object.entries(files).map(([name, it]) => [`app/${name}`, it])));
const PICTURED = {
  ...edited(
    VITE,
    "src/App.tsx",
    "<main>",
    `<main><img src="/dot.gif" onLoad={() => console.log("seen")} onError={() => { throw new Error("no image") }} />`,
  ),
  "public/dot.gif": dot,
  "notes/latin.txt": Buffer.from([0xe9]),
};

test("only what the start reaches is read, and a result with bytes is JSON that renders", async (t) => {
  const filler = Array.from({ length: 3000 }, (_, at) => [`docs/${at}.ts`, "not ( code"]);
  const result = transformer.link({ files: { ...PICTURED, ...Object.fromEntries(filler) } }, { profile });
  assert.deepEqual(result.filenames.toSorted(), [
    "index.html",
    "src/App.tsx",
    "src/Map.tsx",
    "src/index.css",
    "src/main.tsx",
    "tailwind.config.ts",
  ]);
  const page = await openPage("chromium");
  t.after(page.close);
  await page.run(async (stored) => {
    await (await import("/repo/e2e/screen/page.js")).start({ inlineSources: { images: true } });
    await self.sandbox.render(stored);
  }, result);
  await page.waitInFrame(() => document.images[0].naturalWidth === 1);
  assert.doesNotMatch(JSON.stringify(result), /hidden"/);
});

test("a source past the limits is refused, and they are named", () => {
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [`${at}.txt`, ""]));
  const large = new Uint8Array(101_000_000);
  for (const [more, words] of [
    [many, /files, and the limit is 20000/],
    [{ a: large, b: large, c: large, d: large }, /bytes, and the limit/],
  ]) {
    const [{ code, message }] = transformer.link({ files: { ...VITE, ...more } }, { profile }).diagnostics;
    assert.deepEqual([code, words.test(message)], ["too-large", true]);
  }
});

test("viv check takes an app as one source, or with --each file by file", async () => {
  const cwd = inFolder(PICTURED);
  const { code, stdout } = await viv(["check", "app"], { cwd });
  assert.equal(code, 0, stdout);
  assert.match(stdout, /app\/src\/Map\.tsx:1:[^]*app: ok/);
  assert.match((await viv(["check", "app", "--each"], { cwd })).stdout, /unused\.ts: \d errors?/);
  writeFileSync(join(cwd, "app/src/App.tsx"), "export default () => <p>;");
  assert.equal((await viv(["check", "app"], { cwd })).code, 1);
});

test("viv render draws an app's folder at a route", async () => {
  const cwd = inFolder(NEXT);
  const { code, stderr } = await viv(["render", "app", "--path", "/order"], { cwd, env });
  assert.deepEqual([code, /cookies\(\)/.test(stderr), existsSync(join(cwd, "app.png"))], [0, true, true]);
});

test("viv dev shows an app's folder with its images, and follows a save and a new file", async (t) => {
  const cwd = inFolder(PICTURED);
  const [dev, page] = await Promise.all([startViv(["dev", "app"], { cwd }), openPage("chromium")]);
  t.after(() => Promise.all([dev.stop(), page.close()]));
  await page.goto(dev.url);
  await page.waitFor(() => document.getElementById("status").textContent.startsWith("Updated"));
  await page.waitInFrame(() => document.images[0]?.naturalWidth === 1);
  writeFileSync(join(cwd, "app/src/name.ts"), `export default "Oven";`);
  writeFileSync(join(cwd, "app/src/App.tsx"), `import name from "#/name";\nexport default () => <h1>{name}</h1>;`);
  await page.waitInFrame(() => document.querySelector("h1").textContent === "Oven");
});
