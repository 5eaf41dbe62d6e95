// A host's Tailwind theme, CSS, fonts and modules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { NEXT, show, VITE } from "../apps/apps.mjs";
import { styleOf } from "../pages/suite.mjs";
import { screenSuite } from "../screen/suite.mjs";

const TEAL = "rgb(15, 118, 110)";
const BRAND = {
  tailwind: {
    theme: {
      extend: {
        colors: { brand: { DEFAULT: "#0f766e", soft: "#ccfbf1" }, red: { 500: "#000080" } },
        spacing: { gutter: "13px" },
        screens: { tiny: "100px" },
        fontFamily: { sans: ["Acme Sans", "serif"] },
      },
    },
  },
  css: ".price { letter-spacing: 2px } :root { --gap: 3px }",
  fonts: [
    {
      family: "Acme Sans",
      source: "/repo/node_modules/@fortawesome/fontawesome-free/webfonts/fa-v4compatibility.woff2",
      weight: "100 900",
    },
  ],
};

const start = (screen, options) =>
  screen.page.run(async (given) => {
    self.loads = 0;
    const modules = {
      "@acme/theme.css": "b { font-size: 31px }",
      "@acme/big": {
        source: async () => (
          self.loads++,
          `import "@acme/theme.css"; import { Check } from "lucide-react"; export const Big = () => <b><Check />Big</b>;`
        ),
        exports: { Big: {} },
      },
      "@acme/broken": () => Promise.reject(new Error("offline")),
    };
    const { loadReactProfile, loadHtmlProfile } = {
      ...(await import("vivarium-oxc/profiles/react")),
      ...(await import("vivarium-oxc/profiles/html")),
    };
    await (
      await import("/repo/e2e/screen/page.js")
    ).start({ profile: [await loadReactProfile({ ...given, modules }), await loadHtmlProfile(given)] });
  }, options);

screenSuite((it) => {
  it("a brand reaches a component, both versions of an app's Tailwind, and a page", async (screen) => {
    await start(screen, { ...BRAND, css: `${BRAND.css} .chip { @apply m-gutter }` });
    const classes = "price chip bg-brand tiny:p-gutter text-red-500 border border-red-600";
    await screen.render(`export default () => <p className="${classes}">Hi</p>;`);
    const looks = (...names) => Promise.all(names.map((name) => styleOf(screen, "p", name)));
    assert.deepEqual(await looks("backgroundColor", "padding", "margin", "color", "borderColor"), [
      TEAL,
      "13px",
      "13px",
      "rgb(0, 0, 128)",
      "rgb(220, 38, 38)",
    ]);
    assert.match((await looks("fontFamily"))[0], /^"?Acme Sans/);
    for (const source of [
      { ...VITE, "src/App.tsx": `export default () => <p className="${classes}">Hi</p>;` },
      { ...NEXT, "app/(home)/page.tsx": `export default () => <p className="${classes}">Hi</p>;` },
      { "index.html": `<script src="https://cdn.tailwindcss.com"></script><p class="${classes}">Hi</p>` },
    ]) {
      await show(screen, source, { fresh: true });
      assert.deepEqual(await looks("backgroundColor", "letterSpacing"), [TEAL, "2px"]);
      await screen.page.waitInFrame(() =>
        [...document.fonts].some(({ family, status }) => family.includes("Acme") && status === "loaded"),
      );
    }
  });

  it("a module loads when a source first needs it, and may be CSS", async (screen) => {
    await start(screen, {});
    await screen.render(`export default () => <p>Small</p>;`);
    assert.equal(await screen.page.run(() => self.loads), 0);
    await screen.render(`export default () => <p><Big /></p>;`);
    await screen.render(
      `import { Big } from "@acme/big";\nimport "@acme/theme.css";\nexport default () => <p><Big />!</p>;`,
    );
    assert.deepEqual(
      [await screen.text(), await styleOf(screen, "b", "fontSize"), await screen.page.run(() => self.loads)],
      ["Big!", "31px", 1],
    );
    await assert.rejects(
      screen.render(`import a from "@acme/broken";\nexport default a;`),
      /"@acme\/broken" could not be loaded: offline/,
    );
    assert.equal(await screen.text(), "Big!");
  });
});

test("the prompt has the brand's names, and a wrong brand is refused", async () => {
  const prompt = (await loadReactProfile(BRAND)).prompt();
  for (const line of [
    "colors: brand, brand-soft, red-500",
    "spacing: gutter",
    "classes: price",
    "variables: --gap",
    'families: "Acme Sans"',
  ])
    assert.ok(prompt.includes(line), line);
  await assert.rejects(loadReactProfile({ tailwind: { theme: { colors: () => ({}) } } }), /"colors" is a function/);
  await assert.rejects(loadReactProfile({ tailwind: { prefix: "tw-" } }), /Unknown key "prefix"/);
  await assert.rejects(loadReactProfile({ fonts: [{ family: "A" }] }), /needs a "family", and a "source"/);
});
