// From the elements that a host names to the JSX behind them.
import type { EditContext, Site } from "../../../../wasm/js/index.js";
import { RpcError, STALE_ELEMENT_REFERENCE } from "../../../protocol/errors.js";
import type { InspectedElement } from "../../../protocol/inspect.js";
import { expect } from "../../expect.js";
import { filesOf } from "../compiler/build.js";
import { extend } from "../link/extend.js";
import type { Parts } from "../parts.js";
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

export async function createEditContext(parts: Parts, targets: string[]): Promise<EditContext> {
  const { compiler, connection, revisions } = parts;
  expectTargets(targets, "createEditContext");
  const answer = await extend(connection).ask("inspect", targets);
  const { revision, selection: found, screen } = readInspection(answer, targets.length);
  expectLive(targets, found);
  const selection = [...new Map((found as InspectedElement[]).map((element) => [element.id, element])).values()];
  const build = (revisions.get(revision) ?? revisions.draft ?? revisions.current)?.build;
  expect(build, "Nothing has been rendered, so there is no source to give a context for.");
  const { result } = build;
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
  return compiler.ask("editContext", { profile, language, files: filesOf(build), sites, selection: elements, screen });
}
