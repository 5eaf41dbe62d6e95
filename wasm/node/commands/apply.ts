import { resolve } from "node:path";
import type { Command, Flags } from "../arguments.js";
import { BAD_SOURCE, Failure, SUCCESS } from "../failure.js";
import { isFolder, readInput, readText, STDIN } from "../inputs.js";
import { loadTransformer } from "../load.js";
import { gatherProgram } from "../program.js";
import { readFolder } from "../project.js";
import { createDecoder, readingFlags } from "../reading.js";
import { rewrite } from "../rewrite.js";
import { printable, printLine, printProblem } from "../terminal.js";

const flags = {
  write: { short: "w", help: "Change the files, and do not only print the diff" },
  changeset: { help: "Read the reply as a vivarium-changeset" },
  json: { help: "Print { ok, source, diff, prose, diagnostics } as JSON" },
  ...readingFlags,
} as const satisfies Flags;

export const apply: Command<typeof flags> = {
  summary: "Apply a model's reply to a file or a project, all of it or none",
  usage: "<file|folder> <reply|-> [flags]",
  flags,
  async run(values, operands) {
    const [path, replyPath, ...more] = operands;
    if (!path || path === STDIN || !replyPath || more.length)
      throw new Failure("name the source's file or folder, and then the reply's file, or - for standard input");
    const decode = createDecoder(values);
    const [transformer, text] = await Promise.all([
      loadTransformer(),
      readInput({ path: replyPath, below: "" }, decode),
    ]);
    const project = isFolder(path) ? readFolder(resolve(path), decode) : undefined;
    const { source, filename, folder } = project
      ? { source: { files: project.files }, filename: undefined, folder: resolve(path) }
      : gatherProgram(path, readText(path, decode), { transformer, decode });

    const result = values.changeset
      ? transformer.applyChangeset({ source, filename, changeset: text })
      : transformer.applyReply({ source, filename, reply: text });
    const filesOf = (given: typeof result.source) => (typeof given === "string" ? { [filename!]: given } : given.files);
    const [before, after] = [filesOf(source), filesOf(result.source)];
    for (const [name, failure] of project?.failures ?? [])
      if (before[name] !== after[name] || result.diagnostics.some(({ file }) => file === name)) throw failure;
    if (values.write && result.ok) rewrite(folder, before, after);

    if (values.json) {
      const files = Object.fromEntries(Object.entries(after).filter(([, content]) => typeof content === "string"));
      const texts = typeof result.source === "string" ? result.source : { ...result.source, files };
      printLine(process.stdout, JSON.stringify({ ...result, source: texts }));
    } else {
      for (const problem of result.diagnostics) printProblem(process.stderr, problem);
      process.stdout.write(process.stdout.isTTY ? printable(result.diff) : result.diff);
    }
    return result.ok ? SUCCESS : BAD_SOURCE;
  },
};
