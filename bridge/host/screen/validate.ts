// Whatever the guest sends is rebuilt here, field by field and within bounds, before the host uses it.
import { INTERNAL_ERROR, RpcError } from "../../protocol/errors.js";
import type { FaultKind } from "../../protocol/guest.js";
import {
  ATTRIBUTE_COUNT,
  ATTRIBUTE_LIMIT,
  type ConsoleLine,
  type ElementDescriptor,
  type ElementSummary,
  FRAME_COUNT,
  type GuestFault,
  type InspectedElement,
  type Inspection,
  MESSAGE_LIMIT,
  NAME_LIMIT,
  TEXT_LIMIT,
} from "../../protocol/messages.js";
import { isSafeId, safeTag } from "../../protocol/names.js";

/** The other kinds are the host's own findings. */
const GUEST_FAULTS: FaultKind[] = ["error", "unhandledrejection", "blocked", "warning"];
const MAX_ELEMENTS = 1_000_000;
const MAX_SCREEN = 2000;

export function fields(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value ? (value as Record<string, unknown>) : {};
}

export function list(value: unknown, most: number): unknown[] {
  return Array.isArray(value) ? Array.from(value.slice(0, most)) : [];
}

export function text(value: unknown, most: number): string {
  // A cut must not leave half of a surrogate pair.
  return typeof value === "string" ? value.slice(0, most).replace(/[\ud800-\udbff]$/, "") : "";
}

function whole(value: unknown): number | undefined {
  return typeof value === "number" && value === (value & 0x7fff_ffff) ? value : undefined;
}

/** The first choice is the fallback. */
function oneOf<T>(value: unknown, choices: T[]): T {
  return choices.includes(value as T) ? (value as T) : choices[0]!;
}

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

export function readDescriptor(value: unknown): ElementDescriptor {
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
  const { site, callSites, owner, instance } = fields(value);
  const count = whole(fields(instance).count) || 1;
  return {
    ...readDescriptor(value),
    site: whole(site) ?? null,
    callSites: list(callSites, 32).flatMap((each) => whole(each) ?? []),
    owner: whole(owner) ?? null,
    instance: { index: Math.min(whole(fields(instance).index) ?? 0, count - 1), count },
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

export function readFault(value: unknown): GuestFault {
  const given = fields(value);
  return {
    kind: oneOf(given.kind, GUEST_FAULTS),
    name: text(given.name, 64),
    message: text(given.message, MESSAGE_LIMIT),
    count: whole(given.count) || 1,
    revision: whole(given.revision),
    frames: list(given.frames, FRAME_COUNT)
      .map(fields)
      .map(({ name, module, line, column }) => ({
        name: text(name, 64),
        module: whole(module) ?? 0,
        line: whole(line) || 1,
        column: whole(column) || 1,
      })),
    site: whole(given.site),
    loops: list(given.loops, 32)
      .map(fields)
      .map(({ module, mark }) => ({ module: whole(module) ?? 0, mark: whole(mark) ?? 0 })),
    componentStack: text(given.componentStack, MESSAGE_LIMIT) || undefined,
  };
}

export function readConsoleLine(value: unknown): ConsoleLine {
  const { level, text: line } = fields(value);
  return { level: oneOf(level, ["log", "info", "warn", "error", "debug"]), text: text(line, MESSAGE_LIMIT) };
}
