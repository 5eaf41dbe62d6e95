// An edit runs code again, so what it makes is never the same object as before. It may still be the same data.

type Data = Record<string, unknown>;

/** Whether two values hold the same data. `areTwins` decides for those that are no plain data, such as functions. */
export function areAlike(a: unknown, b: unknown, areTwins?: (a: object, b: object) => boolean): boolean {
  const compared = new Map<unknown, unknown>();
  // A list in place of recursion, since data may be deeper than the stack.
  const pairs = [[a, b]];
  for (const [one, other] of pairs) {
    if (Object.is(one, other) || (compared.has(one) && compared.get(one) === other)) continue;
    if (Object(one) !== one || Object(other) !== other) return false;
    if (Object.getPrototypeOf(one) !== Object.getPrototypeOf(other)) return false;
    const [left, right] = [contentOf(one as object), contentOf(other as object)];
    if (!left || !right) {
      if (areTwins?.(one as object, other as object)) continue;
      return false;
    }
    // An object that stands for two others could lead round a cycle without end.
    if (compared.has(one) && pairs.length > MAX_SHARED) return false;
    compared.set(one, other);
    const names = Object.keys(left);
    if (names.length !== Object.keys(right).length || !names.every((name) => Object.hasOwn(right, name))) return false;
    for (const name of names) pairs.push([left[name], right[name]]);
  }
  return true;
}

const MAX_SHARED = 100_000;

/** Whether it is a primitive, a date, or a list of those. */
export function isSimple(value: unknown): boolean {
  return [value].flat().every((each) => Object(each) !== each || each instanceof Date);
}

function contentOf(value: object): Data | undefined {
  if (value instanceof Date) return { time: value.getTime() };
  if (value instanceof Map || value instanceof Set) return { entries: Array.from(value) };
  const prototype: unknown = Object.getPrototypeOf(value);
  return Array.isArray(value) || !prototype || prototype === Object.prototype ? (value as Data) : undefined;
}
