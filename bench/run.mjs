// `npm run bench`: installs the peers, builds the release, and runs each benchmark in a process of its own.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { arch, availableParallelism, cpus, loadavg, platform, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ensureBrowsers, findBrowser } from "../scripts/lib/browsers.mjs";
import { fail, output, root, run } from "../scripts/lib/run.mjs";
import { formatChart } from "./lib/chart.mjs";
import { updateManual } from "./lib/manual.mjs";
import { FLAGS, toOptions } from "./lib/summary.mjs";
import { formatMarkdown, formatText, missed } from "./lib/table.mjs";

const here = join(root, "bench");
/** npm runs a script at the top of the checkout, but paths are meant from where it was typed. */
const typedIn = process.env.INIT_CWD ?? process.cwd();
const available = readdirSync(here).flatMap((file) => /^(?!run\.)(.+)\.mjs$/.exec(file)?.[1] ?? []);

const USAGE = `Usage: npm run bench -- [names] [options]
  names          any of ${available.join(", ")} (default: all)
  --quick        fewer rounds and cases, for tuning
  --rounds N     how many rounds, where a benchmark has them
  --only a,b     some of one benchmark's cases
  --file PATH    measure your own file, or the .tsx and .jsx files in a folder (may be repeated)
  --dist DIR     measure another build's dist/ folder, in pixels and project
  --check        exit with 1 if a target is missed
  --markdown     print the tables as Markdown
  --update-docs  write the headline figures and the chart into docs/
  --out DIR      where results.json and results.svg go (default: bench/results)
  --no-build     install and build nothing: measure dist/ as it is`;

const { flags, names, options } = readArguments();
if (!flags["no-build"]) {
  if (output("npm", ["ls", "--depth=0"], { cwd: here }) === undefined)
    run("npm", ["ci", "--ignore-scripts"], { cwd: here });
  if (!options.dist) run(process.execPath, ["scripts/build.mjs"]);
  ensureBrowsers(["chromium"]);
} else if (!options.dist && !existsSync(join(root, "dist/viv.wasm"))) {
  fail("dist/ has no build. Leave out --no-build.");
}

const machine = describeMachine();
const reports = [];
const broken = [];
console.log(machine);
for (const name of names) {
  const report = await measure(name);
  if (report) {
    reports.push({ name, ...report });
    console.log(flags.markdown ? `\n## ${report.title}\n\n${formatMarkdown(report)}` : formatText(report));
    if (flags["update-docs"]) updateManual(name, report, machine);
  } else {
    broken.push(name);
  }
}

const out = flags.out ? resolve(typedIn, flags.out) : join(here, "results");
const results = { formatVersion: 1, date: new Date().toISOString(), machine, options, reports };
mkdirSync(out, { recursive: true });
writeFileSync(join(out, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
writeFileSync(join(out, "results.svg"), formatChart(reports, machine));
console.error(`\nWrote results.json and results.svg to ${out}`);

const misses = reports.flatMap((report) => missed(report).map((row) => `${report.name}: ${row.name}`));
if (misses.length) console.error(`Missed targets:\n  ${misses.join("\n  ")}`);
if (broken.length) fail(`These benchmarks did not finish: ${broken.join(", ")}.`);
if (flags.check && misses.length) process.exit(1);

function readArguments() {
  try {
    const switches = ["markdown", "update-docs", "no-build", "help"].map((name) => [name, { type: "boolean" }]);
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { ...FLAGS, ...Object.fromEntries(switches), out: { type: "string" } },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const unknown = positionals.find((name) => !available.includes(name));
    if (unknown) throw new Error(`There is no benchmark "${unknown}".`);
    if (values.only && positionals.length !== 1) throw new Error("--only needs the name of one benchmark.");
    if (values["update-docs"] && values.file) throw new Error("The manual's figures are not taken on your own files.");
    if (values["update-docs"] && values.only)
      throw new Error("The manual's figures need every case: leave out --only.");
    const file = values.file?.flatMap((path) => listFiles(resolve(typedIn, path)));
    const all = file ? available.filter((name) => ["pixels", "stream", "transform"].includes(name)) : available;
    const names = positionals.length ? positionals : all;
    const dist = values.dist && resolve(typedIn, values.dist);
    if (dist && !existsSync(join(dist, "viv.wasm"))) throw new Error(`${dist} holds no build.`);
    if (dist && names.some((name) => !["pixels", "project"].includes(name)))
      throw new Error("--dist needs the name pixels or project.");
    if (dist && values["update-docs"]) throw new Error("The manual's figures are not taken on another build.");
    return { flags: values, names, options: toOptions({ ...values, file, dist }) };
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

/** @param {string} path */
function listFiles(path) {
  if (!existsSync(path)) throw new Error(`${path} does not exist.`);
  if (!statSync(path).isDirectory()) return [path];
  const files = readdirSync(path, { recursive: true }).filter(
    (file) => /\.[jt]sx$/.test(file) && !file.includes("node_modules"),
  );
  if (!files.length) throw new Error(`${path} holds no .tsx or .jsx file.`);
  return files.sort().map((file) => join(path, file));
}

function describeMachine() {
  const browser = /[A-Z][a-z]+ \d+/.exec(output(findBrowser("chromium"), ["--version"]) ?? "")?.[0];
  return (
    `${cpus()[0]?.model.trim() ?? "Unknown processor"}, ${availableParallelism()} cores, ` +
    `${Math.round(totalmem() / 2 ** 30)} GB, ${platform()} ${arch()}, Node ${process.versions.node}, ${browser}; ` +
    `load average ${loadavg()[0].toFixed(1)} at the start.`
  );
}

/**
 * One benchmark's heap and compiled code must not reach the next.
 * @param {string} name
 * @returns {Promise<import("./lib/summary.mjs").Report | undefined>}
 */
async function measure(name) {
  const args = [name, JSON.stringify(options)];
  const child = fork(join(here, "lib/child.mjs"), args, { execArgv: ["--expose-gc"], stdio: ["ignore", 2, 2, "ipc"] });
  let report;
  child.on("message", (message) => (report = message));
  await once(child, "close");
  return report;
}
