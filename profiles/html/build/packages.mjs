// The libraries that a page can load, and the addresses that lead to each. The first row that fits an address counts.
import { DAYJS_PLUGINS, HIGHLIGHT_THEMES, PRISM_LANGUAGES, PRISM_THEMES } from "./ready-made.mjs";
import { NEW_ADDONS, OLD_ADDONS } from "./three.mjs";

/** @typedef {import("../../../wasm/js/index.js").Address} Address */
/** @typedef {Partial<Pick<Address, "packages" | "versions" | "files"> & Record<Address["as"], string>>} Row */

const NPM = "https://cdn.jsdelivr.net/npm";
const NOTHING = "vivarium/nothing";
const NOT_OURS = { script: "", module: "", style: "" };

/** An address with no scheme is a path in jsDelivr. */
function tagFor(/** @type {string} */ address) {
  if (address.startsWith("<")) return address;
  const url = address.startsWith("https:") ? address : `${NPM}/${address}`;
  return url.endsWith(".css") ? `<link rel="stylesheet" href="${url}">` : `<script src="${url}"></script>`;
}

/**
 * @param {string} names That of the npm package, and then others that CDNs have for it, and its own hosts.
 * @param {string} description
 * @param {string[]} addresses One way to load it.
 * @param {...Row} rows Each has the module for a script, an import or a style sheet at such an address.
 */
function library(names, description, addresses, ...rows) {
  const all = names.split(" ");
  const expand = (/** @type {Row} */ { packages = all, versions, files, ...uses }) =>
    Object.entries(uses).map(([as, library]) => ({ as, packages, versions, files: files?.map(asMatched), library }));
  return { name: all[0], description, tags: addresses.map(tagFor), addresses: rows.flatMap(expand) };
}

const asMatched = (/** @type {string} */ file) => file.toLowerCase().replace(".min", "");
/** A ready-made script, which exports its global. */
const either = (/** @type {string} */ id) => ({ script: id, module: id });
/** A bundled module, and the script that sets its global. */
const both = (/** @type {string} */ id) => ({ script: `${id}/script`, module: id });
/** A library's own file, wherever its package keeps it and whatever form it is in. */
const main = (/** @type {string} */ name) => ["", `${name}.*`, `*/${name}.*`];
/** A file by the end of its path, with or without an extension. */
const ending = (/** @type {string} */ path) => [`*${path}`, `*${path}.js`, `*${path}.mjs`];

/** The releases of three.js that start so, as npm and cdnjs write them. */
const releases = (/** @type {string} */ starts) =>
  starts.split(" ").flatMap((start) => [`0.${start}`, `r${start}`, start]);
const BEFORE_140 = releases("7 8 9 10 11 12 13");
/** Lamps have faded with distance since 155. */
const BEFORE_155 = releases("14 150 151 152 153 154");
const THREE = [...main("three"), "*three.module.js"];

const three = library(
  "three three.js threejs threejs.org",
  "THREE. The script is r128, and an import the current release. Both have the common controls and passes.",
  [
    "https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js",
    "three@0.128.0/examples/js/controls/OrbitControls.js",
    `<script type="module">import * as THREE from "three"; import { OrbitControls } from "three/addons/controls/OrbitControls.js";</script>`,
  ],
  { files: OLD_ADDONS.flatMap((path) => ending(path.split("/")[1])), script: "three/r128/addons" },
  { versions: BEFORE_140, files: OLD_ADDONS.flatMap(ending), module: "three/r128/addons" },
  ...NEW_ADDONS.map((path) => ({ files: ending(path), module: `three/addons/${path}` })),
  { versions: BEFORE_140, files: THREE, module: "three/r128" },
  { versions: BEFORE_155, files: THREE, module: "three" },
  { files: THREE, module: "vivarium/three" },
  // The scripts in examples/js/ were last in 147, and only r128 has them here.
  { versions: releases("148 149 15 16"), files: THREE, script: "three/script" },
  { files: THREE, script: "three/r128" },
  NOT_OURS,
);

export const packages = [
  library(
    "tailwindcss",
    'Version 3, with `tailwind.config`, `?plugins=forms,typography,aspect-ratio,container-queries` and <style type="text/tailwindcss">.',
    ["https://cdn.tailwindcss.com"],
    { packages: ["@tailwindcss/browser", "tailwindcss-browser"], ...either("tailwindcss/4") },
    { packages: ["cdn.tailwindcss.com", "tailwindcss-cdn", "tailwindcss"], script: "tailwindcss" },
    { versions: ["2."], style: "tailwindcss/sheet-2" },
    { packages: ["tailwindcss", "cdn.tailwindcss.com"], style: "tailwindcss/sheet" },
  ),
  library(
    "@fortawesome/fontawesome-free font-awesome fontawesome use.fontawesome.com kit.fontawesome.com pro.fontawesome.com",
    "Font Awesome's free icons.",
    ["https://cdnjs.cloudflare.com/ajax/libs/font-awesome/6.7.2/css/all.min.css"],
    { files: ["*font-awesome.css", "*v4-shims.css"], style: "font-awesome/4.css" },
    { style: "font-awesome/6.css", script: "font-awesome/script" },
  ),
  library(
    "bootstrap twitter-bootstrap getbootstrap.com",
    "Versions 5 and 4.",
    ["bootstrap@5/dist/css/bootstrap.min.css", "bootstrap@5/dist/js/bootstrap.bundle.min.js"],
    { versions: ["2.", "3."], ...NOT_OURS },
    { versions: ["4."], ...either("bootstrap/4"), style: "bootstrap/4.css" },
    { ...either("bootstrap"), style: "bootstrap/5.css" },
    // Our Bootstrap has its own.
    { packages: ["popper.js", "@popperjs/core"], script: NOTHING },
  ),
  library("bootstrap-icons", "The icon font.", ["bootstrap-icons@1/font/bootstrap-icons.min.css"], {
    style: "bootstrap-icons/font.css",
  }),
  library("lucide", "`lucide.createIcons()`.", ["https://unpkg.com/lucide@latest"], either("lucide")),
  library("feather-icons", "`feather.replace()`.", ["feather-icons"], either("feather-icons")),

  library(
    "chart.js chartjs www.chartjs.org",
    "Chart, with everything registered.",
    ["chart.js"],
    { files: ["*helpers*"], module: "vivarium/chart.js/helpers" },
    { ...both("chart.js"), style: NOTHING },
  ),
  library(
    "chartjs-plugin-datalabels",
    "ChartDataLabels.",
    ["chartjs-plugin-datalabels@2"],
    either("chartjs-plugin-datalabels"),
  ),
  library(
    "chartjs-adapter-date-fns",
    "Time scales for Chart.js.",
    ["chartjs-adapter-date-fns"],
    either("chartjs-adapter-date-fns"),
  ),
  library("d3 d3js d3js.org", "d3.", ["d3@7"], { files: main("d3"), ...both("d3") }),
  three,
  library("mermaid", 'mermaid. It draws each <pre class="mermaid">.', ["mermaid@11/dist/mermaid.min.js"], {
    ...both("mermaid"),
    style: NOTHING,
  }),
  library("leaflet", "L. A map has no tiles.", ["leaflet@1/dist/leaflet.css", "leaflet@1/dist/leaflet.js"], {
    ...either("leaflet"),
    style: "leaflet/leaflet.css",
  }),

  library("marked", "`marked.parse(text)`.", ["marked/marked.min.js"], either("marked")),
  library("dompurify", "DOMPurify.", ["dompurify@3/dist/purify.min.js"], both("dompurify")),
  library(
    "katex",
    "katex, and renderMathInElement.",
    ["katex/dist/katex.min.css", "katex/dist/katex.min.js", "katex/dist/contrib/auto-render.min.js"],
    { files: ["*auto-render*"], ...either("katex/auto-render") },
    { files: main("katex"), ...either("katex"), style: "katex/katex.css" },
    NOT_OURS,
  ),
  library(
    "@highlightjs/cdn-assets highlight.js cdn-release",
    "hljs, with its common languages.",
    ["@highlightjs/cdn-assets/styles/github.min.css", "@highlightjs/cdn-assets/highlight.min.js"],
    ...HIGHLIGHT_THEMES.map((theme) => ({ files: [`*styles/${theme}*`], style: `highlight.js/${theme}.css` })),
    // A theme that we lack gives way to one that suits the same background.
    { files: ["*dark*", "*night*", "*dracula*", "*nord*"], style: "highlight.js/github-dark.css" },
    { ...either("highlight.js"), style: "highlight.js/default.css" },
  ),
  library(
    "prismjs prism",
    "Prism, with its common languages.",
    ["prismjs@1/themes/prism.min.css", "prismjs@1/prism.min.js"],
    ...PRISM_THEMES.map((theme) => ({ files: [`*${theme}.css`], style: `prismjs/${theme}.css` })),
    {
      files: [...main("prism"), "*autoloader*", ...PRISM_LANGUAGES.map((name) => `*prism-${name}.js`)],
      ...either("prismjs"),
    },
    NOT_OURS,
  ),

  library("tone", "Tone.", ["tone"], both("tone")),
  library("canvas-confetti", "confetti.", ["canvas-confetti"], both("canvas-confetti")),
  library(
    "animejs",
    "anime, version 3.",
    ["animejs@3/lib/anime.min.js"],
    { versions: ["4.", "5."], ...NOT_OURS },
    either("animejs"),
  ),
  library("animate.css", "Its animate__ classes.", ["animate.css@4/animate.min.css"], { style: "animate.css" }),
  library("aos", "AOS.", ["aos@2/dist/aos.css", "aos@2/dist/aos.js"], { ...either("aos"), style: "aos/aos.css" }),
  library("particles.js", "particlesJS.", ["particles.js@2/particles.js"], either("particles.js")),
  library("typed.js", "Typed.", ["typed.js@2"], either("typed.js")),
  library(
    "swiper",
    "Swiper, with all its modules.",
    ["swiper@11/swiper-bundle.min.css", "swiper@11/swiper-bundle.min.js"],
    { ...either("swiper"), style: "swiper/swiper.css" },
  ),
  library("sortablejs sortable", "Sortable.", ["sortablejs@1/Sortable.min.js"], either("sortablejs")),
  library("matter-js", "Matter.", ["matter-js/build/matter.min.js"], either("matter-js")),
  library("dat.gui dat-gui", "dat.GUI.", ["dat.gui"], { ...either("dat.gui"), style: NOTHING }),
  library("jquery code.jquery.com", "$.", ["jquery@3"], {
    files: [...main("jquery"), ..."123".split("").map((major) => `jquery-${major}.*`), "jquery-latest.js"],
    ...either("jquery"),
  }),
  library(
    "@alpinejs/csp alpinejs",
    "Alpine's build for pages with no eval. An attribute holds one simple expression, with no function or global in it; the rest goes in `Alpine.data`.",
    [`<script defer src="${NPM}/@alpinejs/csp@3/dist/cdn.min.js"></script>`],
    { script: "alpinejs" },
  ),

  library(
    "lodash lodash.js lodash-es",
    "_.",
    ["lodash@4/lodash.min.js"],
    { files: main("lodash"), ...both("lodash") },
    NOT_OURS,
  ),
  library("mathjs", "math.", ["mathjs/lib/browser/math.js"], both("mathjs")),
  library("papaparse", "Papa.", ["papaparse@5"], both("papaparse")),
  library(
    "dayjs",
    "dayjs, with its common plugins.",
    ["dayjs@1/dayjs.min.js"],
    { files: DAYJS_PLUGINS.flatMap((name) => ending(`plugin/${name}`)), script: "dayjs/plugins" },
    { files: [...main("dayjs"), "esm/index.js"], ...either("dayjs") },
    NOT_OURS,
  ),
  library(
    "moment moment.js",
    "moment, in English.",
    ["moment@2/moment.min.js"],
    { files: [...main("moment"), "*with-locales*"], ...either("moment") },
    NOT_OURS,
  ),
  library("date-fns", "dateFns.", ["date-fns@4/cdn.min.js"], { files: ["*locale*"], ...NOT_OURS }, both("date-fns")),
  library("uuid", "uuid.", ["uuid@8/dist/umd/uuid.min.js"], both("uuid")),
  ...["zod", "valibot", "chrono-node"].map((name) =>
    library(name, "Only as a module.", [`<script type="module">import * as library from "${name}";</script>`], {
      module: name,
    }),
  ),

  library(
    "react",
    'React and ReactDOM. A <script type="text/babel"> may hold JSX.',
    ["react@18/umd/react.production.min.js", "react-dom@18/umd/react-dom.production.min.js"],
    { packages: ["react", "react-dom"], files: ["*react-dom.*"], script: "react-dom/script" },
    { files: ["*jsx-runtime*"], module: "react/jsx-runtime" },
    both("react"),
    { packages: ["react-dom"], files: ["client*"], module: "react-dom/client" },
    { packages: ["react-dom"], ...either("react-dom/script") },
    // The transform has compiled the JSX already.
    { packages: ["@babel/standalone", "babel-standalone"], script: NOTHING },
    { packages: ["prop-types"], ...both("prop-types") },
  ),
  library("recharts", "Recharts, for React.", ["recharts@2/umd/Recharts.js"], both("recharts")),
  library("framer-motion", "Motion, for React.", ["framer-motion/dist/framer-motion.js"], both("framer-motion")),
];
