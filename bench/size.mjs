// What a page downloads. Run alone, it fails if the wasm has grown past its budget.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { dist } from "../scripts/lib/entries.mjs";
import { atMost, runAlone } from "./lib/summary.mjs";

const WASM_KB = 350;

/** @type {(name: string, ...files: (string | Uint8Array)[]) => import("./lib/summary.mjs").Row} */
const gzipped = (name, ...files) => ({
  name,
  value: files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0) / 1000,
  unit: "KB",
});

/**
 * The files of an app that takes `names` from `vivarium-oxc`. The frame's runtime is embedded in them.
 * @param {string} names
 * @returns {Promise<{ atOnce: Uint8Array[], later: Uint8Array[] }>}
 */
async function bundleApp(names) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: dist,
    stdin: { contents: `export ${names} from "./index.js"`, resolveDir: dist },
    outdir: "app",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    metafile: true,
    write: false,
    logLevel: "error",
  });
  const needed = new Set(["app/stdin.js"]);
  for (const file of needed) {
    for (const { path, kind } of metafile.outputs[file].imports) if (kind !== "dynamic-import") needed.add(path);
  }
  const files = (isNeeded) =>
    outputFiles.filter(({ path }) => needed.has(`app/${basename(path)}`) === isNeeded).map(({ contents }) => contents);
  return { atOnce: files(true), later: files(false) };
}

export default async function size() {
  const app = await bundleApp("{ mountSandbox, CapabilityRegistry, preload }");
  const whole = await bundleApp("*");
  const { loadReactProfile } = await import(pathToFileURL(join(dist, "profiles/react.js")).href);
  const { libraries } = await loadReactProfile();
  const { bundles } = await libraries.boot();
  const runtime = bundles.find(({ id }) => id === "runtime");
  if (!runtime)
    throw new Error("The React profile no longer boots with a bundle named runtime, so it cannot be counted.");
  const assets = join(dist, "profiles/react");
  const list = readdirSync(assets).find((file) => file.startsWith("index-"));
  const pages = join(dist, "profiles/html");
  const pagesAtOnce = readdirSync(pages).flatMap((file) =>
    /^(index|page)-\w+\.js$/.test(file) ? join(pages, file) : [],
  );
  pagesAtOnce.push(`${pages}.js`);
  const loaded = async (name, specifier, names) =>
    gzipped(name, ...(await libraries.load([{ specifier, names }])).map(({ code }) => code));

  return {
    title: "Download",
    method:
      "Gzip at level 9, in thousands of bytes, of dist/ as esbuild bundles it. The wasm is the one that a sandbox starts with. " +
      "The JavaScript for a first paint is " +
      "mountSandbox, CapabilityRegistry and preload, with the frame's runtime, the wasm's loader and our React runtime.",
    unfair:
      "The figure for a first paint leaves out the extras, which a sandbox with a grant waits for and any other fetches " +
      "later, and the exports that a bundler drops. Both totals leave out React, Tailwind and the profile's list of libraries. All are listed.",
    rows: [
      atMost(gzipped("wasm", readFileSync(join(dist, "first/viv.wasm"))), WASM_KB),
      gzipped("host and guest JavaScript, for a first paint", ...app.atOnce, runtime.code),
      gzipped("of which our React runtime", runtime.code),
      gzipped("the extras: at once with a grant, else later", ...app.later),
      gzipped("every export and the extras, in all", ...whole.atOnce, ...whole.later, runtime.code),
      gzipped(
        "the React profile's entry and list",
        readFileSync(join(dist, "profiles/react.js")),
        readFileSync(join(assets, list)),
      ),
      ...bundles.filter((bundle) => bundle !== runtime).map(({ id, code }) => gzipped(`always loaded: ${id}`, code)),
      await loaded("on import: one icon", "lucide-react", ["Check"]),
      await loaded("on import: the button primitive", "@/components/ui/button", ["Button"]),
      await loaded("on import: recharts", "recharts", ["LineChart"]),
      gzipped(
        "the whole wasm: after the first paint, or for preload, pages and createTransformer",
        readFileSync(join(dist, "viv.wasm")),
      ),
      gzipped("with the HTML profile: its entry, list and renderer", ...pagesAtOnce.map((file) => readFileSync(file))),
    ],
  };
}

await runAlone(import.meta.url, size, { alwaysChecks: true });
