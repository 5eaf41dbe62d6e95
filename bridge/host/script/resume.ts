// What happens between the passes of a run under `collect`.
import { messageOf } from "../../protocol/errors.js";
import { expect, expectShape } from "../expect.js";
import { unlessAborted } from "../tasks.js";
import { callIdOf, failed, heldCalls, type Hooks, pendingCalls, report, type Run } from "./run.js";
import type { Decisions, Outcome, PendingResult, RunResult } from "./types.js";

/** Queues one pass. Resolves to how the run ended, or to undefined if calls await approval. */
export type TakeTurn = (run: Run, hooks: Hooks) => Promise<Outcome | undefined>;

/** The run behind each `resume` that has not been used yet. */
export const pendingRuns = /* @__PURE__ */ new WeakMap<PendingResult["resume"], Run>();

/** The saved runs that this page has seen, and whether each has been resumed, since one can have many copies. */
export const savedPasses = /* @__PURE__ */ new Map<string, boolean>();

export function passIdOf({ runId, pass }: Run): string {
  return `${runId}:${pass}`;
}

/** Turns the end of a pass into a result, by way of `onApproval` and more passes if there is one. */
export async function settle(run: Run, hooks: Hooks, takeTurn: TakeTurn, outcome?: Outcome): Promise<RunResult> {
  if (outcome) return { ...report(run), ...outcome };
  const { approval, signal } = hooks;
  const passId = passIdOf(run);
  let resumed: Promise<RunResult> | undefined;

  const refused = (thrown: unknown) =>
    settle(run, hooks, takeTurn, signal.aborted ? { status: "aborted" } : failed("BadDecision", messageOf(thrown)));
  const resume = (decisions: Decisions): Promise<RunResult> => {
    if (resumed) return resumed;
    try {
      expect(!savedPasses.get(passId), "Another copy of this run has already been resumed.");
      decide(run, decisions);
    } catch (thrown) {
      return refused(thrown);
    }
    if (savedPasses.has(passId)) savedPasses.set(passId, true);
    pendingRuns.delete(resume);
    return (resumed = takeTurn(run, hooks).then((next) => settle(run, hooks, takeTurn, next)));
  };

  if (approval.mode === "collect" && approval.onApproval) {
    const ask = async () => approval.onApproval!(pendingCalls(run), { signal });
    return unlessAborted(ask(), signal).then(resume, refused);
  }
  pendingRuns.set(resume, run);
  return { ...report(run), status: "pending", pending: pendingCalls(run), resume };
}

/** Notes the answer to every held call, or throws and notes none. */
function decide(run: Run, decisions: Decisions): void {
  expectShape(decisions, "The decisions", { all: "", approve: "", reject: "" });
  const { all, approve, reject } = decisions as { all?: string; approve?: string[]; reject?: string[] };
  const lists = [approve, reject].filter((list) => list !== undefined);
  expect(
    lists.length ? all === undefined && lists.every(Array.isArray) : all === "approve" || all === "reject",
    'Answer { all: "approve" }, { all: "reject" }, or { approve, reject } with lists of callIds.',
  );
  const held = new Map(heldCalls(run).map((entry) => [callIdOf(run, entry), entry]));
  for (const id of lists.flat()) {
    expect(held.has(id), `${JSON.stringify(id)} is not the callId of a pending call.`);
    expect(!(approve?.includes(id) && reject?.includes(id)), `"${id}" is both approved and rejected.`);
  }
  for (const [id, entry] of held) entry.decision = all === "approve" || approve?.includes(id) ? "approve" : "reject";
}
