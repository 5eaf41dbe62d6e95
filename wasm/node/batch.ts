// What `viv transform` and `viv check` share: each input in turn, where a bad one does not stop the rest.
import { basename } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { TransformResult } from "../js/index.js";
import type { Flags, Values } from "./arguments.js";
import { configFlags, readConfig } from "./config.js";
import { BAD_SOURCE, Failure, SUCCESS } from "./failure.js";
import { forwardSlashes, type InputFile, isFile, readInput, STDIN } from "./inputs.js";
import { loadProfile, loadTransformer } from "./load.js";
import { isPageFile, PROFILES } from "./profiles.js";
import { displayPath, gatherProgram, withMedia } from "./program.js";
import { gatherProject } from "./project.js";
import { createDecoder, readingFlags } from "./reading.js";
import { printFailure, printLine, printProblem, startProgress } from "./terminal.js";

export const batchFlags = {
  json: { help: "Print the result as JSON; for several files, an array" },
  profile: {
    value: "name",
    choices: PROFILES,
    default: "none",
    help: "Follow local imports, and allow only this profile's packages",
  },
  filename: { value: "name", help: "The name, and so the language, of standard input (default: App.tsx)" },
  ...configFlags,
  ...readingFlags,
} as const satisfies Flags;

export interface Done {
  input: InputFile;
  /** The input's path, or the name that standard input goes by. */
  name: string;
  result: TransformResult;
  /** The paths of the local files that it imports, when a profile has them followed. */
  imported: string[];
}

export interface Batch {
  inputs: InputFile[];
  /** Whether the user named just one file, as opposed to a folder that holds one. */
  single: boolean;
  flags: Values<typeof batchFlags>;
  options?: { standalone?: boolean; jsxImportSource?: string };
  /** Where diagnostics go, unless `--json` carries them. */
  problems: NodeJS.WriteStream;
  /** What `--json` prints of a result. */
  toJson(result: TransformResult): object;
  each(done: Done): void;
}

/** Gives the worst exit code of any input, and how many failed. */
export async function runBatch(batch: Batch): Promise<{ exitCode: number; failed: number }> {
  const { inputs, single, flags, problems } = batch;
  if (flags.filename && !inputs.some(({ path }) => path === STDIN)) {
    throw new Failure("--filename names standard input, so it goes with -");
  }
  const decode = createDecoder(flags);
  const chosen = flags.config && flags.profile === "none" ? "all" : flags.profile;
  const config = await readConfig(flags.config);
  const [transformer, asked] = await Promise.all([loadTransformer(), loadProfile(chosen, config)]);
  // A page or an app means nothing without its profile.
  const hasPage = [flags.filename ?? "", ...inputs.map(({ path }) => path)].some(isPageFile);
  const forPages = !asked && (hasPage || inputs.some(({ isApp }) => isApp)) ? await loadProfile("all") : undefined;
  const isPage = (text: string, filename: string) =>
    isPageFile(filename) && transformer.link(text, { filename, profile: forPages }).language !== "tsx";
  const progress = startProgress(inputs.length);
  const array = flags.json && !single;
  let exitCode = SUCCESS;
  let failed = 0;

  if (array) printLine(process.stdout, "[");
  for (const [index, input] of inputs.entries()) {
    const name = input.path === STDIN ? (flags.filename ?? "App.tsx") : input.path;
    let status = SUCCESS;
    let json: object | undefined;
    try {
      const text = input.isApp ? "" : await readInput(input, decode);
      const profile = forPages && (input.isApp || isPage(text, basename(name))) ? forPages : asked;
      const imported: string[] = [];
      const onPath = (path: string) => void (isFile(path) && imported.push(path));
      const program =
        profile &&
        (input.isApp
          ? gatherProject(name, { transformer, decode }, profile)
          : gatherProgram(name, text, { transformer, decode, onPath }));
      const filename = program ? program.filename : basename(name);
      const result = transformer.transform(program ? withMedia(program) : text, {
        ...batch.options,
        filename,
        profile,
      });
      if (!result.ok) status = BAD_SOURCE;
      if (flags.json) json = batch.toJson(result);
      else {
        for (const diagnostic of result.diagnostics) {
          const file = program && !program.filename ? displayPath(program, diagnostic.file) : name;
          printProblem(problems, { ...diagnostic, file });
        }
      }
      batch.each({ input, name, result, imported });
    } catch (error) {
      status = printFailure(error);
      if (array) json = { ok: false, error: (error as Failure).message };
    }
    if (flags.json && json) {
      const text = JSON.stringify(array ? { file: forwardSlashes(name), ...json } : json);
      printLine(process.stdout, index < inputs.length - 1 ? `${text},` : text);
    }
    exitCode = Math.max(exitCode, status);
    if (status !== SUCCESS) failed++;
    progress(index + 1);
    // Lets a pipe drain, so that a long batch's output is not all held in memory.
    await nextTurn();
  }
  if (array) printLine(process.stdout, "]");
  return { exitCode, failed };
}
