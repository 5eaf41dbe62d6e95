// From a place in running code back to the source. The places come from the frame, which can lie.
import { readFile } from "./bytes.js";
import type { Diagnostic, Range, Syntax } from "./generated.js";
import type { Linker } from "./linker.js";
import type { CodeLocation, Finding, Linkable } from "./types.js";

export interface TraceMethods {
  /** The source behind each place in a linked module, or null where there is none. */
  mapLocations(result: Linkable, locations: CodeLocation[]): ({ file: number; range: Range } | null)[];
  /** The loop or function behind a `$viv.tick(mark)` in the linked form of `text`. */
  loopRange(text: string, filename: string, mark: number): Range | null;
  /** The top-level component called `name` in `text`, or for `"default"` the default export. */
  declarationRange(text: string, filename: string, name: string): Range | null;
  /** Whether `range` is a loop, a component's `children`, or the call in `onClick={save()}`. */
  syntaxAt(text: string, filename: string, range: Range): Syntax | null;
  /** An error of your own, with a code frame. */
  diagnose(finding: Finding): Diagnostic;
}

const isCount = (value: number) => value >>> 0 === value;

export function traceMethods(linker: Linker): TraceMethods {
  return {
    mapLocations({ source, filenames, linked }, locations) {
      const found = locations.map((): { file: number; range: Range } | null => null);
      for (const file of new Set(locations.map(({ module }) => module).filter(isCount))) {
        const [filename, map] = [filenames[file], linked?.modules[file]?.map];
        const text = readFile(source, filename ?? "");
        if (!map || !text) continue;
        const asked = [...locations.entries()].filter(
          ([, { module, line, column }]) => module === file && isCount(line) && isCount(column),
        );
        const { mappings } = JSON.parse(map) as { mappings: string };
        const input = { filename, mappings, locations: asked.map(([, { line, column }]) => [line, column]) };
        linker.engine.call<(Range | null)[]>("mapLocations", input, text).forEach((range, index) => {
          found[asked[index]![0]] = range && { file, range };
        });
      }
      return found;
    },
    loopRange: (text, filename, mark) =>
      isCount(mark) ? linker.engine.call("loopRange", [filename, mark], text) : null,
    declarationRange: (text, filename, name) => linker.engine.call("declarationRange", [filename, name], text),
    syntaxAt: (text, filename, { start, end }) =>
      linker.engine.call("syntaxAt", [filename, start.offset, end.offset], text),
    diagnose({ file, text, range: { start, end }, code, message, help }) {
      const [range, frame] = linker.engine.call<[Range, string]>("frame", [start.offset, end.offset], text);
      return { severity: "error", code, message, ...(help !== undefined && { help }), file, range, frame };
    },
  };
}
