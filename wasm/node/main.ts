#!/usr/bin/env node
// The `viv` command.
import { type Command, commandHelp, nearest, parseFlags, table } from "./arguments.js";
import { apply } from "./commands/apply.js";
import { assets } from "./commands/assets.js";
import { check } from "./commands/check.js";
import { dev } from "./commands/dev.js";
import { exportCommand } from "./commands/export.js";
import { pack } from "./commands/pack.js";
import { render } from "./commands/render.js";
import { serve } from "./commands/serve.js";
import { transform } from "./commands/transform.js";
import { BAD_USE, Failure, SUCCESS } from "./failure.js";
import { VERSION } from "./package.js";
import { printFailure } from "./terminal.js";

const COMMANDS = new Map(
  Object.entries({ transform, check, dev, render, apply, export: exportCommand, pack, assets, serve }) as unknown as [
    string,
    Command,
  ][],
);

const HELP = `Transform, check and show model-written TSX.

Usage: viv <command> [flags]

${table([...COMMANDS].map(([name, { summary }]) => [name, summary]))}

${table([
  ["-h, --help", "Show this help; after a command, show its flags"],
  ["-v, --version", "Print the version"],
])}

Exit codes: 0 for success, 1 for bad source, 2 for bad use.`;

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(HELP);
    return BAD_USE;
  }
  if (name === "help" && args[0] !== undefined) return main([args[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return print(HELP);
  if (["--version", "-v", "-V"].includes(name)) return print(VERSION);

  const command = COMMANDS.get(name);
  if (!command) {
    const near = nearest(name, [...COMMANDS.keys()]);
    const advice = near ? `did you mean ${near}?` : "see viv --help";
    throw new Failure(`unknown ${name.startsWith("-") ? "flag" : "command"} ${name}; ${advice}`);
  }
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.includes("--help") || flags.includes("-h")) return print(commandHelp(name, command));
  if (flags.includes("--version")) return print(VERSION);
  const { values, operands } = parseFlags(name, command.flags, args);
  return command.run(values, operands);
}

function print(text: string): number {
  console.log(text);
  return SUCCESS;
}

// A reader that has seen enough (`viv transform App.tsx | head`) is no failure of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

process.exitCode = await main(process.argv.slice(2)).catch(printFailure);
