// The global of Chart.js is its class, which also carries the other exports.
const library = require("chart.js") as typeof import("chart.js");
const { Chart } = library;

// The class has `defaults` and `registry` of its own, and they cannot be written.
const others = Object.entries(library).filter(([name]) => !(name in Chart));
Object.assign(Chart, Object.fromEntries(others), { helpers: require("vivarium/chart.js/helpers") });
Object.assign(globalThis, { Chart });

export {};
