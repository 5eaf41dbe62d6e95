// Puts a guest's fault on the source's own lines. Every range comes from the host's tables.
import type { Diagnostic, Linkable, Range, Transformer } from "../../../../wasm/js/index.js";
import type { GuestFault } from "../../../protocol/messages.js";
import { bareFault, headline, START } from "./bare.js";
import { filesOf } from "../render/program.js";
import type { Fault } from "../types.js";

interface Location {
  file: number;
  range: Range;
}

/** What stands before the name of a function that is called in place of being passed as a handler. */
const HANDLER = /\bon[A-Z]\w*=\{\s*[\w$.?]*$/;

const RUNAWAY_HELP = "Make sure that it ends. Split long work with `await new Promise((done) => setTimeout(done))`.";

export function locateFault(fault: GuestFault, result: Linkable, transformer: Transformer): Fault {
  const { stack, location } = trace(fault, result, transformer);
  if (!location) return { ...bareFault(fault), stack };
  const { file, range, frame } = diagnose(fault, location, result, transformer);
  return { ...bareFault(fault), stack, file, range, frame };
}

/** For a render that failed in the frame. */
export function diagnoseFault(fault: GuestFault, result: Linkable, transformer: Transformer): Diagnostic {
  const { location = { file: 0, range: { start: START, end: START } } } = trace(fault, result, transformer);
  return diagnose(fault, location, result, transformer);
}

function diagnose(
  fault: GuestFault,
  { file, range }: Location,
  result: Linkable,
  transformer: Transformer,
): Diagnostic {
  const { name, code: text } = filesOf(result)[file]!;
  const { loops, componentStack, message } = fault;
  const problem = loops?.length
    ? { code: "runaway-loop", message, help: RUNAWAY_HELP }
    : {
        code: "runtime-error",
        message: headline(fault),
        help: componentStack && `It was thrown while rendering:\n${componentStack}`,
      };
  return transformer.diagnose({ file: name, text, range, ...problem });
}

function trace(fault: GuestFault, result: Linkable, transformer: Transformer): { stack: string; location?: Location } {
  const files = filesOf(result);
  const frames = fault.frames.filter(({ module }) => module < files.length);
  const mapped = transformer.mapLocations(
    result,
    frames.map(({ module, line, column }) => ({ module, line, column })),
  );
  const lines = mapped.flatMap((location, index) => {
    if (!location) return [];
    const { line, column } = location.range.start;
    return `    at ${frames[index]!.name || "<anonymous>"} (${files[location.file]!.name}:${line}:${column})`;
  });

  // Functions are guarded too, but the loop that calls them is the one to blame.
  let runaway: Location | undefined;
  for (const { module: file, mark } of fault.loops ?? []) {
    const range = files[file] && transformer.loopRange(files[file].code, files[file].name, mark);
    if (!range) continue;
    const isLoop = /^(for|while|do)\b/.test(files[file]!.code.slice(range.start.offset, range.start.offset + 6));
    if (isLoop || !runaway) runaway = { file, range };
    if (isLoop) break;
  }
  const site = fault.site === undefined ? undefined : result.sites[fault.site];
  // In `onClick={save()}` the mistake is the call, however far down the state is set.
  const isHandler = (place: Location | null) =>
    !!place && HANDLER.test(files[place.file]!.code.slice(0, place.range.start.offset).slice(-200));
  const location =
    runaway ??
    (fault.setsInRender ? mapped.find(isHandler) : undefined) ??
    mapped.find(Boolean) ??
    findDeclaration(fault, files, transformer) ??
    (site && { file: site.file ?? 0, range: site.range });
  return { stack: [headline(fault), ...lines].join("\n"), location };
}

function findDeclaration(
  { declaration }: GuestFault,
  files: ReturnType<typeof filesOf>,
  transformer: Transformer,
): Location | undefined {
  if (!declaration) return undefined;
  const mark = declaration.lastIndexOf("#");
  const file = mark > 0 ? files.findIndex(({ name }) => name === declaration.slice(0, mark)) : 0;
  const found = files[file];
  const range = found && transformer.declarationRange(found.code, found.name, declaration.slice(mark + 1));
  return range ? { file, range } : undefined;
}
