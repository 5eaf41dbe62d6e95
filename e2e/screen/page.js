// The host page's side of the screen tests.
import * as viv from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { PATIENT } from "../harness/clocks.js";

const react = loadReactProfile();
const box = document.getElementById("box");

/** `given` is a profile, the name of a built-in one, or a list of those. */
async function loadProfile(given) {
  if (Array.isArray(given)) return Promise.all(given.map(loadProfile));
  if (given === "html") return (await import("vivarium-oxc/profiles/html")).loadHtmlProfile();
  return given === "react" ? react : given;
}

/** Replaces the page's sandboxes with a new one. `profile: null` is plain JavaScript, and `grants: false` leaves the registry empty. */
export async function start({ grants = true, ...options } = {}) {
  for (const old of self.mounted ?? []) old.destroy();
  const registry = new viv.CapabilityRegistry();
  const seen = { faults: [], lines: [], picks: [], calls: [] };
  if (grants)
    registry.grant({ name: "log.add", description: "Records a value" }, (value) => void seen.calls.push(value));
  const profile = options.profile === null ? undefined : await loadProfile(options.profile ?? "react");
  const sandbox = viv.mountSandbox(box, { registry, ...PATIENT, watchdog: false, ...options, profile });
  sandbox.onFault((fault) => seen.faults.push(fault));
  sandbox.onConsole((line) => seen.lines.push(line));
  sandbox.onSelectionChanged((_, all) => seen.picks.push(all));
  sandbox.onSelectionCleared(() => seen.picks.push([]));
  Object.assign(self, { viv, box, sandbox, registry, seen, mounted: [sandbox] });
  await sandbox.whenReady();
}

/** A stream that the test writes to. */
export function openStream(options) {
  const { readable, writable } = new TransformStream();
  const stream = { writer: writable.getWriter(), progress: {}, abort: new AbortController() };
  const onProgress = (progress) => (stream.progress = progress);
  stream.outcome = self.sandbox.renderStream(readable, { ...options, onProgress, signal: stream.abort.signal }).then(
    (result) => ({ result }),
    ({ name, code, message, data }) => ({ error: { name, code, message, data } }),
  );
  self.stream = stream;
}
