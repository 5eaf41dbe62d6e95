import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command, Flags } from "../arguments.js";
import { configFlags, readConfig } from "../config.js";
import { attempt, Failure, SUCCESS } from "../failure.js";
import { loadProfile } from "../load.js";
import { DIST } from "../package.js";
import { builtInsOf } from "../profiles.js";
import { count, printable, printLine } from "../terminal.js";

const flags = {
  out: { short: "o", value: "folder", help: "Where the folder of each profile goes" },
  profile: { value: "name", choices: ["react", "html", "all"], default: "react", help: "Whose assets" },
  ...configFlags,
} as const satisfies Flags;

export const assets: Command<typeof flags> = {
  summary: "Copy the assets that a configuration includes, to serve them yourself",
  usage: "-o <folder> [flags]",
  flags,
  async run({ out, profile, config }, operands) {
    if (!out || operands.length) throw new Failure("name the folder to write to: viv assets -o public/vivarium");
    const profiles = (await loadProfile(profile, await readConfig(config)))!;
    const files = new Set(
      builtInsOf(profile).flatMap((name, at) =>
        [...profiles[at]!.assetFiles(), "LICENSES.txt", "../react/LICENSES.txt"].map((file) => join(name, file)),
      ),
    );
    for (const file of files)
      attempt(`write ${join(out, file)}`, () => cpSync(join(fileURLToPath(DIST), "profiles", file), join(out, file)));
    printLine(process.stdout, `Copied ${count(files.size, "file")} into ${printable(out)}`);
    return SUCCESS;
  },
};
