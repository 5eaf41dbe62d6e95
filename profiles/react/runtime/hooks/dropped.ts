// What an edit has done with the screen's state. The render's result names what it could not keep.
import type { DroppedState, RevisionView, Succession } from "../../../../bridge/protocol/renderer.js";
import { type Fiber, type Hook, linksOf, seedOf, stateOf, twinOf } from "../internals.js";
import { areAlike } from "./alike.js";

interface Account {
  /** Every instance of a component would say the same, so each is kept under its own text. */
  dropped: Map<string, DroppedState>;
  /** The components that the revision has mounted. */
  arrivals: Set<string>;
  hasKeptState?: boolean;
}

const accounts = new WeakMap<RevisionView, Account>();
/** The declaration that has a mounted component's first hook. It may be a component that is made by a call. */
const declarations = new WeakMap<Fiber, string>();

function accountOf(revision: RevisionView): Account {
  if (!accounts.has(revision)) accounts.set(revision, { dropped: new Map(), arrivals: new Set() });
  return accounts.get(revision)!;
}

/** Whether it is a state, and holds something else than it started with. Only then is there anything to lose. */
export function hasBeenSet(link: Hook): boolean {
  const first = seedOf(link);
  return !!first && !areAlike(first.value, stateOf(link));
}

export function noteDropped(revision: RevisionView, state: DroppedState): void {
  accountOf(revision).dropped.set(JSON.stringify(state), state);
}

export function noteArrival(fiber: Fiber, declaration: string, revision: RevisionView | undefined): void {
  if (declarations.has(fiber)) return;
  declarations.set(fiber, declaration);
  if (revision) accountOf(revision).arrivals.add(declaration);
}

/** A component that an edit takes away is no loss. One that it mounts again elsewhere is. */
export function noteDeparture(fiber: Fiber, revision: RevisionView): void {
  const declaration = declarations.get(fiber) ?? declarations.get(twinOf(fiber)!);
  if (declaration && accountOf(revision).arrivals.has(declaration) && linksOf(fiber).some(hasBeenSet))
    noteDropped(revision, { declaration, cause: "remounted" });
}

export function noteKept(revision: RevisionView): void {
  accountOf(revision).hasKeptState = true;
}

export function closeAccount(revision: RevisionView): Omit<Succession, "reassigned"> {
  const { dropped, hasKeptState = false } = accountOf(revision);
  accounts.delete(revision);
  return { dropped: Array.from(dropped.values()), hasKeptState };
}
