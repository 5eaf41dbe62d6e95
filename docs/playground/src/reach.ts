// How far an edit to the selection reaches. An edit changes JSX, and one piece of JSX may make many elements.
import type { EditContext, Range, Sandbox } from "vivarium-oxc";

/** A piece of JSX, one picked element that leads to it, and how many elements it makes. */
export interface Target {
  ref: string;
  count: number;
}

export interface Reach {
  picked: number;
  /** Where classes and attributes are set, and what Remove takes away. */
  targets: Target[];
  /** Where a new text goes. That of `<b>{children}</b>` is written where its component is used. */
  textTargets: Target[];
}

interface Site {
  file: number;
  range: Range;
}

const PASSES_CHILDREN = /(?<!=)\{\s*((this\.)?props\.)?children\s*\}/;

export function jsxAt({ source }: EditContext, { file, range }: Site): string {
  return (source.files[file]?.code ?? source.code).slice(range.start.offset, range.end.offset);
}

export async function reachOf(sandbox: Sandbox, context: EditContext, refs: string[]): Promise<Reach> {
  const targets = new Map<string, Target>();
  const textTargets = new Map<string, Target>();
  const keyOf = ({ file, range }: Site) => `${file}:${range.start.offset}`;
  for (const [index, { file, range, instance, callSites = [] }] of context.selection.entries()) {
    if (file === undefined || !range) continue;
    const ref = refs[index]!;
    const own = { file, range };
    const target = { ref, count: instance?.count ?? 1 };
    if (!targets.has(keyOf(own))) targets.set(keyOf(own), target);

    let written: Site = own;
    for (const use of callSites) {
      if (PASSES_CHILDREN.test(jsxAt(context, written)) && !encloses(use, written)) written = use;
    }
    // The rows of a list share their JSX, and each has a text of its own.
    const { text } = await sandbox.editable(ref);
    const key = `${keyOf(written)} ${text.ok && (text.count < target.count && written === own ? index : text.value)}`;
    if (!textTargets.has(key)) textTargets.set(key, { ref, count: text.ok ? text.count : target.count });
  }
  return { picked: refs.length, targets: [...targets.values()], textTargets: [...textTargets.values()] };
}

function encloses(outer: Site, { file, range }: Site): boolean {
  return (
    outer.file === file && outer.range.start.offset <= range.start.offset && outer.range.end.offset >= range.end.offset
  );
}

export const countOf = (targets: Target[]) => targets.reduce((sum, { count }) => sum + count, 0);

export const elements = (count: number) => `${count} ${count === 1 ? "element" : "elements"}`;

export function describeReach({ picked, targets, textTargets }: Reach): string {
  const [count, texts] = [countOf(targets), countOf(textTargets)];
  if (!count) return "No markup made this, so there is nothing to edit.";
  const others = count > picked ? `: the ${picked} picked, and ${count - picked} more from the same markup` : "";
  return `An edit will change ${elements(count)}${others}.${texts === count ? "" : ` A new text will change ${texts}.`}`;
}
