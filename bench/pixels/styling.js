// Runs the React profile's own Tailwind module outside a sandbox, so that all three do the same styling work.
import provideTailwind from "bench:tailwind";

export const styling = {};

const factories = {};
const registry = { provide: (id, factory) => (factories[id] = factory) };
const kernel = {
  use: (hooks) => Object.assign(styling, hooks),
  adopt: (node) => node,
  brand: () => undefined,
  load: async () => (await import("bench:compiler")).default(registry),
  report: (kind, message) => console.error(kind, message),
};
const modules = { "vivarium/kernel": { exports: kernel } };

function load(id) {
  if (!modules[id]) factories[id](load, (modules[id] = { exports: {} }), modules[id].exports);
  return modules[id].exports;
}

provideTailwind(registry);
load("vivarium/tailwind");
styling.theme({});
