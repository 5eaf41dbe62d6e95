/**
 * A short digest of a cloned value, by which a replayed call finds its record. It need not resist forgery: a call
 * that matches gets the recorded result or runs with the recorded input, never with its own.
 * A File's date and an Error's stack differ from pass to pass, so they are left out.
 */
export async function fingerprint(value: unknown): Promise<string> {
  const seen = new Map<unknown, number>();
  const queue = [value];
  let low = 1;
  let high = 2;
  const mix = (unit: number) => {
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ unit, 0x2c1b3c6d);
  };

  for (let item of queue) {
    let text = `${typeof item} ${seen.get(item)}`;
    if (typeof item !== "object" || !item) {
      text += String(item);
    } else if (!seen.has(item)) {
      seen.set(item, seen.size);
      text += Object.prototype.toString.call(item);
      if (item instanceof Blob) {
        queue.push(item.type, (item as File).name);
        item = await item.arrayBuffer();
      }
      if (ArrayBuffer.isView(item)) queue.push(item.buffer, item.byteOffset, item.byteLength);
      else if (item instanceof ArrayBuffer) new Uint8Array(item).forEach(mix);
      else if (item instanceof Date) text += item.getTime();
      else if (item instanceof RegExp || item instanceof Error) text += String(item);
      else if (item instanceof Map || item instanceof Set) queue.push([...item]);
      else text += Object.entries(item as object).filter(([key, part]) => queue.push(key, part)).length;
    }
    for (let index = 0; index < text.length; index++) mix(text.charCodeAt(index));
    mix(-1);
  }
  return `${low},${high}`;
}
