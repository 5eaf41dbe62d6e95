// What a host does with the profile: narrow it, add to it, list it, and say where its assets are.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { z } from "zod4";
import { CapabilityRegistry } from "../../dist/index.js";
import { CATALOG_VERSION, loadReactProfile } from "../../dist/profiles/react.js";
import { engines } from "../harness/index.mjs";
import { openScreen } from "./screen.mjs";

const folder = new URL("../../dist/profiles/react/", import.meta.url);
const asset = (name) => readdirSync(folder).find((file) => new RegExp(`^${name}-\\w{6}\\.js$`).test(file));
const served = (place, names) =>
  names.map(asset).map((file) => [`/${place}/${file}`, { body: readFileSync(new URL(file, folder), "utf8") }]);
const routes = Object.fromEntries([
  ...served("cdn", ["index", "react", "runtime", "tailwind"]),
  [`/spa/${asset("index")}`, { body: "<!doctype html>", headers: { "content-type": "text/html" } }],
]);

const ACME = {
  "@acme/ui": {
    source: `import { Badge } from "@/components/ui/badge";
      export const Price = ({ cents }: { cents: number }) => <Badge className="w-[calc(5px*9)]">{cents / 100}</Badge>;`,
    description: "The shop's own components.",
    exports: { Price: { description: "An amount.", props: { cents: { type: "number", required: true } } } },
  },
};

let screen;
before(async () => (screen = await openScreen("chromium", { routes })));
after(() => screen.page.close());

test("the catalogue lists modules, primitives and props as plain JSON", async () => {
  const catalog = (await loadReactProfile()).catalog();
  assert.deepEqual(JSON.parse(JSON.stringify(catalog)), catalog);
  assert.deepEqual([catalog.catalogVersion, catalog.profile], [CATALOG_VERSION, "react-tsx@0"]);
  const files = readdirSync(new URL("../../profiles/react/ui/", import.meta.url)).filter((name) =>
    name.endsWith(".tsx"),
  );
  for (const file of files) {
    const module = catalog.modules.find(({ specifier }) => specifier === `@/components/ui/${file.slice(0, -4)}`);
    assert.ok(module.description && module.exports.length > 0, file);
  }
});

test("the catalogue has all that its stored version 1 has", async () => {
  const stored = JSON.parse(readFileSync(new URL("fixtures/catalog-v1.json", import.meta.url), "utf8"));
  const catalog = (await loadReactProfile({ modules: ACME })).catalog();
  const specifiers = stored.modules.map(({ specifier }) => specifier);
  const modules = catalog.modules.filter(({ specifier }) => specifiers.includes(specifier));
  // Switch has gained a prop since, which that version allows.
  const [added] = modules[0].exports;
  added.props = added.props.filter(({ name }) => name !== "size");
  assert.deepEqual({ ...catalog, modules }, stored);
});

test("the prompt names every module, and what is granted at that moment", async () => {
  const profile = await loadReactProfile({ modules: ACME, exclude: ["three"] });
  const registry = new CapabilityRegistry();
  assert.match(profile.prompt(registry), /No capability is granted/);
  registry.grant(
    { name: "orders.cancel", description: "Cancels one", input: z.object({ id: z.number() }), approval: true },
    () => {},
  );
  registry.grantEvent({ name: "orders.changed", description: "After a change" });
  const prompt = profile.prompt(registry);
  for (const { specifier } of profile.catalog().modules) assert.ok(prompt.includes(specifier), specifier);
  assert.match(prompt, /orders\.cancel: Cancels one\n.*"id":\{"type":"number"\}.*\n.*approve/);
  assert.match(prompt, /orders\.changed: After a change/);
  assert.match(prompt, /Price \{ cents: number \}: An amount\./);
  assert.match(prompt, /Button \{ size\?: .*"destructive"/);
  assert.doesNotMatch(prompt, /three/);
  assert.throws(() => profile.prompt({}), /takes a CapabilityRegistry/);
});

test("bad options are refused by name", async () => {
  const refused = [
    [{ only: [] }, /Unknown key "only"/],
    [{ include: ["rechart"] }, /"rechart" in "include" matches no module/],
    [{ include: "recharts" }, /"include"/],
    [{ exclude: ["react"] }, /"react" cannot be excluded/],
    [{ modules: { react: "" } }, /cannot be replaced/],
    [{ modules: { a: { code: "" } } }, /Unknown key "code" in the module "a"/],
    [{ modules: { a: {} } }, /needs a "source"/],
    [{ modules: null }, /"modules" must be an object/],
    [{ assets: 4 }, /"assets" must be a URL/],
    [{ assets: "relative" }, /absolute/],
  ];
  for (const [options, message] of refused) await assert.rejects(loadReactProfile(options), message);
});

test("a host narrows the set, and adds its own components", async () => {
  await screen.mount({}, { include: ["@/components/ui/*"], exclude: ["@/components/ui/chart"], modules: ACME });
  await screen.render(`import { Price } from "@acme/ui"; export default () => <p><Price cents={250} /></p>`);
  assert.equal(await screen.text("p"), "2.5");
  assert.deepEqual(await screen.style("p > div", "width"), ["45px"]);
  for (const specifier of ["recharts", "@/components/ui/chart"]) {
    await assert.rejects(
      screen.render(`import * as m from "${specifier}"; export default () => <p>{m}</p>`),
      new RegExp(specifier),
    );
  }
  assert.ok(!screen.assets().includes("recharts"));
});

test("a host's component is imported for a source that forgot it", async () => {
  await screen.mount({}, { modules: ACME });
  const warnings = await screen.render(`export default () => <p><Price cents={250} /></p>`);
  assert.deepEqual(warnings, ["`Price` was not imported, so it is taken from `@acme/ui`."]);
  assert.equal(await screen.text("p"), "2.5");
});

test("a host's module replaces the primitive of the same path", async () => {
  await screen.mount({}, { modules: { "@/components/ui/button": `export const Button = () => <b>ours</b>` } });
  await screen.render(`import { Button } from "@/components/ui/button"; export default () => <Button />`);
  assert.equal(await screen.text("b"), "ours");
});

test("`assets` sets the place, and a missing asset says so and leaves the screen", async () => {
  await screen.mount({}, { assets: "/cdn" });
  await screen.render(`export default () => <p>kept</p>`);
  assert.ok(screen.page.requests.includes(`/cdn/${asset("react")}`));
  await assert.rejects(
    screen.render(`import _ from "lodash"; export default () => <p>{_.sum([1])}</p>`),
    /could not load its asset http:.*\/cdn\/lodash-\w+\.js: the server answered 404/,
  );
  assert.equal(await screen.text("p"), "kept");
  await assert.rejects(screen.mount({}, { assets: "/spa/" }), /answered with something else \(text\/html/);
});

test("the licences of the built-in packages are shipped", () => {
  const text = readFileSync(new URL("LICENSES.txt", folder), "utf8");
  for (const name of ["react", "tailwindcss", "lucide-react", "mathjs", "d3-dsv", "three", "@radix-ui/react-dialog"]) {
    assert.match(text, new RegExp(`^${name} \\d.*\\n\\n(?!The package states)`, "m"));
  }
});

for (const engine of engines) {
  test(`${engine}: Tailwind, the theme, an icon, a chart and a dialog work`, async () => {
    const own = await openScreen(engine);
    await own.mount({ theme: { tokens: { primary: "#0f766e" } } });
    await own.render(`import { Dialog, DialogTrigger, DialogContent, DialogTitle } from "@/components/ui/dialog";
      import { Button } from "@/components/ui/button"; import { Star } from "lucide-react";
        import { LineChart, Line } from "recharts";
      export default () => <Dialog><DialogTrigger asChild><Button id="open" className="w-[calc(50px*2)]"><Star />
        </Button></DialogTrigger>
        <DialogContent><DialogTitle>Trend</DialogTitle><LineChart width={200} height={80} data={[{ y: 1 }, { y: 2 }]}>
          <Line dataKey="y" /></LineChart></DialogContent></Dialog>`);
    assert.deepEqual(await own.style("#open", "backgroundColor", "width"), ["rgb(15, 118, 110)", "100px"]);
    assert.deepEqual(await own.style("#open svg", "width"), ["16px"]);
    await own.page.clickIn("#open");
    await own.sees("[role=dialog] .recharts-line-curve");
    await own.assertClean();
    await own.page.close();
  });
}
