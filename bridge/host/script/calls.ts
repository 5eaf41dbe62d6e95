// Answers the calls of one pass: from the journal if an earlier pass made them, and otherwise through the policy.
import { measure } from "../../protocol/measure.js";
import { type Answer, HELD, RETURNED, STOP, THREW } from "../../protocol/script.js";
import { askApproval, performCall, Refusal, refuse, summarize } from "../policy.js";
import { notify } from "../tasks.js";
import { fingerprint } from "./fingerprint.js";
import { callIdOf, type Entry, failed, heldCalls, type Hooks, limited, type Run } from "./run.js";
import type { Outcome } from "./types.js";

export interface Pass {
  /** Aborts when the pass ends. */
  signal: AbortSignal;
  end(outcome: Outcome): void;
  /** Throws if the answer cannot be cloned. */
  answer(answer: Answer | [type: typeof STOP]): void;
  /** A call has moved on to another stage. */
  onChange(): void;
}

interface Flight {
  stage: "checking" | "asking" | "running";
  since: number;
}

export function createCalls(run: Run, { table, approval, onCall }: Hooks, pass: Pass) {
  const { runId, journal, caps } = run;
  const { signal } = pass;
  const collects = approval.mode === "collect";
  const stops = run.afterHeld === "stop";
  const flights = new Map<Entry, Flight>();
  // Once an error is thrown where the last pass had a placeholder, the script is free to go another way.
  let strayed = false;
  // An unmarked call came after a held one. It and all later calls are left to the next pass.
  let stopped = false;

  const isExpected = (entry: Entry) => entry.pass === run.pass - 1;
  const mismatch = (fn: string) =>
    pass.end(failed("ReplayMismatch", `On replay, the call to ${fn} differs from what was shown. It did not run.`));
  const land = (entry: Entry, error?: unknown[]) => {
    const { record } = entry;
    record.ms = performance.now() - flights.get(entry)!.since;
    record.ok = !error;
    if (error) record.error = summarize(error[0]);
    flights.delete(entry);
    void notify(onCall, { ...record });
  };

  async function perform(id: number, entry: Entry, onChecked: () => void): Promise<void> {
    const { record, held: shown } = entry;
    const { seq, fn } = record;
    const callId = callIdOf(run, entry);
    const flight: Flight = { stage: "checking", since: performance.now() };
    let isPutOff = false;
    const decide = async (input: unknown) => {
      if (shown) return entry.decision;
      if (approval.mode === "pause") {
        flight.stage = "asking";
        pass.onChange();
        return askApproval(approval, { runId, callId, seq, fn, input }, signal);
      }
      if (!collects) return "reject";
      if (journal.some((other) => other.held && isExpected(other))) mismatch(fn);
      else entry.held = true;
      return undefined;
    };
    const putOff = () => (isPutOff = stops && heldCalls(run).length > 0);
    const onStart = () => {
      flight.stage = "running";
      onChecked();
      // Not at once: the pass may end on this change, and the handler has yet to be called.
      queueMicrotask(pass.onChange);
    };

    entry.held = false;
    flights.set(entry, flight);
    try {
      const policy = { caps, signal, callId, shown, decide, putOff, onStart, find: table.find };
      const result = await performCall(record, policy);
      if (signal.aborted) return;
      if (isPutOff) {
        stopped = true;
        flights.delete(entry);
        journal.pop();
        pass.answer([STOP]);
      } else if (entry.held) {
        flights.delete(entry);
        pass.answer([HELD, id]);
      } else {
        try {
          if (collects) entry.result = structuredClone(result);
          pass.answer([RETURNED, id, result]);
        } catch {
          refuse("CloneError", `${fn}: result holds something, such as a Proxy, which cannot be cloned.`);
        }
        land(entry);
      }
    } catch (thrown) {
      if (signal.aborted) return;
      land(entry, [thrown]);
      if (thrown instanceof Refusal && thrown.limit) return pass.end(limited(thrown.limit, thrown.message));
      strayed ||= Boolean(shown);
      pass.answer([THREW, id, record.error!]);
    }
    pass.onChange();
  }

  function begin(id: number, fn: string, input: unknown, key?: string): Promise<void> | void {
    let entry = key && journal.find((old) => old.key === key && (old.held ? isExpected(old) : old.pass < run.pass));
    if (!entry) {
      if (key && !strayed && journal.some(isExpected)) return mismatch(fn);
      entry = { record: { seq: journal.length, fn, input, ok: false, ms: 0 }, pass: run.pass, key };
      journal.push(entry);
    } else {
      entry.pass = run.pass;
      const { error } = entry.record;
      if (!entry.held) return pass.answer(error ? [THREW, id, error] : [RETURNED, id, entry.result]);
    }
    const checked = new Promise<void>((onChecked) => void perform(id, entry, onChecked).finally(onChecked));
    // Calls are then checked one by one, or an unmarked one could overtake a marked one whose schema is slow.
    if (stops) return checked;
  }

  return {
    /** Under `collect` this takes a while, and the next message must wait for it. */
    receive(id: number, fn: string, input: unknown): Promise<unknown> | void {
      if (stopped) return;
      // An input over the cap is not read: the policy ends the run.
      if (!collects || measure(input, caps.maxInputBytes) > caps.maxInputBytes) return begin(id, fn, input);
      return fingerprint([fn, input]).then((key) => signal.aborted || begin(id, fn, input, key));
    },
    isAsking: () => [...flights.values()].some(({ stage }) => stage === "asking"),
    /**
     * Whether the pass must outlast its script: for a call that has yet to start, for one that a person approved, and
     * for any whose result the next pass will need.
     */
    mustWait: () =>
      [...flights].some(
        ([{ record }, { stage }]) =>
          stage === "checking" || (stage === "running" && (record.decision || heldCalls(run).length)),
      ),
    /** Records the calls that the end of the pass cut short. */
    abandon() {
      for (const entry of flights.keys()) {
        land(entry, [{ name: "AbortError", message: `The run ended before the call to ${entry.record.fn} did.` }]);
      }
    },
  };
}
