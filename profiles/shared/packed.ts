// Reads the folders that `viv pack` has written.
import type { Bundle } from "../../bridge/protocol/guest.js";
import { readServed, textOfAsset } from "./assets.js";
import type { CatalogExport, CatalogModule } from "./catalog.js";

/** It changes when a field is removed or changes its meaning. */
export const PACKED_VERSION = 1;
export const PACKED_INDEX = "packed.json";

export interface PackedIndex {
  formatVersion: number;
  /** By specifier. */
  libraries: Record<string, PackedLibrary>;
  /** The modules that a library loads late, and a package's classic script, by their ids. */
  parts: Record<string, Needs>;
}

export interface Needs {
  /** The folder's own, in any order. */
  files: string[];
  /** The specifiers of the profile's libraries. */
  uses: string[];
}

export interface PackedLibrary extends Needs {
  /** Whether the host asked for it by name. Others are subpaths and peers, which a prompt only mentions. */
  isNamed: boolean;
  exports: CatalogExport[];
  /** Whether it may export more, as CommonJS may. */
  hasMore: boolean;
  version?: string | undefined;
  description?: string | undefined;
}

type Import = { specifier: string; names: string[] };
type Load = (imports: Import[]) => Promise<Bundle[]>;

/** The id of the part that a page's `<script src>` of a package leads to. */
export const scriptOf = (specifier: string) => `${specifier}#script`;

export class Packed {
  /** Where two folders have a specifier, the later one's. */
  readonly libraries = new Map<string, PackedLibrary>();
  readonly #homes = new Map<string, Needs & { folder: string }>();
  readonly #texts = new Map<string, Promise<string>>();

  static async read(places: readonly (string | URL)[]): Promise<Packed> {
    const packed = new Packed();
    const folders = places.map((place) => String(place).replace(/[/\\]?$/, "/"));
    for (const [at, { libraries, parts }] of (await Promise.all(folders.map(readIndex))).entries()) {
      for (const [id, needs] of Object.entries({ ...parts, ...libraries }))
        packed.#homes.set(id, { ...needs, folder: folders[at]! });
      for (const [specifier, library] of Object.entries(libraries)) packed.libraries.set(specifier, library);
    }
    return packed;
  }

  has(id: string): boolean {
    return this.#homes.has(id);
  }

  /** The profile's libraries that any of these use. */
  get uses(): string[] {
    return Array.from(this.#homes.values(), ({ uses }) => uses).flat();
  }

  /** A profile's `load` with these added. A frame keeps the first module of a name, so they come before the profile's. */
  before(own: Load, ownNames: string[]): Load {
    const replaced = ownNames.filter((id) => this.libraries.has(id));
    const load: Load = async (imports) => {
      const wanted = new Map<string, Import>(imports.map((each) => [each.specifier, each]));
      const add = (specifier: string) => wanted.set(specifier, { specifier, names: ["*"] });
      for (const { specifier } of wanted.values()) this.#homes.get(specifier)?.uses.forEach(add);
      const builtIn = await own([...wanted.values()].filter(({ specifier }) => !this.has(specifier)));
      // One of the profile's may bring its own copy of a package that has been replaced.
      const isBrought = (id: string) =>
        builtIn.some(({ code }) => code.includes(`__vivarium.provide(${JSON.stringify(id)},`));
      const brought = replaced.filter((id) => !wanted.has(id) && isBrought(id));
      if (brought.length) return load([...wanted.values(), ...brought.map((specifier) => ({ specifier, names: [] }))]);
      const homes = [...wanted.keys()].flatMap((id) => this.#homes.get(id) ?? []);
      const files = new Map(
        homes.flatMap(({ files: names, folder }) => names.map((name) => [name, folder + name] as const)),
      );
      const packed = Array.from(files, async ([name, url]) => ({ id: `packed:${name}`, code: await this.#read(url) }));
      return [...(await Promise.all(packed)), ...builtIn];
    };
    return load;
  }

  /** As the transform is told of them. */
  describe(): Record<string, { exports: string[]; more: boolean }> {
    const entry = ([specifier, { exports, hasMore }]: [string, PackedLibrary]) => [
      specifier,
      { exports: exports.map(({ name }) => name), more: hasMore },
    ];
    return Object.fromEntries(Array.from(this.libraries, entry));
  }

  list(): CatalogModule[] {
    return Array.from(this.libraries, ([specifier, { isNamed, version, description, exports }]) => ({
      specifier,
      kind: isNamed ? "host" : "library",
      ...(version && { version }),
      ...(description && { description }),
      aliases: [],
      exports: structuredClone(exports),
    }));
  }

  #read(url: string): Promise<string> {
    if (!this.#texts.has(url)) {
      const failed = (cause: Error): never => {
        this.#texts.delete(url);
        throw new Error(`The packed library ${url} could not be loaded: ${cause.message}.`, { cause });
      };
      this.#texts.set(url, readServed(url).then(textOfAsset).catch(failed));
    }
    return this.#texts.get(url)!;
  }
}

async function readIndex(folder: string): Promise<PackedIndex> {
  const url = folder + PACKED_INDEX;
  let index: PackedIndex | null;
  try {
    // Its name has no hash, and the files that an old one names are gone.
    index = (await (await readServed(url, { cache: "no-cache" })).json()) as PackedIndex | null;
  } catch (cause) {
    const why = cause instanceof SyntaxError ? "it is not JSON" : (cause as Error).message;
    throw new Error(`${url} could not be read: ${why}. \`packages\` must lead to a folder that \`viv pack\` wrote.`, {
      cause,
    });
  }
  if (index?.formatVersion === PACKED_VERSION) return index;
  const advice = "Pack it again with this release, or upgrade vivarium-oxc.";
  throw new Error(
    `${url} is in format version ${index?.formatVersion}, and this release reads ${PACKED_VERSION}. ${advice}`,
  );
}
