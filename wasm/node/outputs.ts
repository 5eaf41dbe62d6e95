import { fstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { attempt, Failure } from "./failure.js";
import { fileIdentity, STDIN } from "./inputs.js";

/** Writes the files of one run. It overwrites no input, and nothing that the same run wrote. */
export class Outputs {
  readonly #inputs = new Set<string>();
  readonly #written = new Map<string, string>();

  constructor(inputPaths: string[]) {
    this.protect(inputPaths);
  }

  protect(inputPaths: string[]): void {
    for (const path of inputPaths) this.#inputs.add(path === STDIN ? standardInputIdentity() : fileIdentity(path));
  }

  /** Throws unless `path` may be written. */
  check(path: string): void {
    if (this.#inputs.has(fileIdentity(path))) throw new Failure(`${path} is an input, and is never overwritten`);
  }

  /** Writes all of the files made from `input`, or none if any of them is refused. */
  write(input: string, files: [path: string, content: string | Uint8Array][]): void {
    for (const [path] of files) {
      this.check(path);
      const earlier = this.#written.get(resolve(path));
      if (earlier) throw new Failure(`${input} and ${earlier} would both be written to ${path}`);
    }
    for (const [path, content] of files) {
      attempt(`write ${path}`, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, content);
      });
      this.#written.set(resolve(path), input);
    }
  }
}

/** `viv transform - -o App.js < App.js` has a file for its input too. */
function standardInputIdentity(): string {
  const { dev, ino } = fstatSync(0, { bigint: true });
  return `${dev}:${ino}`;
}
