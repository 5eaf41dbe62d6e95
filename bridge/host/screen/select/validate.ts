// Rebuilds what the guest says of its elements, as link/validate.ts does the rest.
import { type Reach, type Seen, type Sight, SIGHT_LIMITS } from "../../../protocol/edit.js";
import { INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import type {
  ElementDescriptor,
  ElementSummary,
  InspectedElement,
  Inspection,
  Rect,
} from "../../../protocol/inspect.js";
import { ATTRIBUTE_COUNT, ATTRIBUTE_LIMIT, NAME_LIMIT, TEXT_LIMIT } from "../../../protocol/messages.js";
import { isSafeId, safeTag } from "../../../protocol/names.js";
import { fields, list, oneOf, text, whole } from "../link/validate.js";

const MAX_ELEMENTS = 1_000_000;
const MAX_SCREEN = 2000;
const MAX_OTHERS = 4;
const MAX_PIXELS = 1e8;
const MAX_LEVELS = 32;

function readName(value: unknown): { id: string; tag: string } {
  const { id, tag } = fields(value);
  if (!isSafeId(id)) throw new RpcError(INTERNAL_ERROR, "The frame sent a malformed element id.");
  return { id, tag: safeTag(text(tag, 64)) };
}

export function readSummary(value: unknown): ElementSummary {
  return { ...readName(value), ref: text(fields(value).ref, 64).replace(/[^\w#]/g, "") };
}

export function readSummaries(value: unknown): ElementSummary[] {
  return list(value, MAX_ELEMENTS).map(readSummary);
}

export function readRect(value: unknown): Rect {
  const { x, y, width, height } = fields(value);
  const bounded = (it: unknown, least = -MAX_PIXELS) =>
    Math.min(Math.max((typeof it === "number" && it) || 0, least), MAX_PIXELS);
  return { x: bounded(x), y: bounded(y), width: bounded(width, 0), height: bounded(height, 0) };
}

export function readContent(value: unknown): Omit<ElementDescriptor, "rect"> {
  const given = fields(value);
  const attributes = Object.entries(Array.isArray(given.attributes) ? {} : fields(given.attributes))
    .slice(0, ATTRIBUTE_COUNT)
    .map(([name, content]) => [text(name, 64), text(content, ATTRIBUTE_LIMIT)]);
  return {
    ...readSummary(value),
    text: text(given.text, TEXT_LIMIT),
    attributes: Object.fromEntries(attributes),
    name: text(given.name, NAME_LIMIT) || null,
  };
}

/** One answer for each of `count` questions. */
export function readEach<T>(value: unknown, count: number, read: (answer: unknown) => T): (T | null)[] {
  const answers = list(value, count);
  return Array.from({ length: count }, (_, index) => (answers[index] ? read(answers[index]) : null));
}

function readInspected(value: unknown): InspectedElement {
  const { site, callSites, instance } = fields(value);
  const count = whole(fields(instance).count) || 1;
  return {
    ...readContent(value),
    site: whole(site) ?? null,
    callSites: list(callSites, 32).flatMap((each) => whole(each) ?? []),
    instance: { index: Math.min(whole(fields(instance).index) ?? 0, count - 1), count },
  };
}

/** Null for an element that is stale. */
export function readReach(value: unknown): Reach | null {
  if (!value) return null;
  const given = fields(value);
  return {
    revision: whole(given.revision) ?? 0,
    site: whole(given.site) ?? null,
    count: whole(given.count) || 1,
    reaches: given.reaches === true,
    others: list(given.others, MAX_OTHERS).map(readSummary),
    whole: given.whole ? readSummary(given.whole) : null,
  };
}

export function readSight(value: unknown): Sight | undefined {
  const { own, classes, peers } = fields(value);
  const { characters } = SIGHT_LIMITS;
  const readSeen = (seen: unknown): Seen => {
    const { site, shown, owners, rows } = fields(seen);
    return {
      site: whole(site) ?? 0,
      shown: typeof shown === "string" ? text(shown, characters) : null,
      owners: list(owners, MAX_LEVELS).map((each) => whole(each) ?? 0),
      rows: list(rows, MAX_LEVELS / 4)
        .map(fields)
        .map((row) => ({
          site: whole(row.site) ?? 0,
          key: typeof row.key === "string" ? text(row.key, TEXT_LIMIT) : null,
          index: whole(row.index) ?? 0,
          count: whole(row.count) ?? 0,
          texts: list(row.texts, SIGHT_LIMITS.texts).map((each) => text(each, 200)),
        })),
    };
  };
  if (!own) return undefined;
  return {
    own: readSeen(own),
    classes: text(classes, characters),
    peers: list(peers, SIGHT_LIMITS.peers).map(readSeen),
  };
}

export function readInspection(value: unknown, count: number): Inspection {
  const { revision, selection, screen } = fields(value);
  return {
    revision: whole(revision) ?? 0,
    selection: readEach(selection, count, readInspected),
    screen: list(screen, MAX_SCREEN + count).map((element) => ({
      ...readName(element),
      relation: oneOf(fields(element).relation, ["sibling", "selected", "ancestor", "child"]),
      role: /^[a-z-]{1,24}$/.exec(text(fields(element).role, 25))?.[0] ?? null,
    })),
  };
}
