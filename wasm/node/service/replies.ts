import type { Job } from "./request.js";

/** What a worker answers: an HTTP status and a JSON body. */
export interface Reply {
  status: number;
  body: Uint8Array;
  /** The body in each content coding that a client has asked for. */
  compressed?: Record<string, Uint8Array>;
}

const encoder = new TextEncoder();

export function jsonReply(status: number, value: unknown): Reply {
  return { status, body: encoder.encode(JSON.stringify(value)) };
}

export function errorReply(status: number, code: string, message: string): Reply {
  return jsonReply(status, { error: { code, message } });
}

/**
 * The answer for a source that took its worker down. It is a 422 like any other bad source: a proxy
 * would pass a 5xx on to the next replica, and so poison each in turn.
 */
export function poisonReply(job: Job, code: "deadline" | "crash", message: string): Reply {
  const start = { line: 1, column: 1, offset: 0 };
  const help = "Make the source smaller or simpler.";
  const diagnostic = { severity: "error", code, message, help, file: "", range: { start, end: start }, frame: "" };
  if (job === "apply") return jsonReply(422, { ok: false, diff: "", prose: "", diagnostics: [diagnostic] });
  const empty = { code: "", map: "", sites: [], imports: [], capabilities: { names: [], computed: false } };
  return jsonReply(422, { ok: false, ...empty, diagnostics: [diagnostic], filenames: [] });
}
