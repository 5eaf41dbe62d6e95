// Runs the React profile's own Tailwind module outside a sandbox, so that all three do the same styling work.
import { factories, start } from "bench:tailwind";

export const styling = {};

const kernel = { use: (hooks) => Object.assign(styling, hooks), adopt: (node) => node, report() {} };
const modules = { "vivarium/kernel": { exports: kernel } };

function load(id) {
  if (!modules[id]) factories[id](load, (modules[id] = { exports: {} }), modules[id].exports);
  return modules[id].exports;
}

start.forEach(load);
styling.theme({});
