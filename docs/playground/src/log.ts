// A list of calls, faults and console lines.
import type { CallRecord } from "vivarium-oxc";
import { make, show } from "./dom.js";

const MAX_ENTRIES = 300;
const MAX_CHARS = 2000;

type Tone = "plain" | "good" | "warning" | "error";

export class Log {
  constructor(private readonly list: HTMLElement) {}

  add(label: string, text: string, tone: Tone = "plain"): void {
    const cut = text.length > MAX_CHARS ? `${text.slice(0, MAX_CHARS)}…` : text;
    const entry = make("div", { className: "entry" }, make("b", {}, label), make("pre", {}, cut));
    entry.dataset.tone = tone;
    this.list.append(entry);
    if (this.list.childElementCount > MAX_ENTRIES) this.list.firstElementChild?.remove();
    this.list.scrollTop = this.list.scrollHeight;
  }

  call({ fn, input, ok, ms, decision, error }: CallRecord): void {
    const outcome = ok ? `${decision ? "approved, " : ""}${Math.round(ms)} ms` : (error?.message ?? "failed");
    this.add("call", `${formatCall(fn, input)} → ${outcome}`, ok ? "good" : "error");
  }

  console({ level, text }: { level: string; text: string }): void {
    this.add(level, text, level === "error" ? "error" : level === "warn" ? "warning" : "plain");
  }

  clear(): void {
    this.list.replaceChildren();
  }
}

export const formatCall = (fn: string, input: unknown) => `${fn}(${show(input ?? undefined)})`;
