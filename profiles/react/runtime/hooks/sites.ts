// The hook calls that a source has written, as the transform lists them, and which of two revisions' are the same.

/** A parameter by its position, or a hook call by its number, and the member of it that is read, if only one is. */
export type Read = [at: number, member?: string];

/** An argument of a hook, or a prop of a component. */
export interface Input {
  /** It covers the code, and whatever of the source that names. A stream's prefix has none. */
  hash: string | undefined;
  /** What it takes from the parameters of the function around it. Position -1 is all of them. */
  parameters: Read[];
  /** What it takes from the results of that function's hooks. */
  results: Read[];
}

export interface HookSite {
  /** Its number in its file. */
  number: number;
  callee: string;
  /** The names that its result is bound to, and how often those are used. */
  names: string[];
  uses: number;
  inputs: Input[];
  owner: Owner;
}

/** A function that calls hooks. */
export interface Owner {
  /** As `file#Name`. */
  declaration: string;
  sites: HookSite[];
}

export type WrittenInput = [hash: number, parameters?: Read[], results?: Read[]];
export type WrittenSite = [number: number, callee: string, names: string[], uses: number, inputs: WrittenInput[]];
export type WrittenOwner = [name: string, sites: WrittenSite[]];

export function readInput([hash, parameters = [], results = []]: WrittenInput, hashes: Hashes): Input {
  return { hash: hashes[hash], parameters, results };
}

type Hashes = readonly string[];

/** A file's sites, by their numbers. */
export function readSites(filename: string, owners: WrittenOwner[], hashes: Hashes): HookSite[] {
  const all: HookSite[] = [];
  for (const [name, sites] of owners) {
    const owner: Owner = { declaration: `${filename}#${name}`, sites: [] };
    for (const [number, callee, names, uses, inputs] of sites) {
      all[number] = { number, callee, names, uses, inputs: inputs.map((each) => readInput(each, hashes)), owner };
      owner.sites.push(all[number]);
    }
  }
  return all;
}

const codeOf = ({ inputs }: HookSite) => inputs.map(({ hash }) => hash).join();
const HOLDS_A_VALUE = new Set(["useState", "useReducer", "useRef"]);

/** What two calls of one hook may have in common, the surest sign first. */
const SIGNS: ((site: HookSite) => string[])[] = [
  (site) => [`${site.names.join()} ${codeOf(site)}`],
  (site) => site.names,
  // It has been renamed. One that has taken another's place is used in other ways.
  (site) => [`${site.uses} ${codeOf(site)}`],
  (site) => (HOLDS_A_VALUE.has(site.callee) ? [] : [""]),
];

/** For each of `sites`, the one of `earlier` that it goes on from. */
export function pairSites(earlier: HookSite[], sites: HookSite[]): Map<HookSite, HookSite> {
  const pairs = new Map<HookSite, HookSite>();
  const free = new Set(earlier);
  for (const site of sites) if (free.delete(site)) pairs.set(site, site);
  for (const signsOf of SIGNS) {
    if (!free.size) break;
    const keysOf = (site: HookSite) => signsOf(site).map((sign) => `${site.callee} ${sign}`);
    const waiting = new Map<string, HookSite[]>();
    for (const old of free) for (const key of keysOf(old)) waiting.set(key, [...(waiting.get(key) ?? []), old]);
    for (const site of sites.filter((each) => !pairs.has(each))) {
      const candidates = keysOf(site).flatMap((key) => waiting.get(key) ?? []);
      const old = candidates.find((each) => free.delete(each));
      if (old) pairs.set(site, old);
    }
  }
  return pairs;
}

/** Whether a call that an edit has put into a hook of the source's, or taken out of one, is this earlier one. */
export function isMoved(old: HookSite, site: HookSite): boolean {
  if (old.callee !== site.callee) return false;
  return site.names.length ? site.names.some((name) => old.names.includes(name)) : codeOf(old) === codeOf(site);
}
