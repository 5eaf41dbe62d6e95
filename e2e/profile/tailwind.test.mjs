import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, afterEach, before, test } from "node:test";
import { tailwindConfig } from "../../profiles/react/build/tailwind.mjs";
import { until } from "../harness/index.mjs";
import { openScreen } from "./screen.mjs";

const require = createRequire(import.meta.url);
let screen;
before(async () => (screen = await openScreen()));
afterEach(() => screen.assertClean());
after(() => screen.page.close());

const app = (jsx, head = "") => `${head}\nexport default function App() { return ${jsx}; }`;

/** Asserts that the frame's utilities are, rule for rule and in order, what Tailwind's PostCSS plugin prints. */
async function assertAsStock(classes) {
  const config = { ...tailwindConfig(), safelist: classes };
  const stock = require("postcss")([require("tailwindcss")(config)]);
  const { css } = await stock.process("@tailwind components; @tailwind utilities", { from: undefined });
  await screen.mount();
  await screen.render(app(`<template className={${JSON.stringify(classes.join(" "))}} />`));
  const [actual, expected] = await screen.page.inFrame((css) => {
    const flatten = (rules, outer = "") =>
      Array.from(rules).flatMap((rule) => {
        if (rule instanceof CSSKeyframesRule) return [];
        if (!rule.selectorText) return flatten(rule.cssRules, `${outer}${rule.conditionText} `);
        return [[outer + rule.selectorText, rule.style.cssText]];
      });
    // Tailwind joins neighbours that have the same selector.
    const print = ({ cssRules }) => {
      const joined = [];
      for (const [selector, body] of flatten(cssRules)) {
        if (joined.at(-1)?.selector !== selector) joined.push({ selector, style: document.createElement("i").style });
        joined.at(-1).style.cssText += body;
      }
      return joined.map(({ selector, style }) => `${selector} { ${style.cssText} }`);
    };
    // A token with no opacity is left as the host's own colour.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      css.replace(/color-mix\(in srgb, (var\([\w-]+\)) calc\((1|var\([^)]*\)) \* 100%\), transparent\)/g, "$1"),
    );
    const ours = Array.from(document.styleSheets).find(
      (found) => !found.ownerNode.textContent && found.cssRules.length,
    );
    return [print(ours), print(sheet)];
  }, css);
  assert.ok(expected.length > classes.length / 2);
  const at = expected.findIndex((rule, index) => rule !== actual[index]);
  assert.equal(actual[at], expected[at], `Rule ${at} differs`);
  assert.equal(actual.length, expected.length);
}

const context = require("tailwindcss/lib/lib/setupContextUtils").createContext(
  require("tailwindcss/resolveConfig")(tailwindConfig()),
);

test("the compiler loads unasked once the frame is idle", async () => {
  await screen.render(app(`<p className="p-4" />`));
  await until(() => screen.assets().includes("tailwind-compiler"));
});

test("every named utility is Tailwind's own, in its order", async () => {
  await assertAsStock(context.getClassList().filter((name) => typeof name === "string" && !name.startsWith("prose")));
});

test("variants, opacities and arbitrary values are Tailwind's own, in its order", async () => {
  let seed = 4;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const named = context.getClassList().filter((name) => /^(?!prose|container|animate)/.test(name));
  const variants = context.getVariants().flatMap(({ name, isArbitrary }) => (isArbitrary ? [] : `${name}:`));
  const chains = [
    "",
    "",
    "md:hover:",
    "dark:hover:",
    "lg:focus:",
    "max-md:",
    "min-[900px]:",
    "data-[x=y]:",
    "group-hover/a:",
  ];
  const roots =
    "w -m p text bg border ring from via to stroke gap -translate-x scale leading z space-y divide shadow".split(" ");
  const values = `[3px] [.5rem] [40%] [1.5] [0] [#FF00aa] [#f0a] [#123456]/5 red-500/30 black/[.03] white/100 primary/90
    [calc(1px+2em)] [var(--a)] 1/2 99 red-500/33`.split(/\s+/);
  const classes = new Set(["container", "!p-2", "hover:!m-1", "text-sm/6", "[mask-type:alpha]", "[color:red]", "card"]);
  for (let count = 0; count < 700; count++) {
    classes.add(pick(variants) + pick(named)).add(`${pick(chains)}${pick(roots)}-${pick(values)}`);
    classes.add(pick(variants) + pick(["space-x-2", "placeholder-red-500", "divide-y", "flex"]));
  }
  await assertAsStock([...classes]);
});

test("what version 4 changed looks as it did in 3", async () => {
  await screen.render(
    app(`<>
      <p id="a" className="bg-black bg-opacity-50 border rounded-sm shadow-sm flex-grow text-blue-500" />
      <p id="b" className="ring rounded outline-none" />
      <i className="animate-pulse transition-all duration-300" /><button>b</button><h1>h</h1>
    </>`),
  );
  const [background, border, radius, shadow, grow, color] = await screen.style(
    "#a",
    "backgroundColor",
    "borderTopColor",
    "borderTopLeftRadius",
    "boxShadow",
    "flexGrow",
    "color",
  );
  assert.deepEqual(
    [background, border, radius, grow, color],
    ["rgba(0, 0, 0, 0.5)", "rgb(229, 231, 235)", "2px", "1", "rgb(59, 130, 246)"],
  );
  assert.match(shadow, /rgba\(0, 0, 0, 0.05\) 0px 1px 2px 0px$/);
  const [ring, ...rest] = await screen.style("#b", "boxShadow", "borderTopLeftRadius", "outlineStyle");
  assert.match(ring, /rgba\(59, 130, 246, 0.5\) 0px 0px 0px 3px/);
  assert.deepEqual(rest, ["4px", "solid"]);
  assert.deepEqual(await screen.style("#vivarium-root button", "cursor"), ["pointer"]);
  assert.deepEqual(await screen.style("h1", "fontSize"), ["16px"]);
  assert.deepEqual(await screen.style("i", "animationDuration"), ["2s"]);
});

test("version 4's syntax works where version 3 has no meaning for it", async () => {
  await screen.mount();
  await screen.render(
    app(`<div className="[--gap:--spacing(3)] **:data-[slot=x]:mt-1">
      <p data-open aria-invalid style={{ paddingTop: 9 }} className="-mx-(--gap) sm:pt-0! data-open:pb-1 data-shut:pl-1 aria-invalid:pr-2">
        <b data-slot="x" /><i />
      </p></div>`),
  );
  const sides = await screen.style("p", "marginLeft", "paddingTop", "paddingBottom", "paddingLeft", "paddingRight");
  assert.deepEqual(sides, ["-12px", "0px", "4px", "0px", "8px"]);
  assert.deepEqual([await screen.style("b", "marginTop"), await screen.style("i", "marginTop")], [["4px"], ["0px"]]);
});

test("an effect measures styled elements, whether the table or the compiler makes the class", async () => {
  await screen.mount();
  // A look into the frame waits until it has a layout to measure.
  await screen.page.run(() => self.sandbox.whenReady());
  await screen.page.inFrame(() => {});
  await screen.render(`
    import { useLayoutEffect, useRef, useState } from "react";
    const [unit, size] = ["px", 20 + 17];
    export default function App() {
      const box = useRef(), [seen, see] = useState("");
      useLayoutEffect(() => see([...box.current.children].map((e) => e.offsetWidth).join()), []);
      return <><div ref={box}>
        <p className={"w-" + 2 * 4} /><p className={\`w-[\${size}\${unit}]\`} /><p className="w-[calc(9px*3)]" />
      </div><output>{seen}</output></>;
    }`);
  assert.equal(await screen.text("output"), "32,37,27");
});

test("classes from innerHTML and classList are styled before the next paint", async () => {
  await screen.render(app("<div id='host' />"));
  const colors = await screen.page.inFrame(async () => {
    const host = document.getElementById("host");
    host.innerHTML = `<p><b class="text-lime-700"></b></p>`;
    host.classList.add("bg-rose-200");
    await Promise.resolve();
    return [getComputedStyle(host.querySelector("b")).color, getComputedStyle(host).backgroundColor];
  });
  assert.deepEqual(colors, ["rgb(77, 124, 15)", "rgb(254, 205, 211)"]);
});

test("nonsense in a class attribute is ignored", async () => {
  const odd = [
    "w-[",
    "]:",
    "constructor",
    "__proto__:flex",
    "toString-4",
    "w-[theme(no)]",
    "[&:flex",
    "😀",
    "!!",
    "a:".repeat(300),
  ];
  await screen.render(app(`<p className={${JSON.stringify(`${odd.join(" ")} p-1`)}} />`));
  assert.deepEqual(await screen.style("p", "paddingTop"), ["4px"]);
});

test("typography, container queries and tailwindcss-animate are there", async () => {
  await screen.render(
    app(`<div className="@container"><article className="prose prose-a:text-red-500 @sm:p-2 animate-in fade-in">
      <h1>a</h1><a href="#a">b</a></article></div>`),
  );
  assert.deepEqual(await screen.style("h1", "fontSize"), ["36px"]);
  assert.deepEqual(await screen.style("a", "color"), ["rgb(239, 68, 68)"]);
  assert.deepEqual(await screen.style("article", "paddingTop", "animationName"), ["8px", "enter"]);
});

test("common classes, and all of the primitives', need no compiler; one that does says if it is missing", async () => {
  const folder = new URL("../../profiles/react/ui/", import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const words = new Set(files.flatMap((name) => readFileSync(new URL(name, folder), "utf8").split(/[\s"`]+/)));
  const classes = context.getClassOrder([...words]).flatMap(([name, order]) => (order === null ? [] : name));
  assert.ok(classes.length > 300);

  const compiler = readdirSync(new URL("../../dist/profiles/react/", import.meta.url)).find((f) => /compiler/.test(f));
  const bare = await openScreen("chromium", {
    routes: { [`/dist/profiles/react/${compiler}`]: { status: 404, body: "" } },
  });
  await bare.render(
    app(`<p className="container md:hover:bg-sky-500/50 w-[13px] text-[#123456] card">{[1][0] / 2} text/csv </p>`),
  );
  assert.deepEqual(await bare.style("p", "width", "color"), ["13px", "rgb(18, 52, 86)"]);
  const unstyled = await bare.page.inFrame((classes) => {
    document.createElement("i").className = classes.join(" ");
    const css = Array.from(document.styleSheets, (sheet) => Array.from(sheet.cssRules, (rule) => rule.cssText)).join();
    return classes.filter((name) => !css.includes(`.${CSS.escape(name)}`) && !/^(group|peer|dark)$/.test(name));
  }, classes);
  assert.deepEqual(unstyled, []);
  await bare.assertClean();
  await assert.rejects(
    bare.render(app(`<p className="h-[calc(1px*2)]" />`)),
    /could not load its asset tailwind-compiler/,
  );
  await bare.page.close();
});

test("the host's theme sets tokens and the mode, live, and keeps the screen's state", async () => {
  await screen.mount({ theme: { tokens: { primary: "#0f766e", radius: "1rem" } } });
  await screen.render(
    app(`<><input /><p className="bg-primary rounded-lg text-black dark:text-white" />
      <b className="bg-primary/50" /><i style={{ color: "hsl(var(--primary))" }} /></>`),
  );
  const look = () => screen.style("p", "backgroundColor", "borderTopLeftRadius", "color");
  assert.deepEqual(await look(), ["rgb(15, 118, 110)", "16px", "rgb(0, 0, 0)"]);
  assert.match((await screen.style("b", "backgroundColor"))[0], /^color\(srgb 0.05\d* 0.46\d* 0.43\d* \/ 0.5\)/);
  assert.match((await screen.style("i", "color"))[0], /^color\(srgb 0.05\d* 0.46\d* 0.43\d*\)/);
  await screen.page.clickIn("input");
  await screen.page.type("kept");

  await screen.page.run(() => self.sandbox.setTheme({ mode: "dark", tokens: { primary: "0 100% 50%" } }));
  await screen.page.waitInFrame(() => document.documentElement.classList.contains("dark"));
  assert.deepEqual(await look(), ["rgb(255, 0, 0)", "8px", "rgb(255, 255, 255)"]);
  assert.deepEqual(await screen.style("body", "backgroundColor", "colorScheme"), ["rgb(9, 12, 21)", "dark"]);
  assert.equal(await screen.page.inFrame(() => document.querySelector("input").value), "kept");

  await screen.render(app(`<i style={{ color: "var(--primary)" }} />`));
  assert.deepEqual(await screen.style("i", "color"), ["rgb(255, 0, 0)"]);
  await screen.mount();
});

test("a CSS file may use Tailwind 3's directives, and its own tokens", async () => {
  const css = `@tailwind base; @tailwind components; @tailwind utilities;
    @layer base { :root { --primary: 120 100% 25%; } h1 { @apply text-4xl text-primary; } }
    @layer components { .btn { @apply px-4 py-2 hover:underline bg-brand; color: theme("colors.red.500"); } }
    @screen md { .wide { margin-top: 7px } }`;
  const App = app(`<><h1>a</h1><p className="btn wide px-1" /></>`, `import "./globals.css";`);
  await screen.render({ files: { "App.tsx": App, "globals.css": css }, entry: "App.tsx" });
  assert.deepEqual(await screen.style("h1", "fontSize", "color"), ["36px", "rgb(0, 128, 0)"]);
  assert.deepEqual(await screen.style("p", "paddingTop", "paddingLeft", "color", "marginTop"), [
    "8px",
    "4px",
    "rgb(239, 68, 68)",
    "7px",
  ]);
  assert.match((await screen.faults()).join(), /^warning: @apply skipped "bg-brand"/);
});

test("a CSS file may name colours as version 4 does", async () => {
  const css = `@import "tailwindcss"; @import "tw-animate-css"; @custom-variant dark (&:is(.dark *));
    :root { --primary: rgb(1, 2, 3); --leaf: rgb(4, 5, 6); }
    @theme inline { --color-primary: var(--primary); --color-leaf: var(--leaf); --color-sun: #070809; }`;
  const App = app(`<p className="text-primary bg-leaf border-sun" />`, `import "./globals.css";`);
  await screen.render({ files: { "App.tsx": App, "globals.css": css }, entry: "App.tsx" });
  assert.deepEqual(await screen.style("p", "color", "backgroundColor", "borderTopColor"), [
    "rgb(1, 2, 3)",
    "rgb(4, 5, 6)",
    "rgb(7, 8, 9)",
  ]);
});
