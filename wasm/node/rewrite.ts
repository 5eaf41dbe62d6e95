// Makes a folder hold the files that a reply has left. A reply is untrusted, so everything is checked before anything is written.
import { isUtf8 } from "node:buffer";
import { accessSync, constants, lstatSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt, BAD_SOURCE, Failure } from "./failure.js";
import { isFolder, isWithin, readBytes } from "./inputs.js";
import { printWarning } from "./terminal.js";

type Files = Record<string, string | Uint8Array>;

const BOM = "\ufeff";

export function rewrite(folder: string, before: Files, after: Files): void {
  const changed = Object.keys(after).filter((name) => before[name] !== after[name]);
  const gone = Object.keys(before).filter((name) => !Object.hasOwn(after, name));
  const contents = changed.map((name) => {
    const [path, content, isKnown] = [join(folder, name), after[name]!, Object.hasOwn(before, name)];
    expectWritable(folder, name, isKnown);
    // A file of bytes can only have been renamed.
    if (typeof content !== "string")
      return readBytes(
        join(
          folder,
          gone.find((old) => before[old] === content)!,
        ),
      );
    const old = isKnown ? readBytes(path) : Buffer.of();
    if (!isUtf8(old) || old.includes(0)) printWarning(`${name} is written as UTF-8, which it was not in`);
    return old.toString("utf8", 0, 3) === BOM && !content.startsWith(BOM) ? BOM + content : content;
  });
  changed.forEach((name, at) =>
    attempt(`write ${name}`, () => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contents[at]!);
    }),
  );
  for (const name of gone) attempt(`remove ${name}`, () => rmSync(join(folder, name)));
}

function expectWritable(folder: string, name: string, isKnown: boolean): void {
  const refuse = (reason: string) =>
    new Failure(`the reply writes ${name}, ${reason}; nothing was changed`, BAD_SOURCE);
  if (name.split("/").some((part) => part.startsWith(".") || part === "node_modules"))
    throw refuse("which is hidden or in node_modules");
  const path = join(folder, name);
  let nearest = path;
  while (!exists(nearest)) nearest = dirname(nearest);
  if (nearest === path ? !isKnown : !isFolder(nearest))
    throw refuse("but a file that is no part of the source is in its way");
  if (!isWithin(realpathSync(folder), realpathSync(nearest))) throw refuse(`which a link leads out of ${folder}`);
  attempt(`write ${name}`, () => accessSync(nearest, constants.W_OK));
}

function exists(path: string): boolean {
  try {
    return !!lstatSync(path);
  } catch {
    return false;
  }
}
