import type { TransformResult } from "../../js/index.js";
import type { Command, Flags } from "../arguments.js";
import { batchFlags, runBatch } from "../batch.js";
import { isSingleFile, listInputs } from "../inputs.js";
import { isApp } from "../project.js";
import { count, paint, printable, printLine } from "../terminal.js";

const checkFlags = {
  ...batchFlags,
  each: { help: "In an app's folder, check each file by itself" },
} as const satisfies Flags;

export const check: Command<typeof checkFlags> = {
  summary: "Print a source's diagnostics, and the imports and capabilities that it needs",
  usage: "<file|folder|->... [flags]",
  flags: checkFlags,
  async run(flags, operands) {
    const { stdout } = process;
    const apps = operands.filter((path) => !flags.each && isApp(path));
    const others = operands.filter((path) => !apps.includes(path));
    const inputs = [
      ...apps.map((path) => ({ path, below: "", isApp: true })),
      ...(others.length || !apps.length ? listInputs(others, flags.profile) : []),
    ];
    const { exitCode, failed } = await runBatch({
      inputs,
      single: isSingleFile(operands),
      flags,
      problems: stdout,
      toJson: ({ ok, diagnostics, imports, capabilities }) => ({ ok, diagnostics, imports, capabilities }),
      each({ name, result }) {
        if (flags.json) return;
        const errors = result.diagnostics.filter(({ severity }) => severity === "error").length;
        const verdict = result.ok ? paint(stdout, "green", "ok") : paint(stdout, "red", count(errors, "error"));
        printLine(stdout, `${paint(stdout, "bold", printable(name))}: ${verdict}${printable(needs(result))}`);
      },
    });
    if (inputs.length > 1 && !flags.json)
      printLine(stdout, `\n${count(inputs.length, "file")} checked, ${failed} failed`);
    return exitCode;
  },
};

function needs({ ok, imports, capabilities }: TransformResult): string {
  const rows = {
    imports: imports.map(({ specifier, names }) =>
      names.length > 0 ? `${specifier} (${names.join(", ")})` : specifier,
    ),
    capabilities: [...capabilities.names, ...(capabilities.computed ? ["(a name computed at run time)"] : [])],
  };
  // A source that did not parse may need anything, so "none" would be a guess.
  return Object.entries(rows)
    .filter(([, items]) => ok || items.length > 0)
    .map(([label, items]) => `\n  ${`${label}:`.padEnd(14)}${items.join(`\n${" ".repeat(16)}`) || "none"}`)
    .join("");
}
