// Who is to blame for a call. Libraries outlive revisions, and so must what they start for themselves.
import type { Part } from "../../../protocol/render.js";
import type { Revision } from "../render/revision.js";
import { type CallPlace, callingCode } from "../render/scripts.js";
import { frame } from "../state.js";
import { Owner, ownerOf } from "./owner.js";
import { runnersOf } from "./running.js";

/** The owner of the timer that is firing, or of the effect that is running. */
export const acting: { owner?: Owner | undefined } = {};

/** The owner of the code that is calling. Undefined for a library, and null for code that should have stopped. */
export function caller(throughLibraries?: boolean): Owner | null | undefined {
  const places = callingCode(throughLibraries);
  const [runner] = places[0] ? runnersOf(places[0].code) : [];
  return places[0] && ownerIn(runner?.lineage.shown ? runner.lineage.current : runner, places);
}

/** The same, where the revision at work is known. */
export function ownerIn(revision: Revision | undefined, places?: CallPlace[]): Owner | null {
  if (!revision || revision.phase === "closed") return heir();
  if (!revision.keepsValues) return ownerOf(revision);
  const { lineage } = revision;
  const around = (places ?? callingCode(true)).flatMap(({ code, offset }) => code.partsAt(offset));
  const isAlive = ({ hash }: Part) => lineage.open.some((open) => open.has(hash));
  // A component's own code changes with its markup, so it answers only for what nothing smaller does.
  const small = around.filter(({ draws }) => !draws);
  const parts = (small.length ? small : around.slice(0, 1)).filter(isAlive);
  const outer = acting.owner?.revision.lineage === lineage ? acting.owner : undefined;
  if (around.length && !around.some(isAlive) && !outer && !(self.event instanceof UIEvent)) return null;
  const all = new Map([...(outer?.parts ?? []), ...parts].map((part) => [part.hash, part]));
  return new Owner(revision, [...all.values()], outer?.activity);
}

/**
 * Who answers for a closed revision's code. State can keep such code, an object in a ref for one, and then the
 * screen that calls it does. The tail of a promise has nobody.
 */
function heir(): Owner | null {
  const places = callingCode(true);
  const [live] = places.flatMap(({ code }) => runnersOf(code));
  if (live) return ownerIn(live.atWork, places);
  return acting.owner ?? (self.event instanceof UIEvent && frame.visible ? ownerOf(frame.visible) : null);
}

type Method = (this: never, ...args: never[]) => unknown;

/** Replaces a method, if the engine has it, with one that is given the original. */
export function wrap<Target extends object, Name extends keyof Target>(
  target: Target | undefined,
  name: Name,
  replace: (original: Target[Name]) => Method,
): void {
  if (target?.[name]) target[name] = replace(target[name]) as Target[Name];
}
