import {
  CAPABILITY_DENIED,
  ENDPOINT_CLOSED,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  messageOf,
  RpcError,
} from "../../../protocol/errors.js";
import { askApproval, type CallRecord, findGranted, performCall, Refusal, summarize } from "../../policy.js";
import { newRunId, notify, unlessAborted } from "../../tasks.js";
import type { Settings } from "../options.js";

/**
 * Makes one call for a screen. `signal` aborts when nobody waits for the answer any more, and `onWaiting` says
 * when a person is being waited for. Rejects with an RpcError.
 */
export type ScreenInvoker = (
  name: string,
  params: unknown,
  signal: AbortSignal,
  onWaiting: (waiting: boolean) => void,
) => Promise<unknown>;

/** The invoker of one revision. */
export function createScreenInvoker({ registry, approval = {}, onCall, caps }: Settings): ScreenInvoker {
  const runId = newRunId();
  let calls = 0;

  return async (fn, params, signal, onWaiting) => {
    const seq = calls++;
    const callId = `${runId}:${seq}`;
    const record: CallRecord = { seq, fn, input: params, ok: false, ms: 0 };
    const started = performance.now();
    const decide = async (input: unknown) => {
      if (approval.mode !== "pause") return "reject";
      onWaiting(true);
      try {
        return await askApproval(approval, { runId, callId, seq, fn, input }, signal);
      } finally {
        onWaiting(false);
      }
    };
    try {
      const find = (name: string) => findGranted(registry, name);
      const call = performCall(record, { caps, signal, callId, decide, find });
      const result = await unlessAborted(call, signal);
      record.ok = true;
      return result;
    } catch (thrown) {
      const error = signal.aborted ? closedError(fn, signal) : thrown;
      record.error = summarize(error);
      throw toRpcError(error, fn);
    } finally {
      void notify(onCall, { ...record, ms: performance.now() - started });
    }
  };
}

function closedError(fn: string, { reason }: AbortSignal): RpcError {
  return reason instanceof RpcError ? reason : new RpcError(ENDPOINT_CLOSED, `The call to ${fn} was abandoned.`);
}

function toRpcError(thrown: unknown, fn: string): RpcError {
  if (thrown instanceof RpcError) return thrown;
  if (!(thrown instanceof Refusal)) return new RpcError(INTERNAL_ERROR, messageOf(thrown));
  const { name, message, limit } = thrown;
  if (name === "UnknownFunction") return new RpcError(METHOD_NOT_FOUND, `The capability "${fn}" is not granted.`);
  let code = INVALID_PARAMS;
  if (name === "ApprovalRejected" || name === "BadDecision" || limit === "ops") code = CAPABILITY_DENIED;
  // A result that cannot cross is the handler's doing, not the caller's.
  if (name === "CloneError" && message.startsWith(`${fn}: result`)) code = INTERNAL_ERROR;
  return new RpcError(code, message, limit ? { name, limit } : { name });
}
