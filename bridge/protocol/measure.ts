/** What a number, a reference or an empty container counts as. */
const WORD = 8;

/**
 * The size in bytes of a structured-clone value, with text counted as UTF-8. It stops as soon as the total is past
 * `limit`, so its work is bounded by the limit and a result above the limit only means "too large".
 *
 * A value counts as what its receiver will have to handle: a view as its whole buffer, a sparse array by its
 * length, and an object as often as it is reachable, so that a small message cannot unfold into a huge one when
 * a handler prints it. A reference that closes a cycle counts as a word.
 */
export function measure(value: unknown, limit: number): number {
  const sizes = new Map<object, number>();
  // An explicit stack, because nesting may be deeper than the call stack.
  const open: { owner?: object; before: number; rest: Iterator<unknown> }[] = [{ before: 0, rest: [value].values() }];
  let total = 0;
  for (let top; total <= limit && (top = open.at(-1)); ) {
    const { done, value: item } = top.rest.next();
    if (done) {
      open.pop();
      // Views share their buffer, and it crosses once.
      if (top.owner) sizes.set(top.owner, top.owner instanceof ArrayBuffer ? 0 : total - top.before);
    } else if (typeof item === "string") {
      // oxlint-disable-next-line no-control-regex
      total += item.length > limit || !/[^\0-\x7f]/.test(item) ? item.length || 1 : utf8.encode(item).length;
    } else if (typeof item === "bigint") {
      total += WORD + (item.toString(16).length >> 1);
    } else if (typeof item !== "object" || !item) {
      total += typeof item === "number" ? WORD : 1;
    } else if (sizes.has(item)) {
      total += sizes.get(item) ?? 0;
    } else {
      sizes.set(item, WORD);
      open.push({ owner: item, before: total, rest: partsOf(item) });
      total += WORD + bulkOf(item);
    }
  }
  return total;
}

const utf8 = /* @__PURE__ */ new TextEncoder();

/** The bytes that an object holds other than in its parts. */
function bulkOf(item: object): number {
  if (Array.isArray(item)) return item.length;
  if (item instanceof Blob) return item.size;
  if (item instanceof ArrayBuffer) return item.byteLength;
  // ImageData and ImageBitmap keep their pixels out of sight.
  const { width, height } = item as ImageData;
  return Symbol.toStringTag in item ? width * height * 4 || 0 : 0;
}

function* partsOf(item: object): Iterator<unknown> {
  if (ArrayBuffer.isView(item)) yield item.buffer;
  else if (item instanceof Map) for (const entry of item) yield* entry;
  else if (item instanceof Set) yield* item;
  else if (item instanceof File) yield* [item.name, item.type];
  else if (item instanceof Blob) yield item.type;
  else if (item instanceof Error) yield* [item.message, item.stack, item.cause, (item as AggregateError).errors];
  else if (item instanceof RegExp) yield item.source;
  else if (item instanceof String || item instanceof BigInt) yield item.valueOf();
  else {
    const isArray = Array.isArray(item);
    for (const key of Object.keys(item)) {
      // An array's length has paid for its indexes, but not for any other key.
      if (!isArray || key.length > 10) yield key;
      yield (item as Record<string, unknown>)[key];
    }
  }
}
