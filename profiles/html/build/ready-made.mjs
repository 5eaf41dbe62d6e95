// The libraries that ship as their packages built them, and the globals of those that the React profile bundles.
import { OLD_ADDONS } from "./three.mjs";
import { globals, script, sheet } from "./wrap.mjs";

export const HIGHLIGHT_THEMES = "github-dark github atom-one-dark atom-one-light monokai vs2015 default".split(" ");
export const PRISM_THEMES = ["prism-tomorrow", "prism-okaidia", "prism"];
export const PRISM_LANGUAGES =
  `core markup css clike javascript typescript jsx tsx json python bash sql java c cpp csharp
  go rust yaml markdown`.split(/\s+/);
export const DAYJS_PLUGINS = `relativeTime duration utc timezone customParseFormat advancedFormat localizedFormat
  isBetween isSameOrAfter isSameOrBefore weekOfYear isoWeek`.split(/\s+/);

const AWESOME = "@fortawesome/fontawesome-free/css";
const HIGHLIGHT = "@highlightjs/cdn-assets";

/** A module's exports as an object that a page may add to, as it may to a script's global. */
const copy = (/** @type {string} */ id) => `{...require("${id}")}`;

export const readyMade = [
  globals("vivarium/nothing", {}),
  globals("d3/script", { d3: copy("d3") }),
  globals("three/script", { THREE: copy("three") }),
  globals("tone/script", { Tone: copy("tone") }),
  globals("lodash/script", { _: `require("lodash")` }),
  globals("mathjs/script", { math: `require("mathjs")` }),
  globals("papaparse/script", { Papa: `require("papaparse")` }),
  globals("canvas-confetti/script", { confetti: `require("canvas-confetti").default` }),
  globals("date-fns/script", { dateFns: copy("date-fns") }),
  globals("uuid/script", { uuid: copy("uuid"), uuidv4: "globalThis.uuid.v4" }),
  globals("dompurify/script", { DOMPurify: `require("dompurify").default` }),
  globals("mermaid/script", { mermaid: `require("mermaid").default` }),
  globals("react/script", { React: `require("react")` }),
  globals("prop-types/script", { PropTypes: `require("prop-types")` }),
  globals("recharts/script", { Recharts: copy("recharts") }),
  globals("framer-motion/script", { Motion: copy("framer-motion") }),

  script("tailwindcss/4", "", ["@tailwindcss/browser/dist/index.global.js"]),
  sheet("font-awesome/6.css", [`${AWESOME}/all.min.css`]),
  sheet("font-awesome/4.css", [`${AWESOME}/v4-shims.min.css`], "font-awesome/6.css"),
  script("bootstrap", "bootstrap", ["bootstrap/dist/js/bootstrap.bundle.min.js"]),
  sheet("bootstrap/5.css", ["bootstrap/dist/css/bootstrap.min.css"]),
  script("bootstrap/4", "bootstrap", ["bootstrap4/dist/js/bootstrap.bundle.min.js"]),
  sheet("bootstrap/4.css", ["bootstrap4/dist/css/bootstrap.min.css"]),
  sheet("bootstrap-icons/font.css", ["bootstrap-icons/font/bootstrap-icons.min.css"]),
  script("lucide", "lucide", ["lucide/dist/umd/lucide.min.js"]),
  script("feather-icons", "feather", ["feather-icons/dist/feather.min.js"]),

  script("three/r128", "THREE", ["three128/build/three.min.js"]),
  script(
    "three/r128/addons",
    "THREE",
    OLD_ADDONS.map((path) => `three128/examples/js/${path}.js`),
    { given: { THREE: "three/r128" } },
  ),
  script(
    "chartjs-plugin-datalabels",
    "ChartDataLabels",
    ["chartjs-plugin-datalabels/dist/chartjs-plugin-datalabels.min.js"],
    { after: ["chart.js/script"] },
  ),
  script("chartjs-adapter-date-fns", "", ["chartjs-adapter-date-fns/dist/chartjs-adapter-date-fns.bundle.min.js"], {
    after: ["chart.js/script"],
  }),

  // Until version 4 the global was the function itself.
  script("marked", "marked", ["marked/lib/marked.umd.js"], {
    last: "globalThis.marked=Object.assign(marked.marked,marked)",
  }),
  script("katex", "katex", ["katex/dist/katex.min.js"]),
  script("katex/auto-render", "renderMathInElement", ["katex/dist/contrib/auto-render.min.js"], { after: ["katex"] }),
  sheet("katex/katex.css", ["katex/dist/katex.min.css"]),
  script("highlight.js", "hljs", [`${HIGHLIGHT}/highlight.min.js`]),
  ...HIGHLIGHT_THEMES.map((theme) => sheet(`highlight.js/${theme}.css`, [`${HIGHLIGHT}/styles/${theme}.min.css`])),
  script(
    "prismjs",
    "Prism",
    PRISM_LANGUAGES.map((name) => `prismjs/components/prism-${name}.min.js`),
  ),
  ...PRISM_THEMES.map((theme) => sheet(`prismjs/${theme}.css`, [`prismjs/themes/${theme}.min.css`])),

  script("jquery", "jQuery", ["jquery/dist/jquery.min.js"]),
  script("alpinejs", "Alpine", ["@alpinejs/csp/dist/cdn.min.js"]),
  script("aos", "AOS", ["aos/dist/aos.js"]),
  sheet("aos/aos.css", ["aos/dist/aos.css"]),
  sheet("animate.css", ["animate.css/animate.min.css"]),
  script("animejs", "anime", ["animejs/lib/anime.min.js"]),
  script("particles.js", "particlesJS", ["particles.js/particles.js"]),
  script("typed.js", "Typed", ["typed.js/dist/typed.umd.js"]),
  script("swiper", "Swiper", ["swiper/swiper-bundle.min.js"]),
  sheet("swiper/swiper.css", ["swiper/swiper-bundle.min.css"]),
  script("sortablejs", "Sortable", ["sortablejs/Sortable.min.js"]),
  script("matter-js", "Matter", ["matter-js/build/matter.min.js"]),
  script("dat.gui", "dat", ["dat.gui/build/dat.gui.min.js"]),
  script("leaflet", "L", ["leaflet/dist/leaflet.js"]),
  sheet("leaflet/leaflet.css", ["leaflet/dist/leaflet.css"]),
  script("moment", "moment", ["moment/min/moment.min.js"]),
  script("dayjs", "dayjs", ["dayjs/dayjs.min.js"]),
  script(
    "dayjs/plugins",
    "",
    DAYJS_PLUGINS.map((name) => `dayjs/plugin/${name}.js`),
  ),
];
