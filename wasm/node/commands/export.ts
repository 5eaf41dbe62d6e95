import { basename, extname, resolve } from "node:path";
import { exportHtml } from "../../../bridge/host/index.js";
import type { Command, Flags } from "../arguments.js";
import { BAD_SOURCE, Failure, SUCCESS } from "../failure.js";
import { isFolder, readBytes } from "../inputs.js";
import { compileWasm } from "../load.js";
import { INLINE_SOURCES } from "../page/shared.js";
import { openScreen } from "../preview/screen.js";
import { previewFlags } from "../preview/settings.js";
import { displayPath } from "../program.js";
import { printable, printLine, printProblem } from "../terminal.js";

const flags = {
  out: {
    short: "o",
    value: "file",
    help: "The page to write (default: the file's name with .export.html, in this folder)",
  },
  title: { value: "text", help: "The page's title (default: the file's name)" },
  ...previewFlags,
} as const satisfies Flags;

export const exportCommand: Command<typeof flags> = {
  summary: "Write one HTML file that runs a source offline, still in its sandbox",
  usage: "<file|folder|-> [-o out.html] [flags]",
  flags,
  async run(values, operands) {
    const { name, program, settings, transformer, profile, outputs } = await openScreen("export", values, operands);
    const stem = basename(resolve(name), extname(name));
    const { out = `${stem}.export.html`, title = stem } = values;
    outputs.check(out);
    if (isFolder(out) || !/\.html?$/i.test(out)) throw new Failure(`--out must name a .html file, not ${out}`);

    const { source: texts, filename, media = {} } = program;
    const bytes = Object.entries(media).map(([file, path]) => [file, new Uint8Array(readBytes(path))]);
    const source =
      typeof texts === "string" ? texts : { ...texts, files: { ...texts.files, ...Object.fromEntries(bytes) } };
    const { ok, diagnostics } = transformer.link(source, { filename, profile });
    for (const each of diagnostics) printProblem(process.stderr, { ...each, file: displayPath(program, each.file) });
    if (!ok) return BAD_SOURCE;

    const { env, mocks: mock, path, theme: mode } = settings;
    const options = {
      profile,
      filename,
      title,
      env,
      mock,
      path,
      theme: { mode },
      inlineSources: INLINE_SOURCES,
      wasm: await compileWasm(),
    };
    outputs.write(name, [[out, await exportHtml(source, options)]]);
    printLine(process.stdout, `Wrote ${printable(out)}`);
    return SUCCESS;
  },
};
