// Whether the transform's cost stays in proportion to the source, for the shapes that tempt it to grow faster.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { atMost, progress, runAlone } from "./lib/summary.mjs";

const many = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");

/** A program whose entry imports `count` files. */
const program = (count, text, others = {}) => ({
  files: {
    "App.tsx": `${many(count, (n) => `import "./f${n}";`)} export default () => null;`,
    ...Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.ts`, text(n)])),
    ...others,
  },
});

/** Each makes a source of about `count` parts. */
const SHAPES = {
  "a barrel that its files import": (count) =>
    program(count, (n) => `import { v${(n + 1) % count} as next } from "./all"; export const v${n} = () => next;`, {
      "all.ts": many(count, (n) => `export * from "./f${n}";`),
    }),
  "a chain of export *": (count) =>
    program(count, (n) => (n ? `export * from "./f${n - 1}"; import { z } from "./f${n - 1}"; z;` : "export let z;")),
  "unknown icons": (count) => program(count, (n) => `import { Unheard${n} } from "lucide-react"; Unheard${n};`),
  "unknown files": (count) => program(count, (n) => `import "./gone${n}";`),
  "deep and wide JSX": (count) =>
    `export default () => ${"<a>".repeat(700)}${"<a/>".repeat(count * 10)}${"</a>".repeat(700)};`,
};

const REFUSED = { "16 MB of <a/>": () => `<p>${"<a/>".repeat(4_000_000)}</p>` };

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function growth({ quick } = {}) {
  const count = quick ? 200 : 500;
  const rows = Object.keys(SHAPES).flatMap((name) => {
    const [small, large] = [count, count * 10].map((size) => inNewProcess(name, size));
    return [
      atMost({ name: `${name}: time for 10 times as much`, value: large.ms / small.ms, unit: "x" }, 15),
      { name: `${name}: result for ${large.kilobytes} KB`, value: large.resultMb, unit: "MB" },
    ];
  });
  for (const name of Object.keys(REFUSED)) {
    const { ms, memoryMb } = inNewProcess(name, 0);
    rows.push({ name: `${name}: time to refuse`, value: ms, unit: "ms" });
    rows.push({ name: `${name}: memory to refuse`, value: memoryMb, unit: "MB" });
  }
  return {
    title: "Growth",
    method:
      `Each shape is transformed under the React profile with ${count} and with ${count * 10} parts, in a process of ` +
      "its own. Time is the least CPU time of three runs, memory is what the process's peak grows by, and a " +
      "result's size is that of its JSON.",
    unfair: "A cost that is fixed, such as that of the first 100 suggestions, makes a ratio smaller.",
    rows,
  };
}

function inNewProcess(name, count) {
  progress(name);
  const script = `import { measure } from ${JSON.stringify(import.meta.url)};
    console.log(JSON.stringify(await measure(${JSON.stringify(name)}, ${count})));`;
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd, encoding: "utf8" }));
}

export async function measure(name, count) {
  const transformer = await (await import("../dist/transform.js")).createTransformer();
  const profile = await (await import("../dist/profiles/react.js")).loadReactProfile();
  const source = (SHAPES[name] ?? REFUSED[name])(count);
  const before = process.resourceUsage().maxRSS;
  let result;
  const times = [1, 2, 3].map(() => {
    const start = process.cpuUsage();
    result = transformer.transform(source, { profile });
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  const memoryMb = (process.resourceUsage().maxRSS - before) / 1024;
  const kilobytes = Math.round(JSON.stringify(source).length / 1000);
  return { ms: Math.min(...times), memoryMb, kilobytes, resultMb: JSON.stringify(result).length / 1e6 };
}

await runAlone(import.meta.url, growth);
