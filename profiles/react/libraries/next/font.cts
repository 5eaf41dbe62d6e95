// `next/font/google`: every family is there.
const family = (name: string) => (options?: object) =>
  (require("next/font/local") as typeof import("./fonts.js")).font(name, options);

export = new Proxy(
  {},
  { get: (_, name) => (typeof name === "string" && /^[A-Z]/.test(name) ? family(name) : undefined) },
);
