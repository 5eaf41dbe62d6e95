// What is bundled for the HTML profile, and from what.
import { wholeCompiler } from "../../build/tailwind.mjs";
import { NEW_ADDONS } from "./three.mjs";
import { FONTS } from "./wrap.mjs";

/** @param {string} file */
const ours = (file) => `./profiles/html/${file}`;

/** @type {import("../../build/compile.mjs").Group[]} */
export const groups = [
  { name: "page", entries: { "vivarium/html": ours("runtime/index.ts") }, uses: ["vivarium/mermaid"], fresh: true },
  { name: "fonts", entries: { [FONTS]: ours("libraries/fonts.ts") } },
  {
    ...wholeCompiler,
    name: "page-tailwind",
    entries: {
      tailwindcss: ours("tailwind/script.ts"),
      "tailwindcss/sheet": ours("tailwind/sheet.ts"),
      "tailwindcss/sheet-2": ours("tailwind/sheet-2.ts"),
    },
  },
  {
    name: "mermaid",
    entries: { mermaid: ours("mermaid/page.ts"), "vivarium/mermaid": ours("mermaid/draw.ts") },
    uses: ["d3", "dompurify", "katex"],
    split: true,
    lazy: true,
    // The place of a syntax error is in the text that this function gives the parser.
    patches: [["mermaid/dist/mermaid.core.mjs", "var mermaid = {", "var mermaid = { preprocessDiagram,"]],
  },
  {
    name: "dompurify",
    entries: { dompurify: "dompurify" },
    // The frame allows no Trusted Types policy but its own, which sees every text that is parsed.
    patches: [["dompurify/dist/purify.es.mjs", `typeof trustedTypes.createPolicy !== "function"`, "true"]],
  },
  {
    name: "three-addons",
    entries: Object.fromEntries(NEW_ADDONS.map((path) => [`three/addons/${path}`, `three/examples/jsm/${path}.js`])),
    uses: ["three"],
  },
  {
    name: "page-chart",
    entries: { "chart.js/script": ours("libraries/chart.ts") },
    uses: ["chart.js", "vivarium/chart.js/helpers"],
  },
  {
    name: "page-react",
    entries: { "react-dom/script": ours("libraries/react-dom.ts") },
    uses: ["react-dom", "react-dom/client"],
  },
  {
    name: "page-icons",
    entries: { "font-awesome/script": ours("libraries/font-awesome.ts") },
    uses: ["font-awesome/4.css"],
  },
];
