// Runs the built `viv` as a user would, in folders of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";
import { until } from "../harness/process.mjs";

export const VIV = join(root, "dist/cli/viv.js");

const folders = [];
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const path of folders) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
});

/** A new folder outside the checkout, holding `files`. It is removed when the process ends. */
export function folder(files = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "viv-test-")));
  folders.push(top);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), content);
  }
  return top;
}

/** Starts a program. `exited` resolves to `{ code, stdout, stderr }`; `printed` waits for a pattern in its output. */
export function launch(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  children.add(child);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin.on("error", () => {}).end(input);
  const exited = once(child, "close").then(([code]) => (children.delete(child), { code, ...output }));
  const printed = (pattern) =>
    until(
      () => {
        const found = pattern.exec(output.stdout + output.stderr);
        if (!found && !children.has(child))
          throw new Error(`${program} ended early:\n${output.stdout}${output.stderr}`);
        return found;
      },
      `${args.join(" ")} to print ${pattern}`,
      120_000,
    );
  return { child, output, exited, printed, stop: () => (child.kill("SIGTERM"), exited) };
}

export function viv(args, options) {
  return launch(process.execPath, [VIV, ...args], options).exited;
}

/** Starts `viv serve` or `viv dev` on a free port. The service's time limits are long, unless `args` sets them. */
export async function startViv([command, ...args], options) {
  const patient = command === "serve" ? ["--deadline-ms=100000", "--drain-ms=100000"] : [];
  const running = launch(process.execPath, [VIV, command, ...patient, ...args, "--port", "0"], options);
  const [url] = await running.printed(/http:\/\/[\d.]+:\d+(?=\n)/);
  return { ...running, url };
}

/** A valid source of about this many bytes, which differs with `seed`. */
export function sourceOfSize(bytes, seed = 0) {
  const row = (n) => `function Row${n}({ n }: { n: number }) { return <li className="row">{n + ${seed}}</li>; }\n`;
  const rows = Array.from({ length: Math.ceil(bytes / row(0).length) }, (_, n) => row(n));
  return `${rows.join("")}export default function App() { return <Row0 n={${seed}} />; }\n`;
}
