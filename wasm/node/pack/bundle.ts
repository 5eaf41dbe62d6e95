// Builds the entries together, by the code that builds the profiles' own libraries, and says which cannot run in a frame.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import type { BuildFailure, Plugin } from "esbuild";
import { compile, type Group, type Module } from "../../../profiles/build/compile.mjs";
import { packageName } from "../../../profiles/build/packages.mjs";
import type { CatalogModule } from "../../../profiles/shared/catalog.js";
import { BAD_SOURCE, Failure } from "../failure.js";
import { isFile } from "../inputs.js";
import { printWarning } from "../terminal.js";
import type { Entry } from "./entries.js";
import { MEDIA, styles } from "./styles.js";

export interface Bundled {
  entries: Entry[];
  group: Group;
  modules: Module[];
  /** The folders of the packages that were read. */
  packages: string[];
}

type Bundler = typeof import("esbuild");

const ALWAYS = [
  "react",
  "react/jsx-runtime",
  "react-dom",
  "react-dom/client",
  "react-dom/server",
  "vivarium",
  "vivarium/kernel",
];
/** These share the frame's address with the source. */
const ROUTERS = /^(react-router|next)(-|\/|$)/;
const MISSING = "missing:";

/** What a frame refuses, and code that it does not matter for: a search for the global object, or a probe. */
const TROUBLES: [found: RegExp, why: string][] = [
  [
    /(?<![\w$.])(?:eval|(?:new )?Function)\((?!["'`](?:return this|try ?\{|["'`])|\))/,
    "uses eval or new Function, which a sandbox blocks; whatever needs that will fail",
  ],
  [
    /__SECRET_INTERNALS_DO_NOT_USE_OR_YOU_WILL_BE_FIRED\.ReactCurrent/,
    "reads the internals of React 18, and the profile has 19; pack a newer version of it",
  ],
];

export async function bundle(given: Entry[], builtIn: CatalogModule[], esbuild: Bundler): Promise<Bundled> {
  const refuse = ({ specifier, need }: Entry, why: string) => {
    if (need === "named") throw new Failure(`${specifier} cannot be packed: ${why}`, BAD_SOURCE);
    if (need === "wanted") printWarning(`${specifier} was left out: ${why}`);
    return false;
  };
  let entries = given;
  // A message names a file, and not the entry that led to it. So then each is tried alone.
  let built = await build(entries, builtIn, esbuild).catch(async () => {
    const tries = given.map((entry) =>
      build([entry], builtIn, esbuild, given).then(
        () => true,
        (error: BuildFailure) => refuse(entry, explain(error)),
      ),
    );
    const isFit = await Promise.all(tries);
    return build((entries = given.filter((_, at) => isFit[at])), builtIn, esbuild);
  });

  const sound = entries.filter((entry) => {
    const [specifier, importer] = missingFor(entry.specifier, built.modules)?.slice(MISSING.length).split(" in ") ?? [];
    if (!specifier) return true;
    return refuse(
      entry,
      isBuiltin(specifier)
        ? `it needs Node, since ${importer} imports ${specifier}`
        : `${importer} imports ${specifier}, which is not installed`,
    );
  });
  if (sound.length < entries.length) built = await build(sound, builtIn, esbuild);
  warnOfTroubles(built.modules);
  return built;
}

async function build(entries: Entry[], builtIn: CatalogModule[], esbuild: Bundler, all = entries): Promise<Bundled> {
  const packed = new Set(all.map(({ specifier }) => specifier));
  const peers = all.flatMap(({ home }) => Object.keys(home?.manifest.peerDependencies ?? {}));
  const known = new Map(
    builtIn.flatMap(({ specifier, aliases }) => [specifier, ...aliases].map((name) => [name, specifier])),
  );
  const isShared = (name: string) =>
    known.get(name) === name && !packed.has(packageName(name)) && (peers.includes(name) || ROUTERS.test(name));
  const group: Group = {
    // Two folders may be loaded side by side, and their chunks must not share an id.
    name: `p${createHash("sha256")
      .update([...packed].join())
      .digest("hex")
      .slice(0, 4)}`,
    entries: Object.fromEntries(entries.map(({ specifier }, at) => [specifier, `entry:${at}`])),
    main: entries
      .filter(({ need, specifier }) => need !== "optional" || specifier === packageName(specifier))
      .map(({ specifier }) => specifier),
    uses: [...ALWAYS, ...[...known.keys()].filter(isShared)],
    split: true,
    apart: true,
    lazy: true,
  };
  if (!entries.length) return { entries, group, modules: [], packages: [] };

  const define = {
    "process.env.NODE_ENV": '"production"',
    global: "globalThis",
    "import.meta.url": '"https://app.invalid/"',
    "import.meta.env": '{"MODE":"production"}',
  };
  const root = process.cwd();
  // What cannot be found shows only as an error. It is then left to `require`, to see which entries really need it.
  for (const missing = new Set<string>(); ;) {
    const plugins = [resolver(entries, missing, known), styles];
    try {
      const options = {
        define,
        plugins,
        loader: { ...MEDIA, ".js": "jsx" as const },
        preserveSymlinks: false,
        splitting: true,
      };
      const { modules, packages } = await compile(group, { build: esbuild.build, root, options });
      return { entries, group, modules, packages: packages.map((folder) => `${root}/${folder}`) };
    } catch (error) {
      const before = missing.size;
      for (const { text, location } of (error as BuildFailure).errors ?? []) {
        const [, specifier] = /^Could not resolve "(.+)"$/.exec(text) ?? [];
        if (specifier && location && !location.file.endsWith(".css")) missing.add(specifier);
      }
      if (missing.size === before) throw error;
    }
  }
}

function resolver(entries: Entry[], missing: Set<string>, known: Map<string, string>): Plugin {
  return {
    name: "entries",
    setup({ onResolve, resolve }) {
      onResolve({ filter: /^entry:/ }, async ({ path }) => {
        const entry = entries[Number(path.slice("entry:".length))]!;
        const found = await resolve(entry.path, { kind: "import-statement", resolveDir: entry.from });
        return found.path ? { path: found.path } : { errors: [{ text: `${entry.path} is no module of its package` }] };
      });
      if (!missing.size) return;
      onResolve({ filter: /./ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
        // Another importer may have it, or may switch it off in its `browser` field.
        if (
          pluginData ||
          !missing.has(path) ||
          !(await resolve(path, { kind, importer, resolveDir, pluginData: true })).errors.length
        )
          return undefined;
        return {
          path: known.get(path) ?? `${MISSING}${path} in ${ownerOf(importer)}`,
          external: true,
          sideEffects: false,
        };
      });
    },
  };
}

function missingFor(id: string, modules: Module[]): string | undefined {
  const reached = new Set([id]);
  for (const next of reached) {
    if (next.startsWith(MISSING)) return next;
    for (const required of modules.find((module) => module.id === next)?.requires ?? []) reached.add(required);
  }
  return undefined;
}

function warnOfTroubles(modules: Module[]): void {
  const warnings = new Set<string>();
  for (const [pattern, why] of TROUBLES) {
    const inputs = modules.flatMap(({ code, inputs: own = [] }) => (pattern.test(code) ? own : []));
    for (const file of inputs)
      if (isFile(file) && pattern.test(readFileSync(file, "utf8"))) warnings.add(`${ownerOf(file)} ${why}`);
  }
  warnings.forEach(printWarning);
}

/** The package that a file is in, or else the file. */
function ownerOf(path: string): string {
  const steps = path.replaceAll("\\", "/").split("node_modules/");
  return steps.length > 1 ? packageName(steps.at(-1)!) : path.replace(`${process.cwd()}/`, "");
}

function explain({ errors, message }: BuildFailure): string {
  const [{ text, location } = { text: message, location: null }] = errors ?? [];
  const why = text.includes('".node"') ? "it needs Node, since it loads a native addon" : text;
  return location ? `${why} (${location.file}:${location.line})` : why;
}
