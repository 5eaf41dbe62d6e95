// The packed package in an empty folder, with no bundler and no network.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { entries } from "../../scripts/lib/entries.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { engines, openPage } from "../harness/index.mjs";
import { source } from "./consumers/job.js";
import { copyConsumers, installAlone, pack, run, serveFolder } from "./install.mjs";
import { checkInWorker, checkMainJob, jobStarted } from "./main-job.mjs";

const { tarball, files } = await pack();
const project = await installAlone(tarball, { "App.tsx": source });
copyConsumers(project, ["import-map.html", "main.js", "job.js"]);
const installed = join(project, "node_modules/vivarium-oxc");
const site = await serveFolder(project);
afterEach(() => void (site.override = () => undefined));
const page = await openPage("chromium");
after(page.close);
const tool = (name, args, cwd = root) => run(process.execPath, [join(root, "node_modules/.bin", name), ...args], cwd);

test("it holds the command, types, wasm, licences and schemas, and no path of the machine that built it", () => {
  for (const path of [
    "README.md",
    "LICENSE",
    "dist/LICENSES.txt",
    "dist/profiles/react/LICENSES.txt",
    "dist/cli/viv.js",
    "dist/viv.wasm",
    "dist/first/viv.wasm",
    "dist/openapi.json",
    "dist/edit-context.schema.json",
    "dist/types/bridge/host/index.d.ts",
  ]) {
    assert.ok(files.includes(path), path);
  }
  assert.match(readFileSync(join(installed, "dist/LICENSES.txt"), "utf8"), /^oxc_parser .*\(MIT\)$/m);
  for (const path of files) {
    const bytes = readFileSync(join(installed, path));
    for (const local of [join(root, "node_modules"), join(root, "transform"), join(homedir(), ".cargo")]) {
      assert.ok(!bytes.includes(local), `${path} names ${local}`);
    }
  }
});

test("publint and arethetypeswrong find nothing", async () => {
  assert.match(await tool("publint", ["run", tarball, "--strict"]), /All good|Suggestions/);
  assert.match(await tool("attw", [tarball]), /No problems found/);
});

test("its declarations compile in a strict project that has no other types", async () => {
  const imports = entries
    .filter(({ name }) => name !== "react")
    .map(({ specifier }, index) => `export * as entry${index} from "${specifier}";`);
  const use = `import { mountSandbox } from "vivarium-oxc";
    export const revision: number = (await mountSandbox(document.body).render("")).revision;
    // @ts-expect-error
    mountSandbox(document.body, { proflie: 1 });`;
  writeFileSync(join(project, "types.ts"), [...imports, use].join("\n"));
  await tool("tsc", ["types.ts", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"], project);
});

test("in Node, every entry loads by import and by require, and the transform and the command work", async () => {
  const specifiers = entries.filter(({ name }) => name !== "react").map(({ specifier }) => specifier);
  writeFileSync(
    join(project, "node.cjs"),
    `const assert = require("node:assert");
    (async () => {
      for (const name of ${JSON.stringify(specifiers)})
        assert.deepEqual({ ...require(name) }, { ...(await import(name)) });
      for (const name of ["viv.wasm", "openapi.json", "edit-context.schema.json"])
        require.resolve("vivarium-oxc/" + name);
      const transformer = await require("vivarium-oxc/transform").createTransformer();
      const profile = await require("vivarium-oxc/profiles/react").loadReactProfile();
      const source = require("node:fs").readFileSync("App.tsx", "utf8");
      console.log(JSON.stringify(transformer.transform(source, { profile })));
    })();`,
  );
  const result = JSON.parse(await run(process.execPath, ["node.cjs"], project));
  assert.deepEqual([result.ok, result.formatVersion], [true, 2]);
  const command = join(project, "node_modules/.bin/viv");
  assert.deepEqual(
    JSON.parse(await run(command, ["transform", "App.tsx", "--profile=react", "--json"], project)),
    result,
  );
});

test("through an import map, the main job runs", async () => {
  await page.goto(`${site.url}/import-map.html`);
  await checkMainJob(page);
  await checkInWorker(page);
});

/** A page whose classic script comes from `scripts`, and whose job gets `options`. */
async function openClassic(page, scripts, options = {}) {
  writeFileSync(
    join(project, "classic.html"),
    `<!doctype html><meta charset="utf-8"><div id="box" style="height: 500px"></div>
    <script src="${scripts}/node_modules/vivarium-oxc/dist/vivarium.js"></script>
    <script>import("./job.js").then(({ runJob }) => runJob(Vivarium, ${JSON.stringify(options)}));</script>`,
  );
  await page.goto(`${site.url}/classic.html`);
}

for (const engine of engines) {
  test(`${engine}: from a classic script on another origin, the main job runs`, async (t) => {
    const other = await serveFolder(project);
    other.override = () => ({ headers: { "access-control-allow-origin": "*" } });
    const page = await openPage(engine);
    t.after(page.close);
    await openClassic(page, other.url);
    await checkMainJob(page);
    await checkInWorker(page);
  });
}

test("the place of the assets can be set", async () => {
  cpSync(join(installed, "dist/viv.wasm"), join(project, "static/engine.wasm"));
  cpSync(join(installed, "dist/profiles/react"), join(project, "static/libraries"), { recursive: true });
  site.requests.length = 0;
  await openClassic(page, "", { wasm: "/static/engine.wasm", assets: "static/libraries" });
  await checkMainJob(page);
  assert.deepEqual(
    site.requests.filter((path) => path.includes("node_modules")),
    ["/node_modules/vivarium-oxc/dist/vivarium.js"],
  );
});

const html = { headers: { "content-type": "text/html" }, body: "<!doctype html><title>App</title>" };
const wrongType = { headers: { "content-type": "application/octet-stream" } };
for (const [what, pattern, reply, message] of [
  ["a missing wasm", /viv\.wasm$/, { status: 404, body: "" }, /viv\.wasm[^]*404|404[^]*viv\.wasm/],
  ["a page in place of the wasm", /viv\.wasm$/, html, /viv\.wasm[^]*html/i],
  ["a missing library", /react\/lodash/, { status: 404, body: "" }, /lodash-\w+\.js[^]*404/],
  ["a library of the wrong MIME type", /react\/lodash/, wrongType, /lodash-\w+\.js[^]*application\/octet-stream/],
]) {
  test(`${what} is named in the error`, async () => {
    site.override = (path) => (pattern.test(path) ? reply : undefined);
    await page.goto(`${site.url}/import-map.html`);
    await assert.rejects(jobStarted(page), message);
  });
}

test("a wasm of the wrong MIME type still loads, with a warning that names the right one", async () => {
  site.override = (path) => (path.endsWith("viv.wasm") ? wrongType : undefined);
  const warned = page.playwright.waitForEvent("console", (line) => line.text().includes("viv.wasm"));
  await page.goto(`${site.url}/import-map.html`);
  await jobStarted(page);
  assert.match((await warned).text(), /application\/octet-stream.*application\/wasm/);
});
