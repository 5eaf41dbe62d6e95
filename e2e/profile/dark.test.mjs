// Screens under a dark host: each is legible, and is dark unless its own colours need a light page.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { readExamples } from "../../scripts/lib/examples.mjs";
import { engines, PATIENT, until } from "../harness/index.mjs";
import { readContrast } from "./contrast.mjs";
import { openScreen } from "./screen.mjs";

const DARK = { mode: "dark" };
const IMPORTS = `import { useEffect, useRef, useState } from "react"; import { Check } from "lucide-react";
  import { Card } from "@/components/ui/card"; import { Button } from "@/components/ui/button";`;
const app = (jsx, head = "") =>
  `${IMPORTS}${head}\nexport default function App() { return <div className="p-4 text-xl font-bold">${jsx}</div>; }`;

const LIGHT_ONLY = app(`<Card><h1 className="text-gray-900">Revenue</h1></Card>`);
const TOKENS = app(
  `<Card><h1>Revenue</h1><p className="text-muted-foreground">Monthly</p><Button>Export</Button></Card>`,
);
const CHART = `import { BarChart, Bar, XAxis, Tooltip } from "recharts";`;
const chart = (axis) =>
  `<BarChart width={400} height={200} data={[{ name: "March", n: 3 }]}>
    <XAxis dataKey="name" ${axis} /><Tooltip /><Bar dataKey="n" fill="#3b82f6" isAnimationActive={false} /></BarChart>`;

const NEED_LIGHT = {
  "dark text on a card": LIGHT_ONLY,
  "a middle grey on the page": app(`<h1>Title</h1><p className="text-gray-500">Small print</p>`),
  "inherited text on white": app(`<h1>Title</h1><p>More</p><p className="bg-white">On white</p>`),
  "inherited text on a pale gradient": app(`<p className="bg-gradient-to-r from-blue-50 to-pink-100">Pale</p>`),
  "an icon on white": app(
    `<h1>Title</h1><p>More</p><button className="bg-white p-2"><Check strokeWidth={4} /></button>`,
  ),
  "an inline style": app(`<p style={{ color: "#222" }}>Inline</p>`),
  "a colour in oklch": app(`<p style={{ color: "oklch(0.25 0.02 260)" }}>Modern</p>`),
  "a class that is put together": app(`<p className={["text", "slate", 800].join("-")}>Joined</p>`),
  "a style element": app(`<style>{".note { background: ivory }"}</style><p className="note">Note</p>`),
  "a CSS file": {
    entry: "App.tsx",
    files: { "App.tsx": app("<p>Body</p>", `import "./a.css";`), "a.css": "body { color: #333 }" },
  },
  "a transparent body": app(`<style>{"body { background: transparent }"}</style><p className="text-black">Ink</p>`),
  "a native field": app(`<input className="text-gray-800" defaultValue="Typed" />`),
  "a white page with all its colours set": app(
    `<div className="bg-white text-black"><p>One</p><p className="border">Two</p></div>`,
  ),
  "a row that turns pale under the pointer": app(`<p className="hover:bg-gray-100"><b>Row</b></p>`),
  "a chart's own labels": app(chart(`tick={{ fill: "#111827" }}`), CHART),
  "text in an SVG": app(`<svg><text y="30">Label</text></svg>`),
  "text on a canvas": app(`<canvas className="chart" ref={(canvas) => {
    if (canvas) Object.assign(canvas.getContext("2d"), { font: "40px serif" }).fillText("Axis", 9, 50); }} />`),
  "one dark variant among light colours": app(
    `<p className="dark:opacity-90">Fine</p><p className="text-gray-800">Not</p>`,
  ),
  "white labels over a picture": app(`<h1 className="text-gray-900">Title</h1><div className="relative text-white">
    <div className="absolute inset-0 bg-blue-800" /><p className="relative">One</p><p className="relative">Two</p></div>`),
};

const STAY_DARK = {
  "tokens alone": TOKENS,
  "no colours": app(`<p>Plain</p><input defaultValue="Typed" />`),
  "a lone primary button": app(`<Button>Go</Button>`),
  "dark variants": app(`<div className="bg-white text-gray-900 dark:bg-gray-900 dark:text-white">
    <p className="hover:bg-gray-100 dark:hover:bg-gray-800">Both</p><p className="text-gray-500">Left</p>
    <p className="text-black dark:hidden">Day</p></div>`),
  "a dark rule in CSS": app(`<style>{"p { color: #111 } .dark p { color: #eee }"}</style><p>Both</p>`),
  "fixed dark colours": app(`<div className="bg-slate-900 text-white"><p>Night</p><p className="text-slate-400">Dim</p>
    <button className="bg-white text-black">Start</button></div>`),
  "inherited text on a fixed dark ground": app(`<p className="bg-gray-900">Night</p>`),
  "white text on the page": app(`<p className="text-white">Night</p>`),
  "a few accents": app(`<Card><h1>Sales</h1><p className="text-green-600">+12</p><p className="text-red-600">-3</p>
    <a className="text-blue-600">More</a><Button className="bg-blue-600 text-white">Buy</Button>
    <span className="bg-green-100 text-green-800">Paid</span></Card>`),
  "a chart with the library's defaults": app(chart(""), CHART),
  "light colours that are only talked about": app(`<code>bg-white text-gray-900</code>`),
  "a canvas that paints its own ground": app(`<canvas className="chart" ref={(canvas) => { if (!canvas) return;
    const pen = Object.assign(canvas.getContext("2d"), { font: "40px serif", fillStyle: "white" });
    pen.fillRect(0, 0, 300, 150); pen.fillStyle = "black"; pen.fillText("Axis", 9, 50); }} />`),
};

for (const engine of engines) {
  describe(engine, () => {
    let screen;
    before(async () => {
      screen = await openScreen(engine);
      await screen.page.run(() => void (document.body.style.background = "#101010"));
      await screen.mount({ theme: DARK, height: 600 });
    });
    afterEach(async () => {
      await screen.assertClean();
      await screen.page.move(990, 690);
      await setTheme(DARK);
    });
    after(() => screen.page.close());

    const setTheme = (theme) => screen.page.run((theme) => self.sandbox.setTheme(theme), theme);
    const mode = () => screen.page.inFrame(() => getComputedStyle(document.documentElement).colorScheme);

    /** The mode is right at once. The pixels are read until the frame has painted it. */
    async function assertShown(expected, least = expected === "light" ? 4.5 : 3) {
      assert.equal(await mode(), expected);
      let seen;
      const isRight = async () => {
        const { texts, corner } = (seen = await readContrast(screen.page));
        return (
          texts.length &&
          texts.every(({ contrast }) => contrast >= least) &&
          (expected === "light" ? corner > 0.8 : corner < 0.05)
        );
      };
      await until(isRight).catch(() => assert.fail(JSON.stringify(seen)));
    }

    /** Notes the mode at each of the frame's paints, and gives the way to read its changes. */
    async function recordModes() {
      await screen.page.inFrame(() => {
        const seen = (self.modes = []);
        const note = () => {
          const now = document.documentElement.style.colorScheme;
          if (now !== seen.at(-1)) seen.push(now);
          if (self.modes === seen) requestAnimationFrame(note);
        };
        note();
      });
      return () => screen.page.inFrame(() => new Promise((done) => requestAnimationFrame(() => done(self.modes))));
    }

    for (const [name, source] of Object.entries(NEED_LIGHT)) {
      test(`shown light: ${name}`, () => screen.render(source).then(() => assertShown("light")));
    }
    for (const [name, source] of Object.entries(STAY_DARK)) {
      test(`stays dark: ${name}`, () => screen.render(source).then(() => assertShown("dark")));
    }

    test("a chart's default tooltip is legible, and leaves the screen dark", async () => {
      await screen.render(app(chart(""), CHART));
      await screen.page.clickIn(".recharts-bar-rectangle path");
      await screen.sees(".recharts-tooltip-label", "March");
      await assertShown("dark");
    });

    test("the host forces either mode, live, and the screen keeps its state", async () => {
      await screen.render(app(`<input /><p className="text-gray-900">Ink</p>`));
      await screen.page.clickIn("input");
      await screen.page.type("kept");
      await setTheme({ mode: "dark", force: "dark" });
      assert.equal(await mode(), "dark");
      assert.deepEqual(await screen.style("body", "backgroundColor"), ["rgb(9, 12, 21)"]);
      await setTheme(DARK);
      await assertShown("light");
      assert.equal(await screen.page.inFrame(() => document.querySelector("input").value), "kept");

      await setTheme({ mode: "dark", force: "light" });
      await screen.render(TOKENS);
      await assertShown("light");
      await setTheme({ force: "dark", tokens: { background: "white" } });
      await assertShown("dark");
      await assert.rejects(setTheme({ force: "auto" }), /theme\.force must be "light" or "dark"/);
      await assert.rejects(setTheme({ forced: "dark" }), /forced/);
    });

    test("the host's dark colours give way, and its accents and shapes stay", async () => {
      const surfaces = { background: "240 10% 4%", "--card": "#18181b", cardForeground: "#fafafa", border: "#27272a" };
      const tokens = { ...surfaces, primary: "#fafafa", "primary-foreground": "#111", ring: "#0f766e", radius: "20px" };
      const source =
        app(`<Card id="card"><h1 className="text-gray-900">Title</h1><p>Body</p><p className="text-primary">Link</p>
        <Button>Go</Button><i className="bg-ring" /></Card>`);
      for (const theme of [{ mode: "dark", tokens }, { tokens }]) {
        await setTheme(theme);
        await screen.render(source);
        await assertShown("light");
        assert.deepEqual(await screen.style("i", "backgroundColor"), ["rgb(15, 118, 110)"]);
        assert.deepEqual(await screen.style("#card", "borderTopLeftRadius"), ["20px"]);
        await screen.render(app(`<Card id="card">Body</Card>`));
        assert.deepEqual(await screen.style("#card", "backgroundColor"), ["rgb(24, 24, 27)"]);
      }
    });

    test("a light host changes nothing", async () => {
      await setTheme({ mode: "light" });
      await screen.render(app(`<p className="text-white">Night</p>`));
      assert.equal(await mode(), "light");
    });

    test("an edit, an undo and a stored result are each judged anew, and a failure changes nothing", async () => {
      await screen.render(app(`<p id="a" className="transition-colors duration-1000">Ink</p>`));
      const edit = (className) =>
        screen.page.run(async (className) => {
          const { ref } = (await self.sandbox.listIds()).find(({ tag }) => tag === "p");
          await self.sandbox.applyEdit(ref, { className });
        }, className);
      await edit("transition-colors duration-1000 text-gray-900");
      await assertShown("light");
      await assert.rejects(screen.render("export default () => null.x;"));
      await assertShown("light");
      await screen.page.run(() => self.sandbox.undo().then(() => {}));
      await assertShown("dark");
      await screen.page.run(async (source) => {
        const transformer = await (await import("vivarium-oxc/transform")).createTransformer();
        const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
        await self.sandbox.render(JSON.parse(JSON.stringify(transformer.transform(source, { profile }))));
      }, LIGHT_ONLY);
      await assertShown("light");
    });

    test("edits to a light screen never show it dark", async () => {
      await screen.render(LIGHT_ONLY);
      const modes = await recordModes();
      for (const word of ["One", "Two"]) await screen.render(LIGHT_ONLY.replace("Revenue", word), {});
      assert.deepEqual(await modes(), ["light"]);
      assert.equal(await screen.page.inFrame(() => document.getAnimations().length), 0);
    });

    test("what appears later, in a portal, makes the screen light, and it stays so", async () => {
      await screen.render(`import { useState } from "react"; import { createPortal } from "react-dom";
        export default function App() {
          const [isOpen, setOpen] = useState(false);
          return <><button className="text-xl font-bold" onClick={() => setOpen(!isOpen)}>Toggle</button>
            {isOpen && createPortal(<p className="fixed top-20 bg-white text-xl font-bold">Menu</p>, document.body)}</>;
        }`);
      const modes = await recordModes();
      await screen.page.clickIn("button");
      await until(async () => (await mode()) === "light");
      await assertShown("light");
      await screen.page.clickIn("button");
      await screen.gone("body > p");
      assert.deepEqual(await modes(), ["dark", "light"]);
    });

    test("colours on their way from one token to another are no cause", async () => {
      await screen.render(
        app(
          `<Tab />`,
          `function Tab() {
        const [isOn, setOn] = useState(false), [ticks, tick] = useState(0), [isDone, setDone] = useState(false);
        useEffect(() => void (isOn && !isDone && requestAnimationFrame(() => tick(ticks + 1))));
        const look = isOn ? "bg-primary text-primary-foreground" : "bg-background text-foreground";
        return <button onClick={() => setOn(true)} onTransitionEnd={() => setDone(true)} className={"transition-colors duration-700 " + look}>
          <b key={ticks}>{isDone ? "Done" : "Tab"}</b></button>;
      }`,
        ),
      );
      await screen.page.clickIn("button");
      await screen.sees("b", "Done");
      await assertShown("dark");
    });

    test("a screen's own switch has the last word, through an edit too", async () => {
      const source = (word) =>
        app(
          `<Switch />`,
          `function Switch() {
        const [isDark, setDark] = useState(true);
        useEffect(() => void document.documentElement.classList.toggle("dark", isDark), [isDark]);
        return <button className="text-black dark:text-white" onClick={() => setDark(!isDark)}>${word}</button>;
      }`,
        );
      await setTheme({ mode: "dark", tokens: { background: "black" } });
      await screen.render(source("One"));
      await screen.page.clickIn("button");
      await until(async () => (await mode()) === "light");
      await screen.render(source("Two"), {});
      await assertShown("light");
      await screen.page.clickIn("button");
      await until(async () => (await mode()) === "dark");
      await assertShown("dark");
    });

    /** Draws every `step`th prefix, each for at least one paint. */
    const stream = (text, step) =>
      screen.page.run(
        async ({ text, step }) => {
          let next;
          async function* chunks() {
            for (let at = text.indexOf("return"); at < text.length; at += step) {
              const drawn = new Promise((resolve) => (next = resolve));
              yield text.slice(0, at);
              await drawn;
            }
            yield text;
          }
          await self.sandbox.renderStream(chunks(), { snapshots: true, onProgress: () => next() });
        },
        { text, step },
      );

    test("a stream changes the mode once at most", async () => {
      const both = app(`<span className="bg-green-100 text-green-800">New</span>
        <div className="bg-white text-gray-900 dark:bg-gray-900 dark:text-white">Both<p className="text-black dark:text-white">Ways</p></div>`);
      const late = app(`<h1>Title</h1><p className="text-gray-900">Ink</p><p>More</p>`);
      await screen.render(TOKENS);
      for (const [source, expected] of [
        [both, ["dark"]],
        [late, ["dark", "light"]],
        [late, ["light"]],
        [both, ["light", "dark"]],
      ]) {
        const modes = await recordModes();
        await stream(source, 7);
        assert.deepEqual(await modes(), expected);
      }
    });

    test("a stream that fails brings back the mode of the screen before it", async () => {
      await screen.render(TOKENS);
      const modes = await recordModes();
      await assert.rejects(stream(app(`<p className="text-black">Ink</p><p>More text</p><p>And more</p></oops>`), 15));
      assert.deepEqual(await modes(), ["dark", "light", "dark"]);
      await assertShown("dark");
    });

    test("every example is as legible as under a light host", { skip: engine !== "chromium" }, async () => {
      const weak = async () => {
        await screen.page.inFrame(() =>
          document.getAnimations().forEach((each) => each.effect.updateTiming({ duration: 0, delay: 0 })),
        );
        const { texts } = await readContrast(screen.page);
        return texts.filter(({ contrast }) => contrast < 3).map(({ text }) => text);
      };
      for (const { name, source, filename } of readExamples()) {
        await setTheme(DARK);
        await screen.render(source, { fresh: true, ...(typeof source === "string" && { filename }) });
        let lost;
        const isAsLegible = async () => {
          await setTheme({ mode: "light" });
          const byDay = await weak();
          await setTheme(DARK);
          lost = (await weak()).filter((text) => !byDay.includes(text));
          return !lost.length;
        };
        await until(isAsLegible).catch(() => assert.fail(`${name}: ${lost}`));
        if (process.env.VIV_SCREENSHOTS) await screen.page.screenshot(`e2e/screenshots/dark/${name}.png`);
      }
      await screen.faults();
    });

    test("with no profile, the page is dark or light as the screen needs, and is never see-through", async () => {
      await screen.page.run(
        async (options) => {
          self.sandbox.destroy();
          self.sandbox = (await import("vivarium-oxc")).mountSandbox(document.getElementById("box"), options);
        },
        { ...PATIENT, theme: DARK, height: 600 },
      );
      const plain = (style) => `export default (root) => { root.innerHTML = '<h1 style="${style}">Title</h1>'; };`;
      await screen.render(plain(""));
      await assertShown("dark", 4.5);
      await screen.render(plain("color: #222"));
      await assertShown("light");
    });
  });
}
