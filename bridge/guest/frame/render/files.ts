// The files of one revision. Those that have not changed are the very objects of its base, compiled code and all.
import type { NewFile, RenderRequest } from "../../../protocol/render.js";
import type { FileView } from "../../../protocol/renderer.js";
import { type Code, GeneratedScript } from "./scripts.js";

export interface SourceFile extends FileView {
  readonly text: string;
  readonly mentions: string[];
  readonly code: Code;
  /** The script that has its module, and the module's place in that. */
  readonly script: GeneratedScript;
  readonly place: number;
  /** The reverse of `siteKeys`, once something has asked for it. */
  sites?: Map<number, number>;
}

let lastSiteKey = 0;

/** Outside the frame a site is one number, counted across the files. Inside it is a key. */
export class Files {
  readonly list: SourceFile[];
  /** The number of each file's first site. */
  readonly #starts: number[];

  /** It starts to load the new files' code, in which the globals `shadowed` are parameters. */
  constructor({ revision, files }: RenderRequest, base: Files | undefined, shadowed: readonly string[]) {
    const kept = new Map(base?.list.map((file) => [file.name, file]));
    const added = files.filter((file): file is NewFile => typeof file !== "string");
    const codes = files.flatMap((each, file) => (typeof each === "string" ? [] : { revision, file }));
    const modules = added.map(({ code }) => code);
    const script = added.length ? new GeneratedScript(modules, codes, shadowed) : undefined;

    let place = -1;
    this.list = files.map((file) => {
      if (typeof file === "string") return kept.get(file)!;
      const { name, text, mentions, match } = file;
      const siteKeys = match.map((old) => base?.keyOf(old) ?? ++lastSiteKey);
      return { name, text, mentions, siteKeys, script: script!, place: ++place, code: codes[place]! };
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

  scripts(): GeneratedScript[] {
    return Array.from(new Set(this.list.map(({ script }) => script)));
  }
}
