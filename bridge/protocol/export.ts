// What an exported file holds besides its player.
import type { Bundle } from "./guest.js";
import type { RenderRequest, Setup } from "./messages.js";

export interface Recording {
  runtime: string;
  inlineSources: { images?: boolean; media?: boolean } | undefined;
  setup: Setup;
  bundles: Bundle[];
  /** The ids of the bundles that go first, and of the modules that those start. */
  boot: { ids: string[]; start: string[] };
  /** Its `bundles` are those with these ids. */
  render: RenderRequest & { ids: string[] };
  /** The ids of the bundles of each library that the screen may ask for as it runs. */
  libraries: [specifier: string, ids: string[]][];
  /** The library for each `as` and address that a page has asked about. */
  addresses: [key: string, library: string | null][];
  mock: [name: string, answer: unknown][];
}
