// Does to an element what a person could, and refuses what they could not.
import { entryOf, frame, isWithin, parentOf, placeOf, resolve, scrollWithinFrame } from "../../guest/frame/core.js";
import type { Action, ActRefusal, LookMethods } from "../../protocol/look.js";
import { safeTag } from "../../protocol/names.js";
import { exposed, isDisabled, nameOf, roleOf, squeeze, topOf } from "../tree.js";
import { click, elementAt, focus, hover, pause, type Point, send } from "./events.js";
import { enter, isField, press } from "./keys.js";

const MAX_CHOICES = 20;
/** How often, and at what intervals, it looks again for a list of options, or under a layer that is fading out. */
const PATIENCE = { times: 12, ms: 50 };

type Outcome = ActRefusal | null;

export const act: LookMethods["act"] = async ({ target, action }) => {
  const node = typeof target === "string" ? resolve(target)?.node : named(target.role, target.name);
  if (!(node instanceof Element)) return node ?? { reason: "missing" };
  frame.isActedOn = true;
  const outcome = await perform(node, action);
  await pause();
  return outcome;
};

/** A name that is equal counts before one that only holds the text. */
function named(role: string, name = ""): Element | ActRefusal {
  const all = Array.from(exposed(topOf())).filter((node) => roleOf(node) === role);
  const names = all.map((node) => nameOf(node) || (role === "combobox" ? squeeze(node.textContent!) : ""));
  const equal = all.filter((_, at) => names[at] === name);
  const found = equal.length ? equal : all.filter((_, at) => names[at]!.toLowerCase().includes(name.toLowerCase()));
  return found.length === 1
    ? found[0]!
    : { reason: found.length ? "ambiguous" : "missing", choices: names.slice(0, MAX_CHOICES) };
}

async function perform(given: Element, action: Action): Promise<Outcome> {
  const isTyped = "fill" in action || "select" in action;
  const node = (isTyped && given instanceof HTMLLabelElement && given.control) || given;
  if (!node.getClientRects().length || getComputedStyle(node).visibility !== "visible") return { reason: "hidden" };
  if ("scroll" in action)
    return (scrollWithinFrame(node as HTMLElement, { block: "nearest", inline: "nearest", behavior: "instant" }), null);
  if (!("hover" in action) && isDisabled(node)) return { reason: "disabled" };
  const aimed = await aim(node);
  if ("reason" in aimed) return aimed;

  if ("hover" in action) await hover(aimed.hit, aimed.at);
  else if ("click" in action) await click(aimed.hit, aimed.at);
  else if ("select" in action)
    return node instanceof HTMLSelectElement ? choose(node, action.select) : pick(node, aimed, action.select);
  else if ("press" in action) {
    if (!isWithin(document.activeElement, node)) focus(node);
    await press(isWithin(document.activeElement, node) ? document.activeElement! : node, action.press);
  } else {
    if (isField(node) ? node.readOnly : !(node as HTMLElement).isContentEditable)
      return { reason: isField(node) ? "disabled" : "unfit" };
    focus(node);
    await pause();
    enter(node as HTMLElement, action.fill);
    send(node, Event, "change");
  }
  return null;
}

interface Aim {
  hit: Element;
  at: Point;
}

/** Scrolls to the element, and finds a point at which a press would reach it. */
async function aim(node: Element): Promise<Aim | ActRefusal> {
  const labels = Array.from((node as HTMLInputElement).labels ?? []);
  const isThrough = getComputedStyle(node).pointerEvents === "none";
  const reaches = (hit: Element | null): hit is Element =>
    !!hit &&
    ([node, ...labels].some((it) => isWithin(hit, it)) ||
      (isThrough && isWithin(node, hit) && hit !== document.documentElement));
  let cover: Element | null = null;
  for (let time = 0; time < PATIENCE.times; time++) {
    for (const block of [undefined, "nearest", "center"] as const) {
      if (block) scrollWithinFrame(node as HTMLElement, { block, inline: block, behavior: "instant" });
      for (const at of [node, ...labels].flatMap(pointsIn)) {
        const hit = elementAt(at);
        if (reaches(hit)) return { hit, at };
        if (!cover || cover === document.documentElement) cover = hit;
      }
    }
    if (!document.getAnimations().some(({ playState }) => playState === "running")) break;
    await pause(PATIENCE.ms);
  }
  if (!cover) return { reason: "hidden" };
  while (cover && !entryOf(cover)) cover = parentOf(cover);
  const entry = entryOf(cover);
  return { reason: "covered", by: entry && { id: entry.id, ref: entry.ref, tag: safeTag(cover!.localName) } };
}

/** The middle of what is in view of it, and then a point towards each corner. */
function pointsIn(node: Element): Point[] {
  const { left, top, right, bottom } = node.getClientRects()[0] ?? new DOMRect();
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
  const shares =
    width > 0 && height > 0
      ? ([
          [0.5, 0.5],
          [0.2, 0.2],
          [0.8, 0.2],
          [0.2, 0.8],
          [0.8, 0.8],
        ] as const)
      : [];
  return shares.map(([across, down]) => ({ clientX: x + width * across, clientY: y + height * down }));
}

const isSame = (one: string, other: string) => squeeze(one).toLowerCase() === squeeze(other).toLowerCase();

function choose(node: HTMLSelectElement, wanted: string): Outcome {
  const options = Array.from(node.options);
  const option = options.find(({ value }) => value === wanted) ?? options.find(({ label }) => isSame(label, wanted));
  if (!option) return { reason: "no-option", choices: options.slice(0, MAX_CHOICES).map(({ label }) => label) };
  if (option.disabled) return { reason: "disabled" };
  focus(node);
  option.selected = true;
  for (const type of ["input", "change"]) send(node, Event, type);
  return null;
}

/** A list that is drawn by hand is opened, and its option clicked. */
async function pick(node: Element, { hit, at }: Aim, wanted: string): Promise<Outcome> {
  const role = roleOf(node);
  const isList = role === "listbox" || role === "radiogroup";
  if (!isList && role !== "combobox" && !node.hasAttribute("aria-haspopup")) return { reason: "unfit" };
  const opens = !isList && node.getAttribute("aria-expanded") !== "true";
  if (opens) await click(hit, at);
  let options: Element[] = [];
  for (let time = 0; time < PATIENCE.times && !options.length; time++) {
    await pause(PATIENCE.ms);
    const list = isList ? node : (document.getElementById(node.getAttribute("aria-controls") ?? "") ?? topOf());
    options = Array.from(exposed(list)).filter((it) => /^(option|radio|menuitem\w*)$/.test(roleOf(it) ?? ""));
  }
  const option =
    options.find((it) => valuesOf(it).includes(wanted)) ?? options.find((it) => isSame(nameOf(it), wanted));
  const outcome: Outcome = option
    ? await perform(option, { click: true })
    : { reason: "no-option", choices: options.slice(0, MAX_CHOICES).map(nameOf) };
  if (outcome && opens && options[0]) await press(options[0], "Escape");
  return outcome;
}

/** A library's option has its value only as a prop. */
function valuesOf(option: Element): unknown[] {
  const site = placeOf(entryOf(option))?.site;
  const use = site === undefined ? undefined : frame.renderer?.useOf(option, site);
  return [option.getAttribute("data-value"), option.getAttribute("value"), use?.prop("value")];
}
