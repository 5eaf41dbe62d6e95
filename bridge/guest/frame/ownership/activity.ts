// One mounted effect. An edit may remove it, or run it again, while its code stays in the source.
import type { Activity as ActivityView } from "../../../protocol/renderer.js";
import type { Lineage } from "../render/revision.js";
import { frame } from "../state.js";
import { claimChanges, withdrawClaims } from "./claims.js";
import { acting } from "./caller.js";
import { searching } from "./lookups.js";
import { type Effect, Owner } from "./owner.js";
import { savePage } from "./page.js";

let lastId = 0;

export class Activity implements ActivityView, Effect {
  readonly id = ++lastId;
  readonly owners = new Set<Owner>();
  hasEnded = false;
  readonly #lineage: Lineage;

  constructor(lineage: Lineage) {
    this.#lineage = lineage;
  }

  run<T>(task: () => T, lookups?: (() => unknown[])[]): T {
    const revision = this.#lineage.current;
    if (!revision.keepsValues) return task();
    const [outer, outerLookups, page] = [acting.owner, searching.lookups, savePage()];
    searching.lookups = lookups;
    acting.owner = new Owner(revision, [], this);
    try {
      return task();
    } finally {
      acting.owner = outer;
      searching.lookups = outerLookups;
      claimChanges(this.#lineage, this, page);
    }
  }

  end(): void {
    // If another program has taken its place, all that the lineage owns is about to end.
    if (frame.visible?.lineage !== this.#lineage) return;
    this.hasEnded = true;
    for (const owner of this.owners) owner.end();
    withdrawClaims(this.#lineage, this);
  }
}
