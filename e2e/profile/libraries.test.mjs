import assert from "node:assert/strict";
import { statSync, readdirSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { openScreen } from "./screen.mjs";

let screen;
let page;
before(async () => ({ page } = screen = await openScreen()));
afterEach(() => screen.assertClean());
after(() => page.close());

/** Renders the JSON of an expression, and gives its value. */
async function evaluate(imports, expression) {
  await screen.render(
    `${imports}\nconst value = await (${expression});\nexport default () => <output>{JSON.stringify(value)}</output>`,
  );
  return JSON.parse(await screen.text("output"));
}

const library = (name) => !name.startsWith("tailwind");

test("a source of React alone downloads no other library", async () => {
  await screen.render(`import { useState } from "react"; export default () => <p className="p-4">{useState(1)[0]}</p>`);
  assert.deepEqual(screen.assets().filter(library).sort(), ["index", "react", "runtime"]);
});

test("an icon costs a few kilobytes, and is drawn as Lucide draws it", async () => {
  const before = page.requests.length;
  await screen.render(`import { Github, HomeIcon } from "lucide-react";
    export default () => <><Github size={30} color="red" className="a" /><HomeIcon /></>`);
  const added = page.requests
    .slice(before)
    .filter((path) => path.includes("profiles/react/") && !path.includes("tailwind"));
  const bytes = added.reduce((sum, path) => sum + statSync(new URL(`../..${path}`, import.meta.url)).size, 0);
  assert.ok(bytes > 0 && bytes < 20_000, `${bytes} bytes in ${added}`);
  assert.deepEqual(await screen.style("svg.lucide-github.a", "width", "stroke"), ["30px", "rgb(255, 0, 0)"]);
  await screen.sees("svg.lucide-house path");
});

test("an edit can add an icon, and a namespace has them all", async () => {
  await screen.render(
    `import { Github, Anchor } from "lucide-react"; export default () => <><Github /><Anchor /></>`,
    {},
  );
  await screen.sees("svg.lucide-anchor circle");
  const found = await evaluate(
    `import * as Icons from "lucide-react";`,
    `[Object.keys(Icons).length > 1500, "Zap" in Icons, "Nope" in Icons, Icons["Za" + "p"].displayName]`,
  );
  assert.deepEqual(found, [true, true, false, "Zap"]);
});

test("an icon that does not exist draws a placeholder and warns", async () => {
  const diagnostics = await screen.render(
    `import { Unicorn } from "lucide-react"; export default () => <Unicorn className="h-8 w-8" />`,
  );
  assert.match(diagnostics.join(), /Unicorn/);
  assert.deepEqual(await screen.style("svg:has(rect)", "width"), ["32px"]);
  await page.waitFor(() => self.faults.length > 0);
  assert.match((await screen.faults()).join(), /^warning: .*no icon named Unicorn/);
});

test("every module of the catalogue loads, with every export that it lists", async () => {
  const { modules } = (await loadReactProfile()).catalog();
  const imports = modules.map(({ specifier }, index) => `import * as m${index} from "${specifier}";`).join("\n");
  const checks = modules.map(({ specifier, exports }, index) => {
    const names = JSON.stringify(exports.map(({ name }) => name));
    return `...${names}.filter((name) => m${index}[name] === undefined).map((name) => "${specifier} " + name)`;
  });
  assert.ok(modules.length > 100);
  // Starting every library at once is one long task.
  await screen.mount({ loopGuardMs: 60_000 });
  assert.deepEqual(await evaluate(imports, `[${checks}]`), []);
  await screen.mount();
});

const COMPUTED = {
  "d3 parses CSV without eval": [
    `import * as d3 from "d3";`,
    `d3.csvParse("a,b\\n1,", d3.autoType)`,
    [{ a: 1, b: null }],
  ],
  "lodash fills templates without eval": [
    `import _, { sumBy } from "lodash"; import chunk from "lodash/chunk";`,
    `[_.template("<%= a.b %> <%- c %>")({ a: { b: 1 }, c: "<" }), sumBy([{ n: 2 }], "n"), chunk([1, 2], 1),
      _([1]).map(String).value()]`,
    ["1 &lt;", 2, [[1], [2]], ["1"]],
  ],
  "mathjs evaluates": [
    `import * as math from "mathjs"; import { create, all, det } from "mathjs";`,
    `[math.evaluate("2x", { x: 4 }), math.derivative("x^2", "x").toString(), det([[1, 2], [3, 4]]),
      create(all).sqrt(9)]`,
    [8, "2 * x", -2, 3],
  ],
  "papaparse parses, with no worker": [
    `import Papa from "papaparse";`,
    `new Promise((complete) => Papa.parse("a\\n1", { header: true, worker: true, complete })).then((r) => r.data)`,
    [{ a: "1" }],
  ],
  "date-fns has its locales": [
    `import { format } from "date-fns"; import { fr } from "date-fns/locale";`,
    `format(new Date(2020, 0), "MMMM", { locale: fr })`,
    "janvier",
  ],
  "three has its old names, and one copy serves its controls": [
    `import * as THREE from "three"; import { OrbitControls } from "three/addons/controls/OrbitControls.js";`,
    `[new THREE.BoxBufferGeometry().type,
      new OrbitControls(new THREE.PerspectiveCamera()).target instanceof THREE.Vector3]`,
    ["BoxGeometry", true],
  ],
  "uuid works": [`import { v4 } from "uuid";`, `v4().length`, 36],
};

for (const [name, [imports, expression, expected]] of Object.entries(COMPUTED)) {
  test(name, async () => assert.deepEqual(await evaluate(imports, expression), expected));
}

test("recharts draws series inside a fragment, at the size of its container", async () => {
  await screen.render(`import { ResponsiveContainer, LineChart, Line, XAxis, Legend } from "recharts";
    export default () => <div className="h-64"><ResponsiveContainer><LineChart data={
      [{ x: "a", y: 1 }, { x: "b", y: 2 }]}>
      <XAxis dataKey="x" /><Legend /><><Line dataKey="y" /></></LineChart></ResponsiveContainer></div>`);
  await screen.sees(".recharts-line-curve");
  await screen.sees(".recharts-xAxis", "ab");
  assert.deepEqual(await screen.style(".recharts-wrapper", "height"), ["256px"]);
});

test("framer-motion animates, before and after an edit", async () => {
  for (const x of [40, 80]) {
    await screen.render(
      `import { motion } from "framer-motion";
      export default function App() {
        return <motion.p animate={{ x: ${x} }} transition={{ duration: 0.05 }}>a</motion.p>;
      }`,
      {},
    );
    await page.waitInFrame((x) => document.querySelector("p").style.transform === `translateX(${x}px)`, x);
  }
});

test("Tone's transport ticks, with no worker", async () => {
  await screen.render(`import * as Tone from "tone"; import { useState } from "react";
    export default function App() {
      const [ticks, set] = useState(0);
      const play = async () => {
        await Tone.start();
        const synth = new Tone.Synth().toDestination();
        Tone.Transport.scheduleRepeat((time) => {
          synth.triggerAttackRelease("C4", 0.01, time);
          set((n) => n + 1);
        }, 0.05);
        Tone.Transport.start();
      };
      return <button id="play" onClick={play}>{ticks > 2 ? "playing" : "silent"}</button>;
    }`);
  await page.clickIn("#play");
  await screen.sees("#play", "playing");
});

test("confetti and Chart.js paint their canvases", async () => {
  await screen.render(`import confetti from "canvas-confetti"; import "chart.js/auto";
    import { Bar } from "react-chartjs-2";
    import { useEffect } from "react";
    export default function App() {
      useEffect(() => void confetti({ ticks: 9999, gravity: 0, startVelocity: 1 }), []);
      return <Bar data={{ labels: ["a"], datasets: [{ data: [1] }] }} />;
    }`);
  await page.waitInFrame(() => {
    const painted = (canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    return Array.from(document.querySelectorAll("canvas")).filter(painted).length === 2;
  });
});

test("react-markdown takes a className and GFM", async () => {
  await screen.render(`import Markdown from "react-markdown"; import gfm from "remark-gfm";
    export default () => <Markdown className="prose" remarkPlugins={[gfm]}>{"~~a~~ &copy;"}</Markdown>`);
  await screen.sees(".prose p:has(del)", "a ©");
});

const PAGES = `<Routes><Route path="/" element={<Link id="go" to="/item/7">Home</Link>} />
  <Route path="/item/:id" element={<Item />} /></Routes>`;
const ROUTERS = {
  BrowserRouter: `<R.BrowserRouter>${PAGES}</R.BrowserRouter>`,
  HashRouter: `<R.HashRouter>${PAGES}</R.HashRouter>`,
  createBrowserRouter: `<R.RouterProvider router={router} />`,
  "no router at all": PAGES,
};

for (const [name, jsx] of Object.entries(ROUTERS)) {
  test(`routes work with ${name}`, async () => {
    await screen.render(`import * as R from "react-router-dom"; import { Routes, Route, Link } from "react-router-dom";
      function Item() {
        const navigate = R.useNavigate();
        return <><button id="back" onClick={() => navigate(-1)}>Item {R.useParams().id}</button>
          <a id="plain" href="/item/8">8</a></>;
      }
      const router = R.createBrowserRouter([{ path: "*", element: ${PAGES} }]);
      export default function App() { return ${jsx}; }`);
    await page.clickIn("#go");
    await screen.sees("#back", "Item 7");
    await page.clickIn("#back");
    await page.clickIn("#go");
    await page.clickIn("#plain");
    await screen.sees("#back", "Item 8");
  });
}

test("the next/* stand-ins work together, and an edit keeps the path", async () => {
  const source = (title) => `import Link from "next/link"; import Image from "next/image"; import Head from "next/head";
    import dynamic from "next/dynamic"; import { usePathname, useSearchParams } from "next/navigation";
    import { Inter } from "next/font/google";
    const Late = dynamic(async () => () => <b>late</b>, { ssr: false });
    export default function App() {
      return <main className={Inter({ subsets: ["latin"] }).className}><Head><link rel="icon" href="/a.ico" /></Head>
        <Link id="go" href={{ pathname: "/docs", query: { q: "x" } }} prefetch>${title}</Link><Late />
        <Image src="/placeholder.svg" width={40} height={30} alt="" priority />
        <output>{usePathname()}?{useSearchParams().get("q")}</output></main>;
    }`;
  await screen.render(source("One"));
  await screen.sees("output", "/?");
  await page.clickIn("#go");
  await screen.sees("output", "/docs?x");
  await screen.sees("b", "late");
  await screen.render(source("Two"), {});
  assert.equal(await screen.text("output"), "/docs?x");
  assert.deepEqual(await screen.style("img", "width"), ["40px"]);
});

test("a click on a chart, an icon or a primitive leads to the source's own JSX", async () => {
  const source = `import { BarChart, Bar } from "recharts"; import { Square } from "lucide-react";
    import { Switch } from "@/components/ui/switch";
    export default function App() { return <div><Square fill="red" /><Switch />
      <BarChart width={200} height={100} data={[{ y: 1 }]}>
      <Bar dataKey="y" isAnimationActive={false} /></BarChart></div>; }`;
  await screen.render(source);
  await page.run(async () => {
    self.sandbox.onSelectionChanged((element) => (self.picked = element.ref));
    await self.sandbox.setSelectionMode(true);
  });
  const targets = {
    ".lucide-square": /^<Square/,
    "[role=switch] span": /^<Switch/,
    ".recharts-bar-rectangle path": /^<Bar/,
  };
  for (const [selector, jsx] of Object.entries(targets)) {
    await page.run(() => void (self.picked = undefined));
    await page.clickIn(selector);
    const ref = await page.waitFor(() => self.picked);
    const { start, end } = await page.run(
      async (ref) => (await self.sandbox.createEditContext([ref])).selection[0].range,
      ref,
    );
    assert.match(source.slice(start.offset, end.offset), jsx);
  }
  await page.run(() => self.sandbox.setSelectionMode(false));
});

test("no asset compiles text at run time, but for fallbacks that a browser never reaches", async () => {
  const folder = new URL("../../dist/profiles/react/", import.meta.url);
  const found = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".js"))) {
    const { default: code } = await import(new URL(file, folder));
    const calls = code.match(/(?<![\w$.'"` ])(new Function|Function|eval)\((?!"return this"\))/g) ?? [];
    if (calls.length > 0 || /\bnew Function\((?!"return this")/.test(code)) found.push(file.replace(/-\w+\.js$/, ""));
  }
  assert.deepEqual(found, []);
});
