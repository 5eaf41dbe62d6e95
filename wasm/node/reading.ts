// How the commands turn a file's bytes into text: their flags, and what they tell the user.
import type { Flags, Values } from "./arguments.js";
import { DecodeError, decodeText, encodingNamed } from "./decode.js";
import { BAD_SOURCE, Failure } from "./failure.js";
import { printWarning } from "./terminal.js";

/** The flags of every command that reads source files. */
export const readingFlags = {
  encoding: { value: "name", help: "The encoding of files that are not Unicode, such as windows-1252" },
  prefer: { value: "name", help: "For a file that fits both UTF-8 and --encoding, which of the two it is in" },
} as const satisfies Flags;

/** `name` is what messages call the bytes. */
export type Decoder = (bytes: Uint8Array, name: string) => string;

export function createDecoder(flags: Values<typeof readingFlags>): Decoder {
  const named = flags.encoding && expectEncoding(flags.encoding);
  const preferred = flags.prefer && expectEncoding(flags.prefer);
  if (preferred && !named) throw new Failure("--prefer chooses between UTF-8 and --encoding, so it needs --encoding");
  if (preferred && preferred !== named && preferred !== "utf-8") {
    throw new Failure(`--prefer must be utf-8 or ${named}, not "${flags.prefer}"`);
  }
  const prefer = preferred ? (preferred === named ? "named" : "unicode") : undefined;
  const advice = {
    binary: named ? "" : "; if it is UTF-16, pass --encoding utf-16le or utf-16be",
    "not-unicode": "; save it as UTF-8, or pass --encoding, such as windows-1252",
    misfit: "; save it as UTF-8, or pass the --encoding that it is in",
    "against-mark": ", though its byte order mark says so; it may be damaged or cut short",
    "two-ways": `; choose with --prefer ${named} or --prefer utf-8`,
  };
  // A batch reads a shared import once for each of its importers.
  const warned = new Set<string>();

  return (bytes, name) => {
    try {
      const { text, encoding, overruled, isTwoWays } = decodeText(bytes, named, prefer);
      if (overruled && prefer !== "unicode" && !warned.has(name)) {
        warned.add(name);
        printWarning(`${name} ${overruled}; it was read as ${encoding}${isTwoWays ? advice["two-ways"] : ""}`);
      }
      return text;
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      throw new Failure(`${name} ${error.message}${advice[error.kind]}`, BAD_SOURCE);
    }
  };
}

function expectEncoding(label: string): string {
  const name = encodingNamed(label);
  if (!name) throw new Failure(`unknown encoding "${label}"; try windows-1252, shift_jis, gbk, big5 or euc-kr`);
  return name;
}
