// What each packed module exports, and what its types say of that. No package is run to find out.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { init, parse } from "cjs-module-lexer";
import type { Module } from "../../../profiles/build/compile.mjs";
import { describeModules } from "../../../profiles/build/props.mjs";
import type { CatalogExport } from "../../../profiles/shared/catalog.js";
import { printWarning } from "../terminal.js";
import type { Entry } from "./entries.js";
import { findChecker } from "./tools.js";

const MAX_TYPE_CHARS = 300;
const MAX_PROPS = 80;

export async function listExports(entries: Entry[], modules: Module[]): Promise<Map<string, CatalogExport[]>> {
  await init();
  const typed = readTypes(entries.filter(({ need, specifier }) => need === "named" && !specifier.endsWith(".css")));
  return new Map(
    entries.map(({ specifier }) => {
      const { exports = [], commonjs } = modules.find(({ id }) => id === specifier)!;
      const described = new Map(typed[specifier]?.exports.map((each) => [each.name, brief(each)]));
      const names = commonjs ? [...exports, ...namesIn(resolve(commonjs)), ...described.keys()] : exports;
      return [specifier, [...new Set(names)].sort().map((name) => described.get(name) ?? { name })];
    }),
  );
}

function namesIn(file: string, seen = new Set<string>()): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  try {
    const { exports, reexports } = parse(readFileSync(file, "utf8"));
    const passedOn = reexports.flatMap((path) => namesIn(createRequire(file).resolve(path), seen));
    return [...exports.filter((name) => !name.startsWith("__")), ...passedOn];
  } catch {
    // The list of a CommonJS module is never taken as whole.
    return [];
  }
}

function readTypes(entries: Entry[]): Record<string, { exports: CatalogExport[] } | undefined> {
  const ts = entries.length ? findChecker() : undefined;
  if (!ts) {
    if (entries.length)
      printWarning("props are left out of the catalogue, since TypeScript 5 or 6 is not installed here");
    return {};
  }
  const found = ts.findConfigFile(process.cwd(), ts.sys.fileExists);
  const own =
    found &&
    ts.parseJsonConfigFileContent(
      ts.readConfigFile(found, ts.sys.readFile).config,
      ts.sys,
      join(found, ".."),
      undefined,
      found,
    );
  const options = { ...(own ? own.options : {}), moduleResolution: ts.ModuleResolutionKind.Bundler, allowJs: true };
  const files = entries.flatMap(({ specifier, path, from }) => {
    const { resolvedModule } = ts.resolveModuleName(
      path,
      join(from, "index.ts"),
      { ...options, allowImportingTsExtensions: true },
      ts.sys,
    );
    return resolvedModule && !(resolvedModule.isExternalLibraryImport && resolvedModule.extension.endsWith("js"))
      ? [[specifier, resolvedModule.resolvedFileName]]
      : [];
  });
  return describeModules(ts, Object.fromEntries(files), options);
}

/** A large library has types that run to pages. */
function brief({ props, ...rest }: CatalogExport): CatalogExport {
  const kept = props?.toSorted((a, b) => Number(b.required) - Number(a.required)).slice(0, MAX_PROPS);
  const short = props
    ?.filter((prop) => kept!.includes(prop))
    .map((prop) => (prop.type.length > MAX_TYPE_CHARS ? { ...prop, type: "unknown" } : prop));
  return { ...rest, ...(short && { props: short }) };
}
