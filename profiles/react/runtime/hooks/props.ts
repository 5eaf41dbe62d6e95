// Whether an edit has changed a prop. Its value alone does not say: a function is new on every render, and so is
// sample data that is drawn at random. So the props of the source's components know the code that gave them.
import { areAlike } from "./alike.js";
import type { Input } from "./sites.js";

export type Props = Record<string, unknown>;

interface Origin {
  /** By the prop's name, with every spread under `...`. A literal has none. */
  inputs: Map<string, Input>;
  /** The props of the component that gave them. */
  above: Props | undefined;
}

const origins = new WeakMap<object, Origin>();
/** By the revision's id, since state can keep a value long after the edit that made it. */
const renewed = new WeakMap<object, number>();

export function noteOrigin(props: Props, origin: Origin): void {
  origins.set(props, origin);
}

export function hasOrigin(props: Props): boolean {
  return origins.has(props);
}

/** One edit's answers. */
export class PropChanges {
  readonly #revision: number;
  readonly #known = new Map<Props, Map<string, boolean>>();

  constructor(revision: number) {
    this.#revision = revision;
  }

  /** With no name, it asks of all but the children. */
  has(before: Props | undefined, after: Props | undefined, name: string | undefined): boolean {
    if (!before || !after || before === after) return false;
    if (name === undefined)
      return Object.keys({ ...before, ...after }).some((each) => each !== "children" && this.has(before, after, each));
    const known = this.#known.get(after) ?? new Map<string, boolean>();
    if (!known.has(name)) this.#known.set(after, known.set(name, this.#compare(before, after, name)));
    return known.get(name)!;
  }

  /** Says that a function or an object differs from the one whose place it takes, wherever it is handed. */
  renew(value: unknown): void {
    if (Object(value) === value) renewed.set(value as object, this.#revision);
  }

  isRenewed(value: unknown): boolean {
    return renewed.get(value as object) === this.#revision;
  }

  #compare(before: Props, after: Props, name: string): boolean {
    if (areAlike(before[name], after[name])) return false;
    const [old, now] = [origins.get(before), origins.get(after)];
    const [was, input] = [old, now].map((origin) => origin?.inputs.get(name) ?? origin?.inputs.get("..."));
    if (!input?.hash || input.hash !== was?.hash || this.isRenewed(after[name])) return true;
    const isSpread = !now!.inputs.has(name);
    return input.parameters.some(([, member]) =>
      this.has(old!.above, now!.above, member ?? (isSpread ? name : member)),
    );
  }
}
