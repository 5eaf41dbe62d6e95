// From the elements that a host names to the JSX behind them.
import type { EditContext, Site } from "../../../../wasm/js/index.js";
import { RpcError, STALE_ELEMENT_REFERENCE } from "../../../protocol/errors.js";
import type { InspectedElement, Inspection } from "../../../protocol/messages.js";
import { expect } from "../../expect.js";
import type { Connection } from "../link/connection.js";
import { filesOf, type Program } from "../render/program.js";
import type { Revisions } from "../render/revisions.js";
import { readInspection } from "../select/validate.js";

export function expectTargets(targets: unknown, method: string): asserts targets is string[] {
  expect(
    Array.isArray(targets) && targets.every((each) => typeof each === "string"),
    `${method} takes a list of refs or ids.`,
  );
}

/** `found` has an answer for each target, null where it is stale. */
export function expectLive(targets: string[], found: unknown[]): void {
  const refs = targets.filter((_, index) => !found[index]);
  if (refs.length) throw new RpcError(STALE_ELEMENT_REFERENCE, `No longer on the screen: ${refs.join(", ")}`, { refs });
}

export interface Inspected {
  program: Program | undefined;
  selection: InspectedElement[];
  screen: Inspection["screen"];
}

export async function inspect(connection: Connection, revisions: Revisions, targets: string[]): Promise<Inspected> {
  const { revision, selection, screen } = readInspection(await connection.ask("inspect", targets), targets.length);
  expectLive(targets, selection);
  const unique = new Map((selection as InspectedElement[]).map((element) => [element.id, element]));
  return {
    program: revisions.get(revision) ?? revisions.draft ?? revisions.current,
    selection: [...unique.values()],
    screen,
  };
}

export async function assembleContext(
  { program, selection, screen }: Inspected,
  revisions: Revisions,
): Promise<EditContext> {
  expect(program, "Nothing has been rendered, so there is no source to give a context for.");
  const { result } = program;
  // Only the sites that are named cross into the wasm.
  const sites: Site[] = [];
  const renumber = (index: number | null) => {
    const site = index === null ? undefined : result.sites[index];
    return site ? [sites.push(site) - 1] : [];
  };
  const elements = selection.map(({ ref: _ref, site, callSites, ...element }) => ({
    ...element,
    site: renumber(site)[0] ?? null,
    callSites: callSites.flatMap(renumber),
  }));
  const { profile, language } = result;
  const transformer = await revisions.loadTransformer();
  return transformer.editContext({ profile, language, files: filesOf(result), sites, selection: elements, screen });
}
