// Puts a guest's fault on the source's own lines. Every range comes from the host's tables.
import type { Diagnostic, Range, Syntax } from "../../../../wasm/js/index.js";
import type { GuestFault } from "../../../protocol/faults.js";
import { type Build, filesOf } from "../compiler/build.js";
import type { Compiler } from "../compiler/index.js";
import type { Fault } from "../types.js";
import { bareFault, headline, START } from "./bare.js";

interface Location {
  file: number;
  range: Range;
}

const RUNAWAY_HELP = "Make sure that it ends. Split long work with `await new Promise((done) => setTimeout(done))`.";

export async function locateFault(fault: GuestFault, build: Build, compiler: Compiler): Promise<Fault> {
  const { stack, location } = await trace(fault, build, compiler);
  if (!location) return { ...bareFault(fault), stack };
  const { file, range, frame } = await diagnose(fault, location, build, compiler);
  return { ...bareFault(fault), stack, file, range, frame };
}

/** For a render that failed in the frame. */
export async function diagnoseFault(fault: GuestFault, build: Build, compiler: Compiler): Promise<Diagnostic> {
  const { location = { file: 0, range: { start: START, end: START } } } = await trace(fault, build, compiler);
  return diagnose(fault, location, build, compiler);
}

function diagnose(fault: GuestFault, { file, range }: Location, build: Build, compiler: Compiler): Promise<Diagnostic> {
  const { name, code: text } = filesOf(build)[file]!;
  const { loops, componentStack, message } = fault;
  const problem = loops?.length
    ? { code: "runaway-loop", message, help: RUNAWAY_HELP }
    : {
        code: "runtime-error",
        message: headline(fault),
        help: componentStack && `It was thrown while rendering:\n${componentStack}`,
      };
  return compiler.ask("diagnose", { file: name, text, range, ...problem });
}

async function trace(fault: GuestFault, build: Build, compiler: Compiler) {
  const { result } = build;
  const files = filesOf(build);
  const frames = fault.frames.filter(({ module }) => module < files.length);
  const places = frames.map(({ module, line, column }) => ({ module, line, column }));
  const mapped = await compiler.ask("mapLocations", result, places);
  const lines = mapped.flatMap((location, index) => {
    if (!location) return [];
    const { line, column } = location.range.start;
    return `    at ${frames[index]!.name || "<anonymous>"} (${files[location.file]!.name}:${line}:${column})`;
  });

  const firstThatIs = async (syntax: Syntax, candidates: (Location | null)[]) => {
    for (const place of candidates) {
      const file = place && files[place.file]!;
      if (file && (await compiler.ask("syntaxAt", file.code, file.name, place.range)) === syntax) return place;
    }
    return undefined;
  };
  const guards: Location[] = [];
  for (const { module: file, mark } of fault.loops ?? []) {
    const range = files[file] && (await compiler.ask("loopRange", files[file].code, files[file].name, mark));
    if (range) guards.push({ file, range });
  }
  const site = fault.site === undefined ? undefined : result.sites[fault.site];
  const location: Location | undefined =
    // Functions are guarded too, but the loop that calls them is the one to blame.
    (await firstThatIs("loop", guards)) ??
    guards[0] ??
    // In `onClick={save()}` the mistake is the call, however far down the state is set.
    (fault.setsInRender ? await firstThatIs("called-handler", mapped) : undefined) ??
    mapped.find(Boolean) ??
    (await findDeclaration(fault.declaration, files, compiler)) ??
    (site && { file: site.file ?? 0, range: site.range });
  return { stack: [headline(fault), ...lines].join("\n"), location };
}

/** `declaration` is `file#Name`. */
export async function findDeclaration(
  declaration: string | undefined,
  files: ReturnType<typeof filesOf>,
  compiler: Compiler,
): Promise<Location | undefined> {
  if (!declaration) return undefined;
  const mark = declaration.lastIndexOf("#");
  const file = mark > 0 ? files.findIndex(({ name }) => name === declaration.slice(0, mark)) : 0;
  const found = files[file];
  const range = found && (await compiler.ask("declarationRange", found.code, found.name, declaration.slice(mark + 1)));
  return range ? { file, range } : undefined;
}
