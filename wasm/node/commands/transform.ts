import { basename, dirname, extname, join, relative } from "node:path";
import type { Command, Flags, Values } from "../arguments.js";
import { batchFlags, type Done, runBatch } from "../batch.js";
import { Failure } from "../failure.js";
import { forwardSlashes, isFile, isFolder, isSingleFile, listInputs, STDIN } from "../inputs.js";
import { Outputs } from "../outputs.js";
import { count, printable, printLine } from "../terminal.js";

const flags = {
  out: { short: "o", value: "path", help: "The folder to write to; for one input, also a file (default: print it)" },
  map: {
    value: "kind",
    choices: ["file", "inline", "none"],
    help: "Where the source map goes (default: a file with --out, else none)",
  },
  standalone: { help: "Write code that imports nothing of Vivarium's, and runs on stock React" },
  "jsx-import-source": { value: "package", help: "The package whose jsx-runtime the code imports (default: react)" },
  ...batchFlags,
} as const satisfies Flags;

type Options = Values<typeof flags>;

export const transform: Command<typeof flags> = {
  summary: "Turn TSX, TS, JSX or JS into JavaScript and source maps",
  usage: "<file|folder|->... [flags]",
  flags,
  async run(values, operands) {
    const out = values.out === "-" || values.out === "/dev/stdout" ? undefined : values.out;
    const inputs = listInputs(operands, values.profile, out);
    const single = isSingleFile(operands);
    refuseConflicts({ ...values, out }, single);
    const toFile = out !== undefined && single && !isFolder(out) && (isFile(out) || /\.\w+$/.test(basename(out)));
    const outputs = new Outputs(inputs.map(({ path }) => path));

    const { exitCode, failed } = await runBatch({
      inputs,
      single,
      flags: { ...values, json: out ? undefined : values.json },
      options: { standalone: values.standalone, jsxImportSource: values["jsx-import-source"] },
      problems: process.stderr,
      toJson: (result) => result,
      each(done) {
        outputs.protect(done.imported);
        if (!done.result.ok) return;
        // A page has no form but the one that a sandbox renders.
        const json = done.result.linked?.page ? true : values.json;
        if (out) {
          const below = done.input.path === STDIN ? basename(done.name) : done.input.below;
          const path = toFile ? out : join(out, outputName(below, json));
          outputs.write(done.name, filesOf(done, path, { ...values, json }));
        } else if (json && !values.json) printLine(process.stdout, JSON.stringify(done.result));
        else if (!json) {
          process.stdout.write(values.map === "inline" ? withInlineMap(done.result) : done.result.code);
        }
      },
    });
    if (out && !single) {
      const failures = failed > 0 ? `; ${failed} failed` : "";
      printLine(
        process.stderr,
        `Transformed ${count(inputs.length - failed, "file")} into ${printable(out)}${failures}`,
      );
    }
    return exitCode;
  },
};

function refuseConflicts({ out, json, map, standalone, profile, config }: Options, single: boolean): void {
  if (!out && !json && !single) throw new Failure("several inputs need --out <folder>, or --json");
  if (out && !single && isFile(out)) throw new Failure(`${out} is a file, and several inputs need a folder`);
  if (json && map) throw new Failure("--json holds the source map already, so it takes no --map");
  if (!out && map === "file") throw new Failure("--map file needs --out; or use --map inline");
  if (standalone && config) throw new Failure("--standalone is for stock React, so it takes no --config");
  if (standalone && profile !== "none") throw new Failure("--standalone is for stock React, so it takes no --profile");
}

function outputName(below: string, json: true | undefined): string {
  const extension = extname(below);
  const stem = below.slice(0, below.length - extension.length);
  return stem + (json ? ".json" : /^\.m[tj]s$/i.test(extension) ? ".mjs" : ".js");
}

function filesOf({ input, name, result }: Done, path: string, { json, map = "file" }: Options): [string, string][] {
  if (json) return [[path, `${JSON.stringify(result)}\n`]];
  if (map === "none") return [[path, result.code]];
  // A debugger looks for the source from where the map is.
  const source = input.path === STDIN ? name : relative(dirname(path), name);
  const url = forwardSlashes(source).split("/").map(encodeURIComponent).join("/");
  const placed = JSON.stringify({ ...(JSON.parse(result.map) as object), file: basename(path), sources: [url] });
  if (map === "inline") return [[path, withInlineMap({ code: result.code, map: placed })]];
  return [
    [path, withMapUrl(result.code, `${encodeURIComponent(basename(path))}.map`)],
    [`${path}.map`, placed],
  ];
}

function withInlineMap({ code, map }: { code: string; map: string }): string {
  return withMapUrl(code, `data:application/json;charset=utf-8;base64,${Buffer.from(map).toString("base64")}`);
}

function withMapUrl(code: string, url: string): string {
  return `${code.trimEnd()}\n//# sourceMappingURL=${url}\n`;
}
