import { resolve } from "node:path";
import type { Command, Flags } from "../arguments.js";
import { configFlags, readConfig } from "../config.js";
import { BAD_SOURCE, Failure, SUCCESS } from "../failure.js";
import { isFolder } from "../inputs.js";
import { loadProfile, loadTransformer } from "../load.js";
import { bundle } from "../pack/bundle.js";
import { type Entry, readEntry, withCompanions } from "../pack/entries.js";
import { checkFolder, writeFolder } from "../pack/folder.js";
import { findLacking } from "../pack/lacking.js";
import { findBundler } from "../pack/tools.js";
import { createDecoder, readingFlags } from "../reading.js";
import { count, printable, printFailure, printLine, printWarning } from "../terminal.js";

const flags = {
  out: { short: "o", value: "folder", default: "packed", help: "The folder to write" },
  for: { value: "project", help: "Also pack whatever this folder or file imports and the profile lacks" },
  ...configFlags,
  ...readingFlags,
} as const satisfies Flags;

export const pack: Command<typeof flags> = {
  summary: "Turn installed packages, and modules of your own, into libraries for a sandbox",
  usage: "<package|./file=specifier>... [flags]",
  flags,
  async run(values, operands) {
    if (!operands.length && !values.for)
      throw new Failure("name a package, a module as ./file.ts=@acme/ui, or a project with --for");
    const { out } = values;
    checkFolder(out);
    const here = process.cwd();
    const named = operands.map((operand) => readEntry(operand, [here]));
    // The folder that is being written is no part of the profile yet.
    const config = await readConfig(values.config);
    const packages = [config.packages ?? []].flat().filter((place) => resolve(String(place)) !== resolve(out));
    const profile = (await loadProfile("react", { ...config, packages }))![0]!;
    const builtIn = (await loadProfile("react"))![0]!.catalog().modules;

    let exitCode = SUCCESS;
    const lacking: Entry[] = [];
    if (values.for) {
      const folders = [resolve(values.for, isFolder(values.for) ? "." : ".."), here];
      for (const specifier of findLacking(values.for, profile, {
        transformer: await loadTransformer(),
        decode: createDecoder(values),
      })) {
        try {
          lacking.push({ ...readEntry(specifier, folders), need: "wanted" });
        } catch (error) {
          exitCode = Math.min(printFailure(error), BAD_SOURCE);
        }
      }
    }

    const entries = withCompanions([...named, ...lacking], builtIn, named);
    const bundled = await bundle(entries, builtIn, findBundler());
    const dropped = await writeFolder(out, bundled);
    if (dropped.length) printWarning(`${out} no longer holds ${dropped.join(", ")}; name all that it is to hold`);
    const names = bundled.entries.filter(({ need }) => need !== "optional").map(({ specifier }) => specifier);
    printLine(
      process.stdout,
      printable(`Packed ${count(names.length, "module")} into ${out}${names.length ? `: ${names.join(", ")}` : ""}`),
    );
    return exitCode;
  },
};
