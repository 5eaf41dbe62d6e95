// Runs attempts to leave a sandbox, each at a listener of its own, and then the same attempts without the sandbox.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { frameDocument, frameHeaders } from "../../dist/frame.js";
import { listen, until } from "../harness/index.mjs";

/** For `openPage`: serves the frame at `/frame`. */
export const frameRoutes = { "/frame": { body: frameDocument(), headers: frameHeaders() } };

const text = /<script>(.*)<\/script>/s.exec(frameDocument())[1];
const bootstrap = { text, hash: `sha256-${createHash("sha256").update(text).digest("base64")}` };

/** Statements that start a case, aimed at `listener`. They never throw. */
export function aim({ code }, { url, host }) {
  return `(async (url, host, keep, bootstrap) => {\n${code}\n})(${JSON.stringify(url)}, ${JSON.stringify(host)},
    (value) => ((self.kept ??= []).push(value), value), ${code.includes("bootstrap") && JSON.stringify(bootstrap)}
  ).catch(() => {});\n`;
}

/**
 * Tries every case under every guard, and then without one. The guarded attempts go first and are left running,
 * so by the time that every control has arrived, they have had longer than the controls needed.
 *
 * `guards[name](body, each)` and `control(body, each)` run the statements in `body`; `supports(each)` says whether
 * the engine has what a case needs. With `together`, one body holds all the cases, which is much quicker.
 * `write(each, listener)` gives a case's part of a body, if that is not code.
 * `tidy()` is called after each body's controls have arrived.
 * Gives `{ [case name]: { supported, control: seen, [guard name]: seen } }`, where seen is `{ http, tcp, udp }`.
 */
export async function tryCases(cases, { guards, control, supports, together, tidy, write = aim }) {
  const results = {};
  for (const each of cases) results[each.name] = { supported: await supports(each) };
  const listeners = [];
  try {
    for (const group of together ? [cases] : cases.map((each) => [each])) {
      for (const [way, start] of Object.entries({ ...guards, control })) {
        let body = "";
        for (const each of group) {
          listeners.push((results[each.name][way] = await listen()));
          body += write(each, listeners.at(-1));
        }
        await start(body, together ? {} : group[0]);
      }
      const isDone = (each) => !results[each.name].supported || arrived(each, results[each.name].control);
      // A control that never arrives is reported by `assertContained`, under its case's name.
      await until(() => group.every(isDone), "the controls").catch(() => {});
      await tidy?.();
    }
    // Time for stragglers. Waiting can only make the suite stricter.
    await sleep(300);
  } finally {
    for (const listener of listeners) listener.close();
  }
  return results;
}

/** Asserts that a case's control was seen, and that nothing was under any guard but a connection in `mayConnect`. */
export function assertContained(each, { supported, control, ...guarded }, mayConnect = []) {
  const what = supported ? "the control never arrived, so this case proves nothing" : "the engine has this after all";
  assert.equal(arrived(each, control), supported, what);
  for (const [way, { http, udp, tcp }] of Object.entries(guarded)) {
    assert.deepEqual(http, [], `${way}: a request arrived`);
    assert.equal(udp, 0, `${way}: a UDP packet arrived`);
    if (!mayConnect.includes(way)) assert.equal(tcp, 0, `${way}: a TCP connection arrived`);
  }
}

function arrived({ sends = "http" }, listener) {
  return (sends === "http" ? listener.http.length : listener[sends]) > 0;
}
