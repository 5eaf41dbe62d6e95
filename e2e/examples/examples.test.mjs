// Renders each model-written example unchanged, and operates it. `VIV_SCREENSHOTS=1` saves a picture of each.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { readExamples } from "../../scripts/lib/examples.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { holdTimers, openPage, until } from "../harness/index.mjs";
import { scenarios } from "./scenarios.mjs";

const examples = readExamples();
let page;
let frame;
// The harness's browser does not keep Node running while a call of Playwright's own waits on it.
const alive = setInterval(() => {}, 1000);

before(async () => {
  page = await openPage("chromium", { width: 800, height: 600 });
  frame = page.playwright.frameLocator("iframe").frameLocator("iframe");
});
after(() => {
  clearInterval(alive);
  return page.close();
});

/** Renders an example in a new sandbox, and gives its diagnostics. */
function show(name) {
  return page.run(
    async ({ source, filename }) => {
      const { CapabilityRegistry, mountSandbox } = await import("vivarium-oxc");
      const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
      const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
      const orders = [{ id: 1, customer: "Front desk", item: "Cloche", total: 10, status: "open" }];
      const registry = new CapabilityRegistry();
      const grant = (name, change) =>
        registry.grant({ name, description: name }, (input) => {
          change(input);
          window.sandbox.emit("orders.changed");
        });
      registry.grantEvent({ name: "orders.changed", description: "An order changed" });
      registry.grant({ name: "orders.list", description: "Every order" }, () => orders);
      grant("orders.create", ({ item }) => orders.push({ ...orders[0], id: 2, item }));
      grant("orders.cancel", ({ id }) => (orders[id - 1].status = "cancelled"));

      window.sandbox?.destroy();
      const profile = await loadReactProfile();
      const sandbox = mountSandbox(document.querySelector("#box"), { ...PATIENT, registry, profile });
      Object.assign(window, { sandbox, faults: [], lines: [], picks: [] });
      sandbox.onFault((fault) => window.faults.push(fault));
      sandbox.onConsole(({ text }) => window.lines.push(text));
      sandbox.onSelectionChanged((element) => window.picks.push(element));
      return (await sandbox.render(source, typeof source === "string" ? { filename } : {})).diagnostics;
    },
    examples.find((example) => example.name === name),
  );
}

async function screenshot(name, waitMs = 0) {
  if (!process.env.VIV_SCREENSHOTS) return;
  await sleep(waitMs);
  await page.screenshot(join(root, `e2e/screenshots/examples/${name}.png`));
}

const tools = () => ({
  page,
  frame,
  click: (name) => frame.getByRole("button", { name, exact: true }).click(),
  see: (text) => frame.getByText(text).first().waitFor(),
  style: (selector, property) =>
    page.inFrame(([s, p]) => getComputedStyle(document.querySelector(s))[p], [selector, property]),
  logged: (text) => page.waitFor((wanted) => window.lines.includes(wanted), text),
  reported: (kind, { source, flags }) =>
    page.waitFor(
      (wanted) =>
        window.faults.some((fault) => fault.kind === wanted.kind && RegExp(...wanted.pattern).test(fault.message)),
      { kind, pattern: [source, flags] },
    ),
});

test("every example has a scenario", () => {
  assert.deepEqual(
    examples.map(({ name }) => name),
    Object.keys(scenarios),
  );
  assert.ok(examples.length >= 20);
});

// First, while this page has downloaded nothing.
test("a source that imports only React downloads no other library", async () => {
  const assets = () => page.requests.filter((path) => path.startsWith("/dist/profiles/react/"));
  await page.run(async () => {
    const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
    const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
    window.sandbox = (await import("vivarium-oxc")).mountSandbox(document.querySelector("#box"), {
      ...PATIENT,
      profile,
    });
    await window.sandbox.render("export default () => <p className='p-4'>Hello</p>");
  });
  // It loads unasked once a frame is idle, and so at no fixed point of this test.
  await until(() => assets().some((path) => path.includes("tailwind-compiler")));
  const before = assets();
  await show("breakout-game");
  assert.deepEqual(assets(), before);
  assert.doesNotMatch(before.join(), /lucide|icon|recharts|radix|router|three|motion/);
  await show("sales-dashboard");
  assert.match(assets().join(), /recharts/);
});

for (const [name, scenario] of Object.entries(scenarios)) {
  test(`${name} renders and works`, async () => {
    const diagnostics = await show(name);
    // A toast stays until the scenario has seen it.
    await page.inFrame(holdTimers, 1500);
    try {
      // For the eye alone: charts take this long to grow.
      await screenshot(name, 1500);
      await scenario({ ...tools(), diagnostics });
    } finally {
      await screenshot(`${name}-after`);
      const faults = await page.run(() => window.faults);
      assert.deepEqual(
        faults.filter(({ kind }) => kind !== "warning" && kind !== "blocked"),
        [],
      );
    }
  });
}

/** Picks an element by a real click, and gives the file and the text that its edit context points at. */
async function pick(selector) {
  await page.run(() => {
    window.picks.length = 0;
    return window.sandbox.setSelectionMode(true);
  });
  await page.clickIn(selector);
  const { ref } = await page.waitFor(() => window.picks[0]);
  const { selection, source } = await page.run((picked) => window.sandbox.createEditContext([picked]), ref);
  const [{ file, range }] = selection;
  const { name, code = source.code } = source.files[file];
  return { file: name, jsx: code.slice(range.start.offset, range.end.offset) };
}

test("a click on a chart, an icon or a primitive leads to the author's own JSX", async () => {
  await show("sales-dashboard");
  assert.equal((await pick("header .lucide-package")).jsx, '<Package className="h-5 w-5 text-white" />');
  assert.equal((await pick("[role=tab]:nth-child(2)")).jsx, '<TabsTrigger value="regions">Regions</TabsTrigger>');
  assert.match((await pick(".recharts-xAxis .recharts-cartesian-axis-tick text")).jsx, /^<(XAxis|AreaChart) [^]*>$/);

  await show("service-graph");
  assert.match((await pick("#node-gateway")).jsx, /^<svg ref=\{svgRef\} .*\/>$/);

  await show("plant-shop");
  assert.deepEqual(await pick(".price-tag"), {
    file: "components/shop/product-card.tsx",
    jsx: '<span className="price-tag">{formatPrice(product.price)}</span>',
  });
});
