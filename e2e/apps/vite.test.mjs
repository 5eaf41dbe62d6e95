// An app that starts from its index.html.
import assert from "node:assert/strict";
import { read, styleOf } from "../pages/suite.mjs";
import { appSuite, DOT, edited, show, VITE } from "./apps.mjs";

const CLAY = "rgb(180, 83, 9)";
const codes = ({ diagnostics }) => diagnostics.map(({ severity, code, file }) => `${severity} ${code} ${file}`);
const withApp = (code, more) => ({ ...VITE, "src/App.tsx": code, ...more });

appSuite((it) => {
  it(
    "runs main with its providers and its Tailwind, and keeps state and ids through edits",
    { profile: ["react", "html"] },
    async (screen) => {
      assert.deepEqual(codes(await show(screen, VITE)), ["warning unknown-import src/Map.tsx"]);
      await screen.waitForText("#root h1", "Kiln");
      const looks = () => Promise.all([styleOf(screen, "h1", "color"), styleOf(screen, "body", "backgroundColor")]);
      assert.deepEqual(await looks(), [CLAY, CLAY]);
      assert.deepEqual(await read(screen, "[document.title, document.documentElement.lang, root.offsetWidth]"), [
        "Kiln",
        "de",
        500,
      ]);

      await screen.press("button");
      const id = await screen.id("button");
      const next = edited(edited(VITE, "src/App.tsx", "Fired", "Baked"), "tailwind.config.ts", "#b45309", "#000080");
      await show(screen, next);
      assert.deepEqual([await screen.text("button"), await screen.id("button")], ["Baked 1", id]);
      assert.deepEqual(await looks(), ["rgb(0, 0, 128)", "rgb(0, 0, 128)"]);

      await assert.rejects(show(screen, edited(next, "src/App.tsx", "{data}", "{missing.name}")), /missing/);
      await assert.rejects(show(screen, edited(next, "src/main.tsx", "createRoot(d", "missing(d")), /missing/);
      const { source } = await screen.sandbox.applyEdit(await screen.id("a"), { text: "Last" });
      assert.deepEqual(source.files, edited(next, "src/App.tsx", "Seventh", "Last"));
      assert.deepEqual([await screen.text("button"), await screen.text("a")], ["Baked 1", "Last"]);

      await screen.render(`export default () => <p className="p-2">Alone</p>`, { fresh: true });
      assert.deepEqual(
        [await styleOf(screen, "p", "padding"), await read(screen, "document.body.className")],
        ["8px", ""],
      );
    },
  );

  it("shows its routes to the host, and a lazy one fails only when it is opened", async (screen) => {
    await screen.page.run(() => void self.sandbox.onNavigate(({ path }) => (self.seen.paths ??= []).push(path)));
    await show(screen, VITE, { path: "/pots/3?glaze=red" });
    assert.equal(await screen.text("h2"), "Pot 3 at /pots/3");
    await screen.sandbox.navigate("/");
    await screen.waitForText("h2", "Home");
    await screen.press("a");
    await screen.waitForText("h2", "Pot 7 at /pots/7");
    await show(screen, edited(VITE, "src/App.tsx", "Pot {", "Jar {"));
    assert.deepEqual(
      [await screen.text("h2"), await screen.page.run(() => self.sandbox.path)],
      ["Jar 7 at /pots/7", "/pots/7"],
    );
    assert.deepEqual(await screen.seen("paths"), ["/pots/3?glaze=red", "/", "/pots/7"]);
    await assert.rejects(screen.sandbox.navigate("//elsewhere.invalid"), /one slash/);
    assert.deepEqual(await screen.seen("faults"), []);
    await screen.sandbox.navigate("/map");
    assert.match((await screen.seen("faults", 1))[0].message, /no-such-maps/);
  });

  it("falls back to its component when main cannot run, and starts without a package that it does not use yet", async (screen) => {
    const plain = withApp(`export default () => <h1 className="chip">Alone</h1>;`);
    for (const start of [`import "no-such-monitor";`, `throw new Error("No key");`]) {
      const result = await show(
        screen,
        { ...plain, "src/main.tsx": `${VITE["src/main.tsx"].replace("createRoot(d", `${start}createRoot(d`)}` },
        { fresh: true },
      );
      assert.equal(codes(result)[0], "warning entry-fallback src/main.tsx");
      assert.deepEqual([await screen.text("h1"), await styleOf(screen, "h1", "color")], ["Alone", CLAY]);
      await screen.start({});
    }
    const printing = withApp(
      `import Pdf from "no-such-pdf";\nexport default () => <h1 onClick={() => new Pdf()}>Print</h1>;`,
    );
    assert.deepEqual(codes(await show(screen, printing)), ["warning unknown-import src/App.tsx"]);
    await show(screen, edited(printing, "src/App.tsx", "Print", "Save"));
    await screen.press("h1");
    assert.match((await screen.seen("faults", 1))[0].message, /no-such-pdf/);
    for (const code of [
      `import Pdf from "no-such-pdf";\nexport default () => <Pdf />;`,
      `import a from "another";\nexport default () => <p onClick={a} />;`,
    ]) {
      const { data } = await show(screen, withApp(code)).catch((error) => error);
      assert.deepEqual(codes(data), ["error unknown-import src/App.tsx"]);
    }
    assert.equal(await screen.text("h1"), "Save");
  });

  it("serves its assets and the host's env, and never its .env", { env: { VITE_API: "/api" } }, async (screen) => {
    const files = withApp(
      `import dot from "./dot.gif";
      import notes from "./notes.txt?raw";
      import address from "./notes.txt?url";
      import "./art.css";
      export default () => <div className="art"><img src={dot} /><img src="/logo.gif" />
        <h1>{[notes, address.slice(0, 9), import.meta.env.VITE_API, process.env.VITE_API, import.meta.env.VITE_SECRET].join()}</h1></div>;`,
      {
        "src/dot.gif": DOT,
        "public/logo.gif": DOT,
        "public/stock.json": "[4]",
        "src/notes.txt": "Fire slowly",
        "src/art.css": ".art { background: url(./dot.gif) }",
      },
    );
    await show(screen, files);
    assert.equal(await screen.text("h1"), "Fire slowly,data:text,/api,/api,");
    await screen.page.waitInFrame(() => [...document.images].every((image) => image.naturalWidth === 1));
    assert.match(await styleOf(screen, ".art", "backgroundImage"), /blob:/);
    assert.deepEqual(await read(screen, `fetch("/stock.json").then((response) => response.json())`), [4]);
    await show(screen, { ...files, "src/notes.txt": "Cool slowly" });
    assert.match(await screen.text("h1"), /^Cool/);
    await assert.rejects(show(screen, withApp(`import env from "../.env?raw";\nexport default () => env;`)), /\.env/);
    assert.deepEqual(await screen.seen("faults"), []);
  });

  it("takes an import map, the CDN's Tailwind with its inline configuration, and an enum", async (screen) => {
    await show(screen, {
      "index.html": `<script src="https://cdn.tailwindcss.com"></script>
        <script>tailwind.config = { theme: { extend: { colors: { clay: "#b45309" } } } }</script>
        <script type="importmap">{ "imports": { "react/": "https://esm.sh/react@^19/", "joined": "https://esm.sh/clsx@2" } }</script>
        <div id="root"></div>`,
      "index.tsx": `import ReactDOM from "react-dom/client";
        import joined from "joined";
        import { GoogleGenAI } from "@google/genai";
        import { createClient } from "@supabase/supabase-js";
        import axios from "axios";
        import useSWR from "swr";
        import { renderToStaticMarkup } from "react-dom/server";
        enum Tone { Warm = "text-clay" }
        const ai = new GoogleGenAI({ apiKey: process.env.API_KEY });
        const calls = () => Promise.allSettled([axios.get("/none"), ai.models.generateContent({ model: "m", contents: "Hi" })]);
        createClient(import.meta.env.VITE_URL, import.meta.env.VITE_KEY);
        const App = () => <h1 className={joined(Tone.Warm)}>{renderToStaticMarkup(<b />)} {useSWR("a", calls).data?.map((it) => it.status).join()}</h1>;
        ReactDOM.createRoot(document.getElementById("root")).render(<App />);`,
    });
    assert.equal(await styleOf(screen, "h1", "color"), CLAY);
    await screen.waitForText("h1", "<b></b> rejected,rejected");
  });

  it("gives code for react-day-picker 8 that version", async (screen) => {
    const code = `import { DayPicker } from "react-day-picker";
      export default () => <DayPicker classNames={{ head_cell: "old" }} components={{ IconLeft: () => <i>Back</i> }} />;`;
    await show(screen, withApp(code, { "package.json": `{ "dependencies": { "react-day-picker": "^8.10.1" } }` }));
    assert.deepEqual(
      [await screen.text("i"), await read(screen, `document.querySelectorAll(".old").length`)],
      ["Back", 7],
    );
  });
});
