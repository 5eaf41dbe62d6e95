// Compresses an answer as `Accept-Encoding` asks. zlib works on threads of its own.
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import Negotiator from "negotiator";
import type { Reply } from "./replies.js";

const CODINGS = ["br", "gzip", "identity"] as const;
const COMPRESSORS = {
  // At this quality Brotli costs what gzip does. Its default takes eighty times as long, to save a further seventh.
  br: (body: Uint8Array) => promisify(brotliCompress)(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: (body: Uint8Array) => promisify(gzip)(body),
};
/** A smaller body fits one packet as it is. */
const MIN_BYTES = 1024;

/** The body to send, its coding if it has one, and the reply with that form among its `compressed`. */
export async function compressFor(
  request: IncomingMessage,
  reply: Reply,
): Promise<{ body: Uint8Array; coding?: string; reply: Reply }> {
  const accepted = new Negotiator(request).encodings(CODINGS, { preferred: CODINGS });
  const { length } = reply.body;
  const isSmall = length === 0 || (length < MIN_BYTES && accepted.includes("identity"));
  const [coding = "identity"] = accepted;
  if (isSmall || coding === "identity") return { body: reply.body, reply };

  const known = reply.compressed?.[coding];
  if (known) return { body: known, coding, reply };
  // A copy, since zlib's result can be a slice of a larger buffer, which the cache would hold without counting.
  const body = new Uint8Array(await COMPRESSORS[coding](reply.body));
  return { body, coding, reply: { ...reply, compressed: { ...reply.compressed, [coding]: body } } };
}
