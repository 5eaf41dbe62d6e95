import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { holdTimers, openPage } from "../harness/index.mjs";
import { folder, startViv, viv } from "./support.mjs";

const page = await openPage("chromium");
after(() => page.close());
const env = { ...process.env, CHROME_PATH: findBrowser("chromium") };

/** A PNG's size, and the colour at a point of it. */
function inspect(path, x, y) {
  return page.run(
    async ({ png, x, y }) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return { size: [image.width, image.height], colour: [...context.getImageData(x, y, 1, 1).data].slice(0, 3) };
    },
    { png: readFileSync(path, "base64"), x, y },
  );
}

test("viv render draws a screen, with its local files, Tailwind and mocked capabilities", async () => {
  const cwd = folder({
    "App.tsx": `import { useEffect, useState } from "react";
import { Block } from "./Block";
export default function App({ api }) {
  const [colour, setColour] = useState("black");
  useEffect(() => void api.invoke("brand.colour").then(setColour), []);
  return <Block colour={colour} />;
}`,
    "Block.tsx": 'export const Block = ({ colour }) => <div className="h-[900px]" style={{ background: colour }} />;',
    "mock.json": '{ "brand.colour": "rgb(10, 120, 200)" }',
  });
  const args = "render App.tsx -o shots/out.png --mock mock.json --width 400 --height 300 --full-page";
  assert.deepEqual(await viv(args.split(" "), { cwd, env }), { code: 0, stdout: "Wrote shots/out.png\n", stderr: "" });
  assert.deepEqual(await inspect(join(cwd, "shots/out.png"), 200, 850), { size: [400, 900], colour: [10, 120, 200] });
});

test("viv render reports a fault at its place in the source, and still takes the picture", async () => {
  const input = `import { useEffect } from "react";
export default function App() {
  useEffect(() => void setTimeout(() => {
    throw new Error("late trouble");
  }), []);
  return <div style={{ height: "100vh", background: "red" }} />;
}`;
  const cwd = folder();
  const { code, stdout } = await viv(["render", "-", "--json"], { cwd, env, input });
  const { ok, screenshot, problems } = JSON.parse(stdout);
  assert.deepEqual([code, ok, screenshot], [1, false, "App.png"]);
  assert.match(problems[0].message, /late trouble/);
  assert.equal(problems[0].range.start.line, 4);
  assert.deepEqual(await inspect(join(cwd, "App.png"), 640, 790), { size: [1280, 800], colour: [255, 0, 0] });
});

test("viv render writes nothing for a source that cannot render", async () => {
  const cwd = folder({
    "Syntax.tsx": "export default () => <p>{1 +}</p>;",
    "Throws.tsx": "export default function App() {\n  const user = null;\n  return <p>{user.name}</p>;\n}",
  });
  for (const [name, place] of [
    ["Syntax", /^Syntax\.tsx:1:\d+: error/],
    ["Throws", /^Throws\.tsx:3:\d+: error/],
  ]) {
    const { code, stderr } = await viv(["render", `${name}.tsx`], { cwd, env });
    assert.match(stderr, place);
    assert.deepEqual([code, existsSync(join(cwd, `${name}.png`))], [1, false]);
  }
});

test("viv dev shows a file, follows its saves, and gives the edit context of a click", async (t) => {
  const app = (title) => `import { Buy } from "./Buy";\nexport default () => <main><h1>${title}</h1><Buy /></main>;`;
  const buy = (label) => `export const Buy = () => <button>${label}</button>;`;
  const cwd = folder({ "App.tsx": app("First"), "Buy.tsx": buy("Buy") });
  const dev = await startViv(["dev", "App.tsx"], { cwd });
  t.after(dev.stop);
  const save = (name, text) => writeFileSync(join(cwd, name), text);
  const shows = (text) => page.waitInFrame((text) => document.querySelector("main")?.textContent === text, text);
  const says = (id, text) =>
    page.waitFor(({ id, text }) => document.getElementById(id).textContent.includes(text), { id, text });

  // Its page has the sandbox's default time limits.
  await page.playwright.addInitScript(holdTimers, 2500);
  await page.goto(dev.url);
  await says("status", "Updated");
  await shows("FirstBuy");
  await page.clickIn("button");
  await says("excerpt", "<button>Buy</button>");
  const { selection, source } = await page.run(() => JSON.parse(document.querySelector("#context").textContent));
  const { file, range } = selection[0];
  assert.equal(source.files[file].code.slice(range.start.offset, range.end.offset), "<button>Buy</button>");

  save("Buy.tsx", buy("Order"));
  await shows("FirstOrder");
  // As many editors save: a new file, renamed over the old.
  save("App.tmp", app("Second"));
  renameSync(join(cwd, "App.tmp"), join(cwd, "App.tsx"));
  await shows("SecondOrder");

  save("App.tsx", app("{1 +}"));
  await says("problems", "App.tsx:2:");
  await dev.printed(/App\.tsx:2:\d+: error/);
  await shows("SecondOrder");
  rmSync(join(cwd, "App.tsx"));
  await says("problems", "no such file");
  save("App.tsx", app("Third"));
  await shows("ThirdOrder");

  const status = (path, headers) =>
    new Promise((resolve) => get(dev.url, { path, headers }, (reply) => resolve(reply.destroy().statusCode)));
  assert.equal(await status("/dist/index.js"), 200);
  for (const path of ["/App.tsx", "/dist/../package.json", "/dist/%2e%2e/package.json"])
    assert.equal(await status(path), 404);
  assert.equal(await status("/events", { host: "another-site.test" }), 403);
  assert.equal((await dev.stop()).code, 0);
});
