// The files of one revision. Those that have not changed are the very objects of its base, compiled code and all.
import type { NewFile, RenderRequest } from "../../../protocol/render.js";
import type { FileView } from "../../../protocol/renderer.js";
import { earlierKeys, givenKeys } from "../elements/sites.js";
import { Code } from "./code.js";
import { GeneratedScript } from "./scripts.js";

export interface SourceFile extends FileView {
  readonly text: string;
  /** Equal for two files that have the same sites. */
  readonly edition: string;
  readonly mentions: string[];
  readonly code: Code;
  /** The script that has its module, and the module's place in that. */
  readonly script: GeneratedScript;
  readonly place: number;
  /** The reverse of `siteKeys`, once something has asked for it. */
  sites?: Map<number, number>;
}

type Keys = (number | undefined)[];

/** Outside the frame a site is one number, counted across the files. Inside it is a key. */
export class Files {
  readonly list: SourceFile[];
  /** For a site that has got an earlier key back: the key of its match in the base, if that is another. */
  readonly overruled = new Map<number, number>();
  /** The number of each file's first site. */
  readonly #starts: number[];

  /** It starts to load the new files' code, in which the globals `shadowed` are parameters. */
  constructor(request: RenderRequest, base: Files | undefined, shadowed: readonly string[]) {
    const { revision, files } = request;
    const before = new Map(base?.list.map((file) => [file.name, file]));
    const added = files.filter((file): file is NewFile => typeof file !== "string");
    const codes = files.flatMap((each, at) =>
      typeof each === "string" ? [] : new Code(revision, at, each.code, each.parts),
    );
    const script = added.length ? new GeneratedScript(codes, shadowed) : undefined;

    const editions = added.map((file) => editionOf(request.countsAcross ? added : [file], file.name));
    const unchanged = files.flatMap((file) => (typeof file === "string" ? before.get(file)! : []));
    const kept = added.map((file) => keysOfKept(file, before.get(file.name)));
    // The elements of a stream keep the ids that its first drafts gave them.
    const earlier = editions.map((edition) => (request.stream ? undefined : earlierKeys(edition)));
    const keys = this.#assignKeys(added, kept, earlier, unchanged, base);

    let place = -1;
    this.list = files.map((file) => {
      if (typeof file === "string") return before.get(file)!;
      const { name, text, mentions, hashes } = file;
      const [edition, siteKeys, code] = [editions[++place]!, keys[place]!, codes[place]!];
      return { name, text, edition, mentions, hashes, siteKeys, script: script!, place, code };
    });
    let end = 0;
    this.#starts = this.list.map(({ siteKeys }) => (end += siteKeys.length) - siteKeys.length);
  }

  keyOf(site: number): number | undefined {
    const file = this.#starts.findLastIndex((start) => start <= site);
    return this.list[file]?.siteKeys[site - this.#starts[file]!];
  }

  siteOf(key: number | undefined): number | undefined {
    for (const [at, file] of this.list.entries()) {
      const site = (file.sites ??= new Map(file.siteKeys.map((each, index) => [each, index]))).get(key!);
      if (site !== undefined) return this.#starts[at]! + site;
    }
    return undefined;
  }

  /** The number of the file that has this code, or -1. */
  indexOf(code: Code): number {
    return this.list.findIndex((file) => file.code === code);
  }

  /** The number of the file that has a part with this hash, or -1. */
  indexOfPart(hash: string): number {
    return this.list.findIndex(({ code }) => code.part(hash));
  }

  scripts(): GeneratedScript[] {
    return Array.from(new Set(this.list.map(({ script }) => script)));
  }

  /**
   * A site has the key that its kept code gives it, or the one that it had when its text was last shown, or else that
   * of its match. No two have the same.
   */
  #assignKeys(added: NewFile[], kept: Keys[], earlier: (Keys | undefined)[], unchanged: SourceFile[], base?: Files) {
    // Matches and kept keys are never those of other files, and a large project has many.
    const others = earlier.some(Boolean) ? unchanged.flatMap(({ siteKeys }) => siteKeys) : [];
    const taken = new Set([...others, ...kept.flat()]);
    const take = (key: number | undefined) => (key === undefined || taken.has(key) ? undefined : (taken.add(key), key));
    const recalled = added.map(({ match }, at) =>
      earlier[at]?.length === match.length ? earlier[at].map((key, site) => kept[at]![site] ?? take(key)) : [],
    );
    return added.map(({ match }, at) =>
      match.map((old, site) => {
        if (kept[at]![site]) return kept[at]![site];
        const matched = base ? base.keyOf(old) : givenKeys.inherited[old];
        const key = recalled[at]![site] ?? take(matched) ?? ++givenKeys.last;
        if (matched !== undefined && matched !== key) this.overruled.set(key, matched);
        return key;
      }),
    );
  }
}

/** A statement that has not changed goes on running its old code, which stamps elements with the old file's keys. */
function keysOfKept({ parts }: NewFile, old: SourceFile | undefined): Keys {
  const keys: Keys = [];
  for (const { hash, sites } of parts) {
    const from = sites && old?.code.part(hash)?.sites;
    if (from) old!.siteKeys.slice(...from).forEach((key, at) => (keys[sites[0] + at] = key));
  }
  return keys;
}

/** `numbered` are the files whose sites this one numbers. */
function editionOf(numbered: NewFile[], name: string): string {
  return [name, ...numbered.map(({ text }) => text)].join("\0");
}
