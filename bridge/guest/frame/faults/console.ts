// Sends the frame's console to the host, as bounded text.
import { type ConsoleLevel, MESSAGE_LIMIT } from "../../../protocol/messages.js";
import { tell } from "../link.js";
import { frame, later } from "../state.js";

const LINES_PER_SECOND = 100;
const MAX_ITEMS = 30;
const MAX_DEPTH = 3;

let lines = 0;

export function watchConsole(): void {
  for (const level of ["log", "info", "warn", "error", "debug"] satisfies ConsoleLevel[]) {
    const print = console[level];
    console[level] = (...values: unknown[]) => {
      if ((frame.loading ?? frame.visible)?.partial) return;
      if (!lines++) later(endSecond, 1000);
      if (lines > LINES_PER_SECOND) return;
      const texts = values.slice(0, MAX_ITEMS).map((value) => (typeof value === "string" ? value : show(value, 0)));
      tell("console", { level, text: texts.map(cut).join(" ").slice(0, MESSAGE_LIMIT) });
      print(...values);
    };
  }
}

function endSecond(): void {
  if (lines > LINES_PER_SECOND) tell("console", { level: "warn", text: `(${lines - LINES_PER_SECOND} lines dropped)` });
  lines = 0;
}

const cut = (text: string) => text.slice(0, MESSAGE_LIMIT);

function show(value: unknown, depth: number): string {
  try {
    if (typeof value === "string") return JSON.stringify(cut(value));
    if (typeof value === "function") return `[function ${value.name}]`;
    if (value instanceof Element) return `<${value.localName}>`;
    if (Object(value) !== value || value instanceof Error || value instanceof Date || value instanceof RegExp) {
      return String(value);
    }
    const isList = Symbol.iterator in (value as object);
    if (depth >= MAX_DEPTH) return isList ? "[…]" : "{…}";
    const parts: string[] = [];
    for (const item of isList ? (value as Iterable<unknown>) : Object.keys(value as object)) {
      if (parts.length === MAX_ITEMS) {
        parts.push("…");
        break;
      }
      parts.push(
        isList ? show(item, depth + 1) : `"${item}":${show(Reflect.get(value as object, item as string), depth + 1)}`,
      );
    }
    return cut(isList ? `[${parts}]` : `{${parts}}`);
  } catch {
    return "[unprintable]";
  }
}
