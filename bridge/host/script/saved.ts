// A pending run as text, to be resumed after a reload. These are functions, not methods, so that a bundle which does
// not save runs leaves them out.
import { messageOf } from "../../protocol/errors.js";
import { expect, expectShape } from "../expect.js";
import { DEFAULT_CAPS, resolveCaps } from "../rules.js";
import { decode, encode } from "./codec.js";
import { passIdOf, pendingRuns, savedPasses, settle } from "./resume.js";
import { heldCalls, HOOK_SHAPE, noteApproval, readHooks, type Run } from "./run.js";
import { drivers } from "./sandbox.js";
import type { PendingResult, RunHooks, RunResult, Sandbox } from "./types.js";

export const SAVED_RUN_VERSION = 1;

/** A pending run as JSON text. It holds the code, `scope.values`, and the input and result of every call so far. */
export async function saveRun(result: PendingResult): Promise<string> {
  const run = pendingRuns.get(result?.resume);
  expect(run, "saveRun takes a pending result that has not been resumed.");
  remember(run);
  // Copied first, because the run may be resumed while its blobs are being read.
  return JSON.stringify({ savedRunVersion: SAVED_RUN_VERSION, run: await encode(structuredClone(run)) });
}

/** Gives back the pending result that `saveRun` was given. Nothing runs until it is resumed. */
export async function restoreRun(sandbox: Sandbox, saved: string, hooks: RunHooks): Promise<RunResult> {
  const driver = drivers.get(sandbox?.run);
  expect(driver, "restoreRun takes a sandbox from createSandbox first.");
  expectShape(hooks, "restoreRun's options", HOOK_SHAPE);
  const { approval = { mode: "collect" }, functions } = hooks;
  expect(functions, "restoreRun needs the run's functions.");
  expect(approval.mode === "collect", 'A saved run goes on under approval.mode "collect".');
  const [takeTurn, disposed] = driver;
  const run = read(saved);
  const checked = readHooks({ ...hooks, approval }, disposed);
  noteApproval(run, checked);
  remember(run);
  return settle(run, checked, takeTurn);
}

function remember(run: Run): void {
  if (!savedPasses.has(passIdOf(run))) savedPasses.set(passIdOf(run), false);
}

function read(saved: string): Run {
  try {
    expect(typeof saved === "string", "it must be the text that saveRun returned");
    const { savedRunVersion: version, run: nodes } = JSON.parse(saved);
    expect(version === SAVED_RUN_VERSION, `it has version ${version}, and this release reads ${SAVED_RUN_VERSION}`);
    const run = decode(nodes) as Run;
    const { runId, code, scope, ms, journal, logs } = run;
    const isWhole =
      [runId, code, scope.root].every((text) => typeof text === "string") &&
      ms >= 0 &&
      [undefined, "continue", "stop"].includes(run.afterHeld) &&
      logs.every(({ text }) => typeof text === "string") &&
      journal.every(({ record }, seq) => record.seq === seq && typeof record.fn === "string") &&
      heldCalls(run).length > 0;
    expect(isWhole, "parts of it are missing");
    return { ...run, caps: resolveCaps(DEFAULT_CAPS, run.caps) };
  } catch (cause) {
    throw new TypeError(`The saved run cannot be read: ${messageOf(cause)}.`, { cause });
  }
}
