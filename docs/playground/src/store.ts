// What the playground keeps over a reload, in `localStorage`.
import type { Anchor } from "vivarium-oxc";
import { z } from "zod4";

const KEY = "vivarium-playground";
const VERSION = 1;

const files = z.record(z.string(), z.string());

/** A member that is damaged falls back alone, so that the rest is not lost with it. */
const schema = z.object({
  view: z.enum(["screen", "script"]).catch("screen"),
  example: z.string().catch(""),
  script: z.string().catch(""),
  mode: z.enum(["system", "light", "dark"]).catch("system"),
  force: z.enum(["", "light", "dark"]).catch(""),
  accent: z.string().catch(""),
  /** By example: the files that differ from it, as they were typed and as they last rendered. */
  sources: z.record(z.string(), z.object({ typed: files, good: files }).optional().catch(undefined)).catch(() => ({})),
  /** By example: its comments. The sandbox checks an anchor when it is given one. */
  pins: z
    .record(z.string(), z.array(z.object({ anchor: z.custom<Anchor>(), text: z.string() })).catch([]))
    .optional()
    .catch(undefined),
  scripts: z.record(z.string(), z.string().optional().catch(undefined)).catch(() => ({})),
});

export type Kept = z.infer<typeof schema>;

export class Store {
  /** It stays right for this page, even when nothing can be stored. */
  readonly kept: Kept;
  /** Changes that storage has refused so far. They are tried again with the next one. */
  #unsaved = new Map<string, (kept: Kept) => void>();

  /** `onTrouble` hears why changes are not being kept, and an empty text once they are again. */
  constructor(private readonly onTrouble: (message: string) => void) {
    this.kept = schema.parse({});
    this.#attempt(() => Object.assign(this.kept, read()));
  }

  set<Name extends Exclude<keyof Kept, "sources" | "scripts" | "pins">>(name: Name, value: Kept[Name]): void {
    this.#change(name, (kept) => (kept[name] = value));
  }

  setSource(example: string, source: Kept["sources"][string]): void {
    this.#change(`sources/${example}`, (kept) => (kept.sources[example] = source));
  }

  setPins(example: string, pins: NonNullable<Kept["pins"]>[string]): void {
    this.#change(`pins/${example}`, (kept) => (kept.pins = { ...kept.pins, [example]: pins }));
  }

  setScript(name: string, text: string | undefined): void {
    this.#change(`scripts/${name}`, (kept) => (kept.scripts[name] = text));
  }

  /** A change is made to what is stored now, so that it leaves another tab's work alone. */
  #change(what: string, change: (kept: Kept) => void): void {
    const before = JSON.stringify(this.kept);
    change(this.kept);
    if (JSON.stringify(this.kept) === before) return;
    this.#unsaved.set(what, change);
    this.#attempt(() => {
      const stored = read();
      for (const each of this.#unsaved.values()) each(stored);
      localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...stored }));
      this.#unsaved.clear();
    });
  }

  #attempt(work: () => void): void {
    try {
      work();
      this.onTrouble("");
    } catch (error) {
      const cause = error instanceof NewerError ? error.message : "the browser's storage is full or turned off";
      this.onTrouble(`Changes will not outlast a reload: ${cause}.`);
    }
  }
}

class NewerError extends Error {}

function read(): Kept {
  const text = localStorage.getItem(KEY);
  let data: { version?: unknown } | null = null;
  try {
    data = JSON.parse(text ?? "null") as typeof data;
  } catch {
    // Damaged text counts as none.
  }
  const version = Object(data).version as unknown;
  if (typeof version === "number" && version > VERSION)
    throw new NewerError("a newer playground's work is stored here");
  return schema.parse(version === VERSION ? data : {});
}
