// What a page downloads, against its budgets. Run alone, it fails if a download has grown past its ceiling.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { dist } from "../scripts/lib/entries.mjs";
import { atMost, runAlone } from "./lib/summary.mjs";

const WASM_KB = 700;
const OWN_JAVASCRIPT_KB = 40;
/** The JavaScript misses its target. Until it meets it, this keeps it from growing. Only ever lower it. */
const OWN_JAVASCRIPT_CEILING_KB = 52;

/** @type {(name: string, ...files: (string | Uint8Array)[]) => import("./lib/summary.mjs").Row} */
const gzipped = (name, ...files) => ({
  name,
  value: files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0) / 1000,
  unit: "KB",
});

export default async function size() {
  // The frame's runtime is embedded in this entry.
  const { outputFiles } = await build({
    entryPoints: [join(dist, "index.js")],
    bundle: true,
    minify: true,
    format: "esm",
    external: ["node:*"],
    write: false,
    logLevel: "error",
  });
  const host = outputFiles[0].contents;

  const { loadReactProfile } = await import(pathToFileURL(join(dist, "profiles/react.js")).href);
  const { libraries } = await loadReactProfile();
  const { bundles } = await libraries.boot();
  const runtime = bundles.find(({ id }) => id === "runtime");
  if (!runtime)
    throw new Error("The React profile no longer boots with a bundle named runtime, so it cannot be counted.");
  const assets = join(dist, "profiles/react");
  const list = readdirSync(assets).find((file) => file.startsWith("index-"));
  const loaded = async (name, specifier, names) =>
    gzipped(name, ...(await libraries.load([{ specifier, names }])).map(({ code }) => code));
  const own = gzipped("host and guest JavaScript", host, runtime.code);

  return {
    title: "Download",
    method:
      "Gzip at level 9, in thousands of bytes, of dist/. The JavaScript budget counts all that `vivarium-oxc` " +
      "exports, bundled into one file, with the frame's runtime, the wasm's loader and our React runtime.",
    unfair: "The budget leaves out React, Tailwind and the profile's list of libraries, which are listed beside it.",
    rows: [
      atMost(gzipped("wasm", readFileSync(join(dist, "viv.wasm"))), WASM_KB),
      { ...atMost(own, OWN_JAVASCRIPT_KB), ceiling: OWN_JAVASCRIPT_CEILING_KB },
      gzipped("of which vivarium-oxc", host),
      gzipped("of which our React runtime", runtime.code),
      gzipped(
        "the React profile's entry and list",
        readFileSync(join(dist, "profiles/react.js")),
        readFileSync(join(assets, list)),
      ),
      ...bundles.filter((bundle) => bundle !== runtime).map(({ id, code }) => gzipped(`always loaded: ${id}`, code)),
      await loaded("on import: one icon", "lucide-react", ["Check"]),
      await loaded("on import: the button primitive", "@/components/ui/button", ["Button"]),
      await loaded("on import: recharts", "recharts", ["LineChart"]),
    ],
  };
}

await runAlone(import.meta.url, size, { holdsCeilings: true });
