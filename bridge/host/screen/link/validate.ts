// Whatever the guest sends is rebuilt here, field by field and within bounds, before the host uses it.
import type { ConsoleLine, GuestFault } from "../../../protocol/faults.js";
import type { FaultKind } from "../../../protocol/guest.js";
import { FRAME_COUNT, MESSAGE_LIMIT } from "../../../protocol/messages.js";
import type { Shown } from "../../../protocol/render.js";
import type { DroppedState } from "../../../protocol/renderer.js";

/** The other kinds are the host's own findings. */
const GUEST_FAULTS: FaultKind[] = ["error", "unhandledrejection", "blocked", "warning"];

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

export function whole(value: unknown): number | undefined {
  return typeof value === "number" && value === (value & 0x7fff_ffff) ? value : undefined;
}

/** The first choice is the fallback. */
export function oneOf<T>(value: unknown, choices: T[]): T {
  return choices.includes(value as T) ? (value as T) : choices[0]!;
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
    declaration: text(given.declaration, 1024) || undefined,
    setsInRender: given.setsInRender === true,
    loops: list(given.loops, 32)
      .map(fields)
      .map(({ module, mark }) => ({ module: whole(module) ?? 0, mark: whole(mark) ?? 0 })),
    componentStack: text(given.componentStack, MESSAGE_LIMIT) || undefined,
    crashed: whole(given.crashed),
  };
}

/** Undefined for any other answer to a render. */
export function readShown(value: unknown): Shown | undefined {
  const { shown, wasLoading, misfit, dropped, continues, fellBack, path } = fields(value);
  if (shown !== true) return undefined;
  return {
    shown,
    wasLoading: wasLoading === true,
    misfit: misfit ? readFault(misfit) : undefined,
    dropped: list(dropped, 20).map(readDropped),
    continues: continues === true,
    fellBack: fellBack ? readFault(fellBack) : undefined,
    path: readPath(path),
  };
}

function readDropped(value: unknown): DroppedState {
  const { declaration, name, cause } = fields(value);
  return {
    declaration: text(declaration, 1000),
    name: text(name, 100),
    cause: oneOf(cause, ["remounted", "seed", "replaced", "store"]),
  };
}

export function readConsoleLine(value: unknown): ConsoleLine {
  const { level, text: line } = fields(value);
  return { level: oneOf(level, ["log", "info", "warn", "error", "debug"]), text: text(line, MESSAGE_LIMIT) };
}

/** A path within the screen. A host that puts it in a link must not be led to another site. */
export function readPath(value: unknown): string {
  const { pathname, search, hash } = new URL(`https://app.invalid/${text(value, 2048).replace(/^[/\\\s]+/, "")}`);
  return pathname.replace(/^\/+/, "/") + search + hash;
}
