// `viv pack`, and the profiles that load what it writes.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { build } from "esbuild";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { createTransformer } from "vivarium-oxc/transform";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { edited, VITE } from "../apps/apps.mjs";
import { post } from "../cli/contract.mjs";
import { startViv, viv } from "../cli/support.mjs";
import { engines, openPage } from "../harness/index.mjs";
import { read, styleOf } from "../pages/suite.mjs";
import { Screen } from "../screen/suite.mjs";
import { hostProject } from "./host.mjs";

const APP = edited(
  VITE,
  "src/Map.tsx",
  `import { Atlas } from "no-such-maps";`,
  `import Atlas from "atlas";\nimport "atlas/dist/atlas.css";\nimport "on-disk";`,
);
const cwd = hostProject({
  ...Object.fromEntries(Object.entries(APP).map(([name, text]) => [`app/${name}`, text])),
  "viv.config.mjs": `export default { packages: "/packed/", include: ["lucide-react"], css: "p { color: red }",
    modules: { greeting: async () => 'export default "Hello"' } };`,
  "App.tsx": `import greeting from "greeting";\nexport default () => <p>{greeting} <Price cents={5} /></p>;`,
});
const packing = await viv(
  ["pack", "@acme/gauges", "tally", "uuid", "atlas", "./src/ui.tsx=@acme/ui", "-o", "public/packed"],
  { cwd },
);
const packed = join(cwd, "public/packed");

const routesOf = (path, prefix) =>
  readdirSync(path, { recursive: true })
    .filter((name) => name.includes("."))
    .map((name) => [prefix + name, { body: readFileSync(join(path, name)) }]);

async function open(t, engine, routes, load, options) {
  const screen = new Screen(await openPage(engine, { routes: Object.fromEntries(routes) }), engine);
  t.after(screen.page.close);
  await screen.page.run(
    `async () => (await import("/repo/e2e/screen/page.js")).start({ inlineSources: { images: true }, profile: await (${load})(${JSON.stringify(options)}) })`,
  );
  return screen;
}
const react = async (options) => (await import("vivarium-oxc/profiles/react")).loadReactProfile(options);
const html = async (options) => (await import("vivarium-oxc/profiles/html")).loadHtmlProfile(options);

for (const engine of engines) {
  describe(engine, () => {
    test("packed libraries share React and their dependencies, load late, and bring their CSS", async (t) => {
      const screen = await open(t, engine, routesOf(packed, "/packed/"), react, { packages: "/packed/" });
      await screen.render(`import { v4 } from "uuid";\nexport default () => <p>{v4()}</p>;`);
      assert.equal(await screen.text(), "the host's id");
      const fetched = screen.page.requests.filter((path) => /^\/packed\/.*js$/.test(path));
      assert.doesNotMatch(fetched.map((path) => readFileSync(join(cwd, "public", path))).join(), /gauge|unseen|atlas/);

      const { diagnostics } = await screen.render(`import { Gauge, later, Line } from "@acme/gauges";
        import { dial } from "@acme/gauges/dial";
        import "@acme/gauges/style.css";
        import { Line as Ours } from "recharts";
        import tally, { next, unseen } from "tally";
        next();
        self.later = later;
        export default () => <><Gauge unit="kg" /><Price cents={250} /><p>{[dial, unseen, tally.unseen, Line === Ours].join()}</p></>;`);
      assert.deepEqual(
        diagnostics.map(({ message }) => /Price.*@acme\/ui/.test(message)),
        [true],
      );
      await screen.press("button");
      await screen.waitForText("#vivarium-root", "2kg2.50a dial,7,7,true");
      assert.deepEqual(
        [await styleOf(screen, "button", "width"), await styleOf(screen, "button + *", "letterSpacing")],
        ["77px", "2px"],
      );
      await screen.page.waitInFrame(() =>
        [...document.fonts].some(({ family, status }) => family.includes("Gauges") && status === "loaded"),
      );
      assert.equal(await read(screen, "self.later().then((module) => module.default)"), "a late part");
      assert.deepEqual(await screen.seen("faults"), []);
    });

    test("a page's CDN addresses lead to packed libraries", async (t) => {
      const screen = await open(t, engine, routesOf(packed, "/packed/"), html, { packages: ["/packed"] });
      const { diagnostics } =
        await screen.render(`<link rel="stylesheet" href="https://unpkg.com/atlas@1/dist/atlas.min.css">
        <script src="https://cdn.jsdelivr.net/npm/atlas@1.2/index.js"></script><p></p>
        <script type="module">import { next } from "https://esm.sh/tally"; document.querySelector("p").append(Atlas.name, next());</script>`);
      assert.deepEqual(
        [diagnostics, await screen.text("p"), await styleOf(screen, "p", "width")],
        [[], "an atlas1", "55px"],
      );
    });
  });
}

test("a folder of format version 1 loads, and another version or no folder is named", async (t) => {
  const fixture = routesOf(join(root, "e2e/own/fixtures/packed-v1"), "/old/");
  const screen = await open(
    t,
    "chromium",
    [...fixture, ["/new/packed.json", { body: '{ "formatVersion": 2 }' }]],
    react,
    { packages: "/old/" },
  );
  await screen.render(`import { next } from "tally";\nexport default () => <p>{next()} <Price cents={100} /></p>;`);
  assert.equal(await screen.text(), "1 1.00");
  await assert.rejects(screen.page.run(react, { packages: "/new/" }), /format version 2, and this release reads 1/);
  await assert.rejects(
    screen.page.run(react, { packages: "/none/" }),
    /none\/packed\.json could not be read: the server answered 404/,
  );
});

test("exports and props reach the catalogue and the prompt, and the licences are written", async () => {
  assert.deepEqual([packing.code, packing.stderr], [0, ""]);
  const profile = await loadReactProfile({ packages: packed });
  const find = (name) => profile.catalog().modules.find(({ specifier }) => specifier === name);
  assert.deepEqual(find("@acme/ui").exports, [
    {
      name: "Price",
      kind: "component",
      description: "An amount.",
      html: false,
      props: [{ name: "cents", type: "number", required: true }],
    },
  ]);
  assert.deepEqual([find("uuid").version, find("@acme/gauges/server")], ["1.2.3", undefined]);
  assert.match(profile.prompt(), /Gauge \{ max\?: number, unit: "kg" \| "m" \}/);
  assert.match(readFileSync(join(packed, "LICENSES.txt"), "utf8"), /tally 1\.2\.3 \(MIT\)\n\nTally's own terms\./);
  const { diagnostics } = (await createTransformer()).link(`import a from "no-such/part";\nexport default a;`, {
    profile,
  });
  assert.match(diagnostics[0].help, /`npx viv pack no-such\/part`/);
});

test("what cannot be packed is named, and nothing is written", async () => {
  writeFileSync(join(cwd, "LICENSES.txt"), "Ours");
  for (const [args, code, words] of [
    [["on-disk"], 1, /on-disk cannot be packed: it needs Node, since on-disk imports fs/],
    [["absent"], 2, /absent is not installed/],
    [["tally/none"], 1, /tally\/none is no module/],
    [["react"], 2, /the profile's own/],
    [["./src/ui.tsx"], 2, /=@acme\/ui/],
    [["tally", "-o", "."], 2, /LICENSES\.txt was not written by/],
  ]) {
    const outcome = await viv(["pack", ...args], { cwd });
    assert.match(outcome.stderr, words);
    assert.deepEqual([outcome.code, existsSync(join(cwd, "packed"))], [code, false]);
  }
});

test("--for packs what a project lacks, and a second run replaces the first", async () => {
  assert.match((await viv(["pack", "sums", "-o", "again"], { cwd })).stderr, /sums uses eval or new Function/);
  const { code, stdout, stderr } = await viv(["pack", "--for", "app", "-o", "again"], { cwd });
  assert.deepEqual([code, stdout], [0, "Packed 2 modules into again: atlas, atlas/dist/atlas.css\n"]);
  assert.match(stderr, /on-disk was left out: it needs Node[^]*no longer holds sums/);
  assert.doesNotMatch(readdirSync(join(cwd, "again")).join(), /sums/);
});

test("--config gives the commands and the service the page's profile", async (t) => {
  const config = ["--config", "viv.config.mjs"];
  assert.equal((await viv(["check", "App.tsx", ...config], { cwd })).code, 0);
  assert.match(
    (await viv(["check", "-", ...config], { cwd, input: `import * as d3 from "d3";\nexport default d3;` })).stdout,
    /`d3` is not available/,
  );
  const rendered = await viv(["render", "App.tsx", ...config], {
    cwd,
    env: { ...process.env, CHROME_PATH: findBrowser("chromium") },
  });
  assert.equal(rendered.code, 0, rendered.stderr);
  const { url, stop } = await startViv(["serve", "--workers", "1", ...config], { cwd });
  t.after(stop);
  assert.equal((await post(url, { source: readFileSync(join(cwd, "App.tsx"), "utf8"), profile: "react" })).status, 200);
  assert.match(
    (await viv(["check", "App.tsx", "--config", "package.json"], { cwd })).stderr,
    /package\.json could not be run/,
  );
});

test("a host that serves the assets holds only those that it includes", async (t) => {
  const { outputFiles } = await build({
    entryPoints: [join(root, "dist/profiles/served.js")],
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "out",
    write: false,
  });
  assert.deepEqual([outputFiles.length, outputFiles[0].text.length < 100_000], [1, true]);
  assert.equal((await viv(["assets", "-o", "served", "--config", "viv.config.mjs"], { cwd })).code, 0);
  assert.doesNotMatch(readdirSync(join(cwd, "served/react")).join(), /three|mathjs|tabler/);
  const served = async (options) => (await import("vivarium-oxc/profiles/served")).loadReactProfile(options);
  const screen = await open(t, "chromium", routesOf(join(cwd, "served"), "/served/"), served, {
    assets: "/served/react/",
    include: ["lucide-react"],
  });
  await screen.render(`import { Check } from "lucide-react";\nexport default () => <Check className="[&]:w-[9px]" />;`);
  assert.equal(await styleOf(screen, "svg", "width"), "9px");
  await assert.rejects(screen.page.run(served, {}), /viv assets/);
});
