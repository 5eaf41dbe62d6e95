// A guess at the libraries of a source, for the time when there is no wasm yet to read it. Nothing depends on its
// being right: a library that it misses loads after the transform, as every later source's do.
import type { Import, Source } from "../../../../wasm/js/index.js";
import type { Profile } from "../../profile.js";

/** How many characters are searched for imports, and for their uses. */
const HEAD = 4000;
const BODY = 200_000;
const NAMED_IMPORT = /^import (?:\w+, )?\{([\w\s,]+)\} from ["'](.+?)["']/gm;

export function guessImports(source: Source, profile: Profile | undefined): Import[] {
  if (typeof source !== "string" || !profile?.libraries) return [];
  const { libraries } = profile.libraries.spec;
  const body = source.slice(0, BODY);
  return Array.from(source.slice(0, HEAD).matchAll(NAMED_IMPORT), ([, list, specifier]) => ({
    specifier: specifier!,
    // The transform drops an import that nothing uses, and then its library is not to be downloaded.
    names: list!.match(/(?<=(?:^|,)\s*)\w+/g)?.filter((name) => body.includes(`<${name}`)) ?? [],
  })).filter(({ specifier, names }) => names.length && Object.hasOwn(libraries, specifier));
}
