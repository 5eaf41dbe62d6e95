// What is built for the React profile, and from what.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/lib/run.mjs";
import { project } from "./project.mjs";
import { seams } from "./seams.mjs";
import { tailwind } from "./tailwind.mjs";

/** @param {...string} specifiers */
const own = (...specifiers) => Object.fromEntries(specifiers.map((specifier) => [specifier, specifier]));

const UI = "profiles/react/ui";

/** @param {string} file */
const ours = (file) => `./profiles/react/libraries/${file}`;

/** The files behind `@/…`, by specifier. */
export const primitives = {
  ...Object.fromEntries(
    readdirSync(join(root, UI))
      .filter((file) => file.endsWith(".tsx"))
      .sort()
      .map((file) => [`@/components/ui/${file.slice(0, -4)}`, `./${UI}/${file}`]),
  ),
  "@/hooks/use-copy-to-clipboard": `./${UI}/hooks/use-copy-to-clipboard.ts`,
  "@/hooks/use-media-query": `./${UI}/hooks/use-media-query.ts`,
  "@/hooks/use-mobile": `./${UI}/hooks/use-mobile.ts`,
  "@/hooks/use-toast": `./${UI}/hooks/use-toast.ts`,
  "@/lib/utils": `./${UI}/lib/utils.ts`,
};

// A source that brings its own components/ui folder imports these.
const RADIX =
  `accordion alert-dialog aspect-ratio avatar checkbox collapsible context-menu dialog dropdown-menu hover-card
  label menubar navigation-menu popover progress radio-group scroll-area select separator slider slot switch tabs toast
  toggle toggle-group tooltip visually-hidden`.split(/\s+/);
const UNDER_PRIMITIVES = `radix-ui class-variance-authority clsx tailwind-merge cmdk embla-carousel-react input-otp
  react-day-picker react-day-picker/locale react-day-picker/persian vaul`.split(/\s+/);
const PANELS = "dist/react-resizable-panels.browser.js";
const LODASH =
  `chunk clamp cloneDeep debounce get groupBy isEmpty isEqual merge omit orderBy pick range sample set shuffle
  sortBy sum sumBy throttle uniq uniqBy`.split(/\s+/);

/** What every frame has from the start. */
export const SHARED = ["react", "react/jsx-runtime", "react-dom", "react-dom/client", "vivarium/kernel"];

/** @type {import("../../build/compile.mjs").Group[]} */
export const groups = [
  {
    name: "react",
    commonjs: true,
    entries: own("react", "react/jsx-runtime", "react-dom", "react-dom/client"),
    patches: seams,
  },
  { name: "runtime", entries: { "vivarium/react": "./profiles/react/runtime/index.ts" }, fresh: true },
  ...tailwind,
  {
    name: "ui",
    entries: {
      ...primitives,
      ...own(...UNDER_PRIMITIVES),
      "react-resizable-panels": `./${UI}/panels/index.tsx`,
      ...Object.fromEntries(RADIX.map((name) => [`@radix-ui/react-${name}`, `radix-ui/${name}`])),
    },
    // The packages under the primitives get no say in how they are split.
    main: Object.keys(primitives),
    uses: ["recharts", "react-hook-form"],
    patches: [
      // The frame changes size whenever the host's layout moves, and that is no reason to close a select.
      ["react-select/dist/index.mjs", `window.addEventListener("resize", close);`, ""],
      // A group's direction may change after it has mounted.
      [PANELS, "isHorizontal && isRTL", `isHorizontal && getComputedStyle(panelGroupElement).direction === "rtl"`],
      // A panel that mounts late goes where it is written. Version 4 has no `order` to say so.
      [
        PANELS,
        "orderB == null) {\n        return 0;",
        `orderB == null) {
          const [a, b] = [panelA, panelB].map(({ id }) => getPanelElement(id));
          return a && b ? (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1) : 0;`,
      ],
    ],
    split: true,
  },
  {
    name: "icons",
    entries: {
      "vivarium/lucide": "./profiles/react/icons/lucide.ts",
      "vivarium/heroicons": "./profiles/react/icons/heroicons.ts",
      "vivarium/tabler": "./profiles/react/icons/tabler.ts",
    },
  },
  // The copy of react-is that recharts asks for does not know React 19's elements, so fragments would hide series.
  { name: "recharts", entries: own("recharts"), alias: { "react-is": "./node_modules/react-is" } },
  {
    // One group, because both follow the same address when no router is above them.
    name: "routing",
    entries: {
      "react-router-dom": ours("router/index.tsx"),
      "next/form": ours("next/form.tsx"),
      "next/link": ours("next/link.tsx"),
      "next/navigation": ours("next/navigation.ts"),
      "next/router": ours("next/router.ts"),
      // A project's app router follows that address too.
      "vivarium/project": "./profiles/react/project/index.ts",
    },
    split: true,
    uses: ["vivarium/seams", "vivarium/styling"],
    alias: { "vivarium-ambient": ours("router/ambient.ts") },
    patches: [
      [
        "const NavigationContext = /*#__PURE__*/React.createContext(null)",
        `import { ambientNavigation, useAmbientLocation } from "vivarium-ambient";
         const NavigationContext = React.createContext(ambientNavigation)`,
      ],
      ["React.useContext(LocationContext).", "useAmbientLocation(React.useContext(LocationContext))."],
      ["!!useInRouterContext() ?", "false ?"],
      ["!useInRouterContext() ?", "false ?"],
    ].map(([from, to]) => ["react-router/dist/index.js", from, to]),
  },
  {
    name: "next",
    entries: {
      "next/image": ours("next/image.tsx"),
      "next/head": ours("next/head.tsx"),
      "next/dynamic": ours("next/dynamic.tsx"),
      "next-themes": ours("next/themes.tsx"),
      "next/headers": ours("next/server.ts"),
      "next/font/local": ours("next/fonts.ts"),
      "next/script": ours("next/nothing.ts"),
    },
  },
  {
    name: "next-font",
    commonjs: true,
    entries: { "next/font/google": ours("next/font.cts") },
    uses: ["next/font/local"],
  },
  ...project,
  { name: "framer-motion", entries: own("framer-motion") },
  {
    name: "mathjs",
    commonjs: true,
    entries: { mathjs: ours("mathjs.cts") },
    alias: { mathjs: "./node_modules/mathjs/lib/esm/index.js" },
  },
  { name: "lodash", commonjs: true, entries: { lodash: ours("lodash.cts") }, parts: LODASH },
  {
    name: "three",
    entries: {
      three: ours("three.ts"),
      // A page that names a recent version gets that version's lamps.
      "vivarium/three": "three",
      "three/examples/jsm/controls/OrbitControls": "three/examples/jsm/controls/OrbitControls.js",
    },
  },
  {
    name: "d3",
    entries: { d3: ours("d3.ts") },
    patches: [
      [
        "d3-dsv/dist/d3-dsv.mjs",
        `return new Function("d",`,
        `return (row) => Object.fromEntries(columns.map((name, index) => [name, row[index] || ""])); void (`,
      ],
    ],
  },
  {
    name: "tone",
    entries: { tone: ours("tone.ts") },
    patches: [
      ["tone/build/esm/core/context/Context.js", `clockSource: "worker"`, `clockSource: "timeout"`],
      ["tone/build/esm/core/Global.js", "!theWindow.TONE_SILENCE_LOGGING", "false"],
    ],
  },
  { name: "papaparse", commonjs: true, entries: { papaparse: ours("papaparse.cts") } },
  { name: "date-fns", entries: own("date-fns", "date-fns/locale"), split: true },
  { name: "react-markdown", entries: { "react-markdown": ours("markdown.tsx"), ...own("remark-gfm") }, split: true },
  {
    name: "canvas-confetti",
    entries: { "canvas-confetti": ours("confetti.ts") },
    patches: [["canvas-confetti/dist/confetti.module.mjs", "var canUseWorker = !!(", "var canUseWorker = false && ("]],
  },
  // With everything registered, which models often leave out.
  {
    name: "chart-js",
    entries: {
      "chart.js": "chart.js/auto",
      "vivarium/chart.js/helpers": "chart.js/helpers",
      ...own("react-chartjs-2"),
    },
  },
  { name: "react-hook-form", entries: own("react-hook-form", "@hookform/resolvers/zod") },
  { name: "zod", entries: own("zod") },
  { name: "valibot", entries: own("valibot") },
  { name: "formisch", entries: own("@formisch/react"), uses: ["valibot"] },
  { name: "tanstack-form", entries: own("@tanstack/react-form") },
  { name: "tanstack-table", entries: { "@tanstack/react-table": ours("table.ts") } },
  { name: "textarea-autosize", entries: own("react-textarea-autosize") },
  { name: "embla-autoplay", entries: own("embla-carousel-autoplay") },
  { name: "chrono", entries: own("chrono-node") },
  { name: "zustand", entries: own("zustand", "zustand/middleware") },
  { name: "react-query", entries: own("@tanstack/react-query") },
  { name: "swr", entries: own("swr", "swr/immutable", "swr/infinite", "swr/mutation") },
  { name: "axios", entries: own("axios") },
  // An app takes its keys from `.env`, which is never read. Without them it is to start, and to fail when it calls.
  {
    name: "supabase",
    entries: own("@supabase/supabase-js"),
    patches: [
      [
        "supabase-js/dist/index.mjs",
        "new SupabaseClient(supabaseUrl, supabaseKey,",
        `new SupabaseClient(supabaseUrl || "https://supabase.invalid", supabaseKey || "none",`,
      ],
    ],
  },
  {
    name: "genai",
    entries: own("@google/genai"),
    patches: [
      [
        "genai/dist/web/index.mjs",
        "throw new Error('An API Key must be set when running in a browser');",
        `options = { ...options, apiKey: "none" };`,
      ],
    ],
  },
  {
    name: "react-dom-server",
    entries: { "react-dom/server": ours("server.ts") },
    replace: { "cjs/react-dom-server.browser.production.js": "" },
  },
  // For a project whose package.json asks for it.
  { name: "day-picker-8", entries: { "react-day-picker@8": "react-day-picker8" } },
  { name: "uuid", entries: own("uuid") },
  { name: "prop-types", commonjs: true, entries: own("prop-types") },
];
