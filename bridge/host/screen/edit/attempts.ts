// Where an edit is made: in the element's own JSX, where its value is written, or where its component is used.
import type { GraphEditResult } from "../../../../wasm/js/graph.js";
import type { Edit } from "../../../../wasm/js/index.js";
import type { Aspect, Reach } from "../../../protocol/edit.js";
import { type Build, filenameOf, filesOf } from "../compiler/build.js";
import type { Parts } from "../parts.js";
import { readReach, readSight } from "../select/validate.js";

/** Through how many components an edit is followed outwards. */
const MAX_DEPTH = 16;

/** What came of an edit to one element. There is no `edited` if no JSX is behind it. */
export interface Attempt extends Pick<Reach, "others" | "whole"> {
  edited?: GraphEditResult;
  filename?: string | undefined;
}

/** One piece of JSX that an edit may be made in. */
interface Spot extends Reach {
  target: string;
  depth: number;
  site: number;
  build: Build;
}

const isSpot = (found: Reach | undefined): found is Spot => !!found && "build" in found;
const isComputed = (edited: GraphEditResult) => !edited.ok && edited.diagnostics[0]?.code === "edit-computed";

export class Attempts {
  readonly #parts: Parts;
  readonly #edit: Edit;
  readonly #only: boolean;
  readonly #aspect: Aspect;
  /** It changes some of the classes or styles, and leaves the rest. */
  readonly #isPartial: boolean;

  /** A malformed edit is refused by the transformer, whatever is made of it here. */
  constructor(parts: Parts, edit: Edit, only: boolean) {
    const { text, className, classes, style, attribute } = Object(edit) as Record<string, unknown>;
    const prop = (className ?? classes) !== undefined ? "className" : style !== undefined ? "style" : attribute;
    this.#parts = parts;
    this.#edit = edit;
    this.#only = only;
    this.#aspect = text !== undefined ? "text" : typeof prop === "string" ? { prop } : "all";
    this.#isPartial = (classes ?? style) !== undefined;
  }

  /** Undefined for an element that is stale. */
  async at(target: string): Promise<Attempt | undefined> {
    const first = await this.#find(target, 0);
    if (!isSpot(first)) return first;
    const aspect = this.#aspect;
    const way =
      aspect === "text" ? this.#setText(first) : aspect === "all" ? this.#setAll(first) : this.#setProp(first);
    let [spot, edited] = await way;
    if (edited.ok && this.#only && edited.count > 1) {
      const message = `The edit would change ${edited.count} elements, and not this one alone.`;
      edited = await this.#refuse(
        spot,
        "edit-shared",
        message,
        "Leave out `only`, or give the element code of its own.",
      );
    }
    return { edited, filename: filenameOf(spot.build), others: spot.others, whole: first.whole };
  }

  async #find(target: string, depth: number): Promise<Spot | Reach | undefined> {
    const { connection, revisions } = this.#parts;
    const reach = readReach(await connection.ask("reach", { target, aspect: this.#aspect, depth }));
    const build = reach && (revisions.get(reach.revision) ?? revisions.current)?.build;
    return build && reach.site !== null ? { ...reach, target, depth, build } : (reach ?? undefined);
  }

  /** The use of the component that holds a spot. */
  async #outer({ target, depth }: Spot): Promise<Spot | undefined> {
    const found = depth < MAX_DEPTH ? await this.#find(target, depth + 1) : undefined;
    return isSpot(found) ? found : undefined;
  }

  async #own(spot: Spot): Promise<GraphEditResult> {
    const { build, site, count } = spot;
    const edited = this.#isPartial ? await this.#follow(spot) : undefined;
    const own = edited ?? (await this.#parts.compiler.edit(build, { site, count, edit: this.#edit }));
    return own.ok && !spot.reaches ? this.#outOfReach(spot) : own;
  }

  async #follow({ target, depth, build, site, count }: Spot): Promise<GraphEditResult | undefined> {
    const { compiler, connection } = this.#parts;
    const question = { target, aspect: this.#aspect, depth, ofSite: this.#isPartial };
    const sight = readSight(await connection.ask("sight", question));
    // A text may be that of an element inside the one that is named.
    const at = this.#aspect === "text" ? sight?.own.site : site;
    return sight && compiler.edit(build, { site: at!, count, edit: this.#edit, sight });
  }

  /** A value is looked for only if the site computes it. If it is not found, the first refusal says more. */
  async #orFollow(spot: Spot, own: GraphEditResult): Promise<GraphEditResult> {
    const mayFollow = isComputed(own) && !this.#isPartial && !spot.build.result.linked?.page;
    const followed = mayFollow && (spot.reaches || this.#aspect === "text") ? await this.#follow(spot) : undefined;
    return followed && !isComputed(followed) ? followed : own;
  }

  async #setText(first: Spot): Promise<[Spot, GraphEditResult]> {
    let [spot, edited] = [first, await this.#own(first)];
    // The label of `<button>{children}</button>` is written where its component is used.
    for (let outer; (await this.#pointsAtChildren(spot, edited)) && (outer = await this.#outer(spot));)
      [spot, edited] = [outer, await this.#own(outer)];
    return [spot, await this.#orFollow(first, edited)];
  }

  async #setProp(first: Spot): Promise<[Spot, GraphEditResult]> {
    let [spot, edited] = [first, await this.#orFollow(first, await this.#own(first))];
    // Where a component passes the prop on, it can be set for this one use.
    while (edited.ok ? edited.yields || (this.#only && edited.count > 1) : isComputed(edited)) {
      const outer = await this.#outer(spot);
      if (!outer?.reaches) break;
      const there = await this.#orFollow(outer, await this.#own(outer));
      if (edited.ok && !there.ok) break;
      [spot, edited] = [outer, there];
    }
    return [spot, edited];
  }

  async #setAll(first: Spot): Promise<[Spot, GraphEditResult]> {
    const own = await this.#own(first);
    if (!own.ok || !this.#only) return [first, own];
    // The root of a component stands for one use of it, and that may be the row of a list.
    let spot = first;
    for (let outer; (outer = await this.#outer(spot))?.reaches;) spot = outer!;
    return [spot, ("remove" in this.#edit && (await this.#follow(spot))) || (await this.#own(spot))];
  }

  async #pointsAtChildren({ build }: Spot, edited: GraphEditResult): Promise<boolean> {
    const reason = !edited.ok && isComputed(edited) && edited.diagnostics[0]!;
    const file = reason && filesOf(build).find(({ name }) => name === reason.file);
    return !!file && (await this.#parts.compiler.ask("syntaxAt", file.code, file.name, reason.range)) === "children";
  }

  #outOfReach(spot: Spot): Promise<GraphEditResult> {
    const [aspect, tag] = [this.#aspect, `\`<${spot.build.result.sites[spot.site]!.tag}>\``];
    const message =
      aspect === "all"
        ? `The element is only a part of what ${tag} draws, and the edit would change all of that.`
        : aspect === "text"
          ? `The element's text is not the text that is written in ${tag}.`
          : `The element does not get its \`${aspect.prop}\` from ${tag}.`;
    const help = `Change the props of ${tag} or the data that it shows, or replace it in the source.`;
    return this.#refuse(spot, "edit-out-of-reach", message, help);
  }

  async #refuse({ build, site }: Spot, code: string, message: string, help: string): Promise<GraphEditResult> {
    const { range, file = 0 } = build.result.sites[site]!;
    const { name, code: text } = filesOf(build)[file]!;
    const finding = { file: name, text, range, code, message, help };
    return { ok: false, diagnostics: [await this.#parts.compiler.ask("diagnose", finding)] };
  }
}
