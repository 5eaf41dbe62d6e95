// Bytes to text, in the one place that reads input. A byte order mark is not part of the text.
// Node's own TextDecoder will not do: it misreads parts of windows-1252, GBK, Big5 and EUC-KR, and passes bad bytes.
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";

export interface Reading {
  text: string;
  encoding: string;
}

/** The message goes on from the name of what was read, and leaves the advice to the caller. */
export class DecodeError extends Error {
  readonly kind: "binary" | "not-unicode" | "misfit" | "against-mark" | "two-ways";

  constructor(kind: DecodeError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Control characters other than tab, line ends, form feed, end-of-file and escape. */
// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0e-\x19]/g;
/** Two ASCII characters, or a text that is all Latin. A repeat is no sign: 一一 in the other byte order is NN. */
const LATIN_RUN = /([\t-\r -~])(?!\1)[\t-\r -~]|^[\t-\xff]+$/g;
const SAMPLE_BYTES = 8192;

/** The standard name for a label such as `latin1`, or undefined if it cannot be read. */
export function encodingNamed(label: string): string | undefined {
  const name = normalizeEncoding(label);
  return name && name !== "replacement" ? name : undefined;
}

/**
 * Reads bytes as Unicode or in the `named` encoding, whichever they fit. If they fit both, `prefer` decides.
 * `overruled` says why the result is not in the named encoding.
 */
export function decodeText(
  bytes: Uint8Array,
  named?: string,
  prefer?: "unicode" | "named",
): Reading & { overruled?: string; isTwoWays?: boolean } {
  const marked = markedEncoding(bytes);
  if (marked) {
    const reading = read(bytes, marked) ?? refuse(bytes, "against-mark", marked);
    return named && named !== marked ? { ...reading, overruled: `has the byte order mark of ${marked}` } : reading;
  }

  const unicode = read(bytes, "utf-8") ?? readUnmarkedUtf16(bytes);
  const other = named ? read(bytes, named) : undefined;
  if (!unicode) return other ?? refuse(bytes, named ? "misfit" : "not-unicode", named);
  if (!named || other?.text === unicode.text) return unicode;
  if (!other) return { ...unicode, overruled: `is not ${named}` };
  if (prefer) return prefer === "named" ? other : unicode;

  const twoWays = `reads two ways: ${firstDifference(unicode, other)}`;
  // Nearly any bytes fit an encoding of one byte a character, so that they fit it is no sign of anything.
  const isOneByte = other.text.length === bytes.length;
  // Text in GBK or its like often passes for UTF-8's characters of two bytes, but hardly ever for longer ones.
  const isLongUtf8 = !named.startsWith("utf-16") && /[\u0800-\uffff]/.test(unicode.text);
  if (isOneByte || isLongUtf8) return { ...unicode, overruled: twoWays, isTwoWays: true };
  throw new DecodeError("two-ways", twoWays);
}

function markedEncoding(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  return start === "fffe0000" ? "utf-32le" : start === "0000feff" ? "utf-32be" : (getBOMEncoding(bytes) ?? undefined);
}

/** Code has runs of Latin characters, which the wrong byte order turns into others. */
function readUnmarkedUtf16(bytes: Uint8Array): Reading | undefined {
  const [little = 0, big = 0] = ["utf-16le", "utf-16be"].map(
    (encoding) => sample(bytes, encoding).match(LATIN_RUN)?.length,
  );
  return little === big ? undefined : read(bytes, little > big ? "utf-16le" : "utf-16be");
}

function read(bytes: Uint8Array, encoding: string): Reading | undefined {
  const text = decode(bytes, encoding);
  return text === undefined || isBinary(text, bytes) ? undefined : { text, encoding };
}

/** Undefined if the bytes do not fit. With `stream`, they may end inside a character. */
function decode(bytes: Uint8Array, encoding: string, stream = false): string | undefined {
  try {
    if (!encoding.startsWith("utf-32")) return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream });
    return decodeUtf32(stream ? bytes.subarray(0, bytes.length & ~3) : bytes, encoding === "utf-32le");
  } catch {
    return undefined;
  }
}

/** The Encoding standard leaves UTF-32 out, but PowerShell and some editors write it. */
function decodeUtf32(bytes: Uint8Array, isLittleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = "";
  for (let offset = 4; offset < bytes.length; offset += 4) {
    const point = view.getUint32(offset, isLittleEndian);
    if (point >= 0xd800 && point <= 0xdfff) throw new RangeError("A surrogate is no character.");
    text += String.fromCodePoint(point);
  }
  return text;
}

/** The start of the text, with U+FFFD for what does not fit. */
function sample(bytes: Uint8Array, encoding: string): string {
  return encoding.startsWith("utf-32") ? "" : new TextDecoder(encoding).decode(bytes.subarray(0, SAMPLE_BYTES));
}

/** A source may hold the odd control character in a string. Binary data is full of them. */
function isBinary(text: string, bytes: Uint8Array): boolean {
  return (text.slice(0, SAMPLE_BYTES).match(CONTROL)?.length ?? 0) > Math.min(bytes.length, SAMPLE_BYTES) / 32;
}

function refuse(bytes: Uint8Array, kind: DecodeError["kind"], encoding?: string): never {
  const tried = encoding ?? "utf-8";
  if (isBinary(decode(bytes, tried) ?? sample(bytes, tried), bytes)) {
    throw new DecodeError("binary", "is a binary file, not source text");
  }
  // The decoder does not say where it stopped, so this looks for the longest start that fits.
  let [fitting, low, high] = ["", 0, bytes.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const text = decode(bytes.subarray(0, middle), tried, true);
    if (text === undefined) high = middle - 1;
    else [fitting, low] = [text, middle];
  }
  throw new DecodeError(kind, `is not ${encoding ?? "UTF-8 or UTF-16"} (see line ${lastLine(fitting)})`);
}

function firstDifference(first: Reading, second: Reading): string {
  let at = 0;
  while (first.text[at] === second.text[at]) at++;
  const show = ({ text, encoding }: Reading) => `${JSON.stringify(/^.{0,8}/u.exec(text.slice(at))![0])} in ${encoding}`;
  return `line ${lastLine(first.text.slice(0, at))} has ${show(first)} and ${show(second)}`;
}

function lastLine(text: string): number {
  let line = 1;
  for (const _ of text.matchAll(/\r\n?|\n/g)) line++;
  return line;
}
