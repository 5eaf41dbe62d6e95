// Bytes to text, in the one place that reads input. A byte order mark is not part of the text.
import { isUtf8 } from "node:buffer";
import { BAD_SOURCE, Failure } from "./failure.js";

/** Bytes that no text has: control characters other than tab, line ends, form feed, end-of-file and escape. */
// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0e-\x19]/g;
const SAMPLE_BYTES = 8192;

/** `legacyEncoding` is for bytes that are not Unicode. Guessing one would change strings in silence. */
export function decodeText(bytes: Buffer, name: string, legacyEncoding?: string): string {
  const binary = () => new Failure(`${name} is a binary file, not source text`, BAD_SOURCE);
  const wide = wideEncoding(bytes);
  if (wide) {
    const text = decodeWide(bytes, wide);
    if (text === undefined) throw new Failure(`${name} looks like ${wide}, but is cut short or binary`, BAD_SOURCE);
    if (looksBinary(text)) throw binary();
    return text;
  }
  if (looksBinary(bytes.toString("latin1", 0, SAMPLE_BYTES))) throw binary();
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  if (bytes.includes(0)) throw binary();
  if (legacyEncoding) return decodeLegacy(bytes, legacyEncoding);

  const line =
    bytes
      .toString("latin1")
      .split("\n")
      .findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  throw new Failure(
    `${name} is not UTF-8 or UTF-16 (see line ${line}); save it as UTF-8, or pass --encoding, such as windows-1252`,
    BAD_SOURCE,
  );
}

/** A source may hold the odd control character in a string. Binary data is full of them. */
function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  return (sample.match(CONTROL)?.length ?? 0) > sample.length / 32;
}

type WideEncoding = "UTF-16LE" | "UTF-16BE" | "UTF-32LE" | "UTF-32BE";

function wideEncoding(bytes: Buffer): WideEncoding | undefined {
  const start = bytes.toString("hex", 0, 4);
  if (start === "fffe0000") return "UTF-32LE";
  if (start === "0000feff") return "UTF-32BE";
  if (start.startsWith("fffe")) return "UTF-16LE";
  if (start.startsWith("feff")) return "UTF-16BE";

  // With no mark: code is largely ASCII, so in UTF-16 the zeros gather on one side of each pair.
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let first = 0;
  let second = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[pair * 2] === 0) first++;
    if (bytes[pair * 2 + 1] === 0) second++;
  }
  if (second > pairs / 5 && first < second / 10) return "UTF-16LE";
  if (first > pairs / 5 && second < first / 10) return "UTF-16BE";
  return undefined;
}

function decodeWide(bytes: Buffer, encoding: WideEncoding): string | undefined {
  try {
    if (encoding.startsWith("UTF-16")) return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    let text = "";
    for (let offset = 4; offset < bytes.length; offset += 4) {
      text += String.fromCodePoint(encoding === "UTF-32LE" ? bytes.readUInt32LE(offset) : bytes.readUInt32BE(offset));
    }
    return text;
  } catch {
    return undefined;
  }
}

function decodeLegacy(bytes: Buffer, encoding: string): string {
  const decoder = legacyDecoder(encoding);
  // Unless it streams, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

export function legacyDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new Failure(`unknown encoding "${encoding}"; try windows-1252, shift_jis or gbk`);
  }
}
