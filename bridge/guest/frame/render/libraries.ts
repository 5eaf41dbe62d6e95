// A profile's prebuilt libraries: CommonJS modules that all revisions share.
import type { Bundle, LibraryFactory } from "../../../protocol/guest.js";
import { EAGER } from "../../../protocol/messages.js";
import { excuse } from "./guard.js";
import { runScript } from "./scripts.js";

export type Namespace = Record<string, unknown>;

const factories = new Map<string, LibraryFactory>();
const instances = new Map<string, { exports: unknown }>();

/** Everything that was sent so far has run once this resolves. */
let loaded: Promise<unknown> = Promise.resolve();

let awaited = 0;
export const isLoadingLibraries = () => awaited > 0;

/** Runs bundles that the host has yet to send. */
export async function loadSent(bundles: Promise<Bundle[]>): Promise<void> {
  awaited++;
  await bundles.then((sent) => loadBundles(sent)).finally(() => awaited--);
}

export function provide(id: string, factory: LibraryFactory): void {
  if (!factories.has(id)) factories.set(id, factory);
}

export const hasLibrary = (id: string) => factories.has(id);

export function require(id: string): unknown {
  let module = instances.get(id);
  if (!module) {
    const factory = factories.get(id);
    if (!factory) throw new Error(`Cannot find the module "${id}".`);
    instances.set(id, (module = { exports: {} }));
    try {
      factory(require, module, module.exports as object);
    } catch (error) {
      instances.delete(id);
      throw error;
    }
    excuse();
  }
  return module.exports;
}

/** Runs the bundles, and then requires `start`. Resolves once every earlier bundle has run too. */
export function loadBundles(bundles: Bundle[], start: string[] = []): Promise<unknown> {
  // A hint counts only at the head of a script, and two scripts compile side by side.
  const scripts: string[][] = [];
  for (const { code } of bundles) {
    if (!scripts.length || code.startsWith(EAGER)) scripts.push([]);
    scripts.at(-1)!.push(code, "\n;");
  }
  const done = Promise.all([loaded, ...scripts.map((parts) => runScript(parts))]).then(() =>
    start.forEach((id) => require(id)),
  );
  loaded = done.catch(() => {});
  return done;
}

/** CommonJS exports as a module sees them. It reads through, since a library of icons makes its names on demand. */
export function namespaceOf(exports: unknown): Namespace {
  const source = Object(exports) as Namespace;
  const read = (name: string) => {
    if (name === "default") return source.__esModule ? source.default : exports;
    return name === "then" && !Object.hasOwn(source, name) ? undefined : source[name];
  };
  // Every use of an imported name comes through here, so each is read from the library once.
  return new Proxy(Object.create(null) as Namespace, {
    get: (known, name: string) => (known[name] ??= read(name)),
    has: (_, name) => name in source,
    ownKeys: () => Object.keys(source),
    getOwnPropertyDescriptor: (_, name: string) =>
      Object.hasOwn(source, name)
        ? { value: read(name), enumerable: true, configurable: true, writable: true }
        : undefined,
  });
}
