import { DROPPED, type FromWorker, LOG } from "../../protocol/script.js";

/**
 * Sends the console to the host. The host enforces the caps; stopping here as well keeps a loop that logs from
 * flooding the page. Returns a function that sends the exact count of what was dropped.
 */
export function captureConsole(send: (message: FromWorker) => void, lines: number, chars: number): () => void {
  let dropped = 0;
  const sendDropped = () => dropped && send([DROPPED, dropped]);
  for (const method in console) {
    (console as unknown as Record<string, unknown>)[method] = (...values: unknown[]) => {
      if (!/^(log|info|warn|error|debug|table|dir|trace)$/.test(method)) return;
      if (lines-- > 0 && chars > 0) {
        const text = values.map(format).join(" ").slice(0, chars);
        chars -= text.length;
        send([LOG, method, text]);
      } else if (++dropped < 1024 || !(dropped & (dropped - 1))) {
        // A script that is terminated cannot send a last count.
        sendDropped();
      }
    };
  }
  return sendDropped;
}

export function format(value: unknown): string {
  try {
    const plain = simplify("", value);
    return typeof plain === "object" ? JSON.stringify(plain, simplify) : String(plain);
  } catch {
    return "[unprintable]";
  }
}

function simplify(_key: string, value: unknown): unknown {
  const isList = value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
  if (isList) return Array.from(value as Set<unknown>);
  return typeof value === "bigint" || value instanceof Error || value instanceof RegExp ? String(value) : value;
}
