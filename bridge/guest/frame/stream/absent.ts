/** Stands for a value that a stream has not written yet. Whatever is done with it, it gives itself or nothing. */
export const absent: unknown = new Proxy(function () {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => "";
    if (name === Symbol.iterator) return () => [].values();
    if (name === "length" || name === "size") return 0;
    return typeof name === "symbol" || /^(then|\$\$typeof|prototype|toJSON)$/.test(name) ? undefined : absent;
  },
  set: () => true,
  apply: () => absent,
  construct: () => absent as object,
});
