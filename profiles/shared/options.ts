// The options that every built-in profile takes.
import { expect, expectShape } from "../../bridge/host/expect.js";
import { type BrandOptions, expectBrand } from "./brand.js";

export interface ProfileOptions extends BrandOptions {
  /** The URL of a copy of its folder in `dist/profiles/`. By default the assets are imported from beside this module. */
  assets?: string | URL;
  /** The only modules that a source may use, besides the profile's own. `*` stands for any text: `"@/components/ui/*"`. */
  include?: string[];
  /** Modules that a source may not import, written as in `include`. */
  exclude?: string[];
  /** The host's own modules, by specifier. One replaces a built-in module of the same specifier. */
  modules?: Record<string, ModuleOption>;
  /** The URL of a folder that `viv pack` wrote or, in Node, its path; or a list of them. */
  packages?: string | URL | readonly (string | URL)[];
}

/** A function is called when a source first imports the module. */
export type ModuleSource = string | (() => string | Promise<string>);
export type ModuleOption = ModuleSource | HostModule;

export interface HostModule {
  /** An ES module, which may use TypeScript and JSX and import the rest of the profile. */
  source: ModuleSource;
  description?: string;
  /** What the catalogue and the prompt say of it, by name. */
  exports?: Record<string, HostExport>;
}

export interface HostExport {
  description?: string;
  /** A component's props: each a type, or a type and more. */
  props?: Record<string, string | { type: string; required?: boolean; description?: string }>;
}

/** What the checks need to know of a profile. */
export interface ProfileKind {
  /** As messages name it: `React`. */
  title: string;
  loader: string;
  /** The specifiers that it runs on. */
  required: RegExp;
}

export function expectProfileOptions(options: ProfileOptions, { loader, required }: ProfileKind): void {
  const shape = {
    assets: "",
    include: "list",
    exclude: "list",
    modules: "record",
    packages: "",
    tailwind: "record",
    css: "string",
    fonts: "",
  } as const;
  expectShape(options, `the options of ${loader}`, shape);
  const { assets, modules = {} } = options;
  expectBrand(options);
  expect(
    placesOf(options).every((it) => (it && typeof it === "string") || it instanceof URL),
    `"packages" must be a URL, a path or a list of them.`,
  );
  expect(assets === undefined || typeof assets === "string" || assets instanceof URL, `"assets" must be a URL.`);
  for (const [specifier, module] of Object.entries(modules)) {
    expect(!required.test(specifier), `"${specifier}" is the profile's own, and cannot be replaced.`);
    if (isSource(module)) continue;
    const where = `the module "${specifier}"`;
    expectShape(module, where, { source: "", description: "string", exports: "record" });
    expect(isSource(module.source), `${where} needs a "source".`);
    for (const [name, exported] of Object.entries(module.exports ?? {})) {
      expectShape(exported, `"${name}" in ${where}`, { description: "string", props: "record" });
      for (const [key, prop] of Object.entries(exported.props ?? {})) {
        if (typeof prop === "string") continue;
        expectShape(prop, `the prop "${key}" of "${name}"`, {
          type: "string",
          required: "boolean",
          description: "string",
        });
        expect(typeof prop.type === "string", `The prop "${key}" of "${name}" needs a "type".`);
      }
    }
  }
}

/** The built-in specifiers that the options leave. A pattern may also name what is `packed`, which is always there. */
export function narrow(
  all: string[],
  options: ProfileOptions,
  { title, required }: ProfileKind,
  packed: string[],
): Set<string> {
  const { include, exclude, modules = {} } = options;
  const isRequired = (specifier: string) => required.test(specifier);
  const match = (patterns: string[], option: string) => {
    return patterns.flatMap((text) => {
      // A package brings its subpaths: `lodash` is also `lodash/debounce`.
      const pattern = new RegExp(`^${text.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}(/|$)`);
      const found = [...all, ...packed].filter((specifier) => pattern.test(specifier));
      expect(
        found.length > 0,
        `"${text}" in "${option}" matches no module of the ${title} profile. See profile.catalog().`,
      );
      expect(option === "include" || !found.every(isRequired), `"${text}" cannot be excluded: the profile runs on it.`);
      return found;
    });
  };
  const included = include === undefined ? all : match(include, "include");
  const excluded = [...(exclude === undefined ? [] : match(exclude, "exclude")), ...Object.keys(modules)];
  return new Set(all.filter((name) => isRequired(name) || (included.includes(name) && !excluded.includes(name))));
}

const isSource = (value: unknown): value is ModuleSource => typeof value === "string" || typeof value === "function";

export const placesOf = ({ packages }: ProfileOptions) => (packages === undefined ? [] : [packages].flat());
