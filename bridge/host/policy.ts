// The one path from a guest's call to a host's handler, for screens and scripts alike:
// name, size, schema, approval, handler, schema and size of the result, audit record.
import { type CloneRules, findUncloneable } from "../protocol/cloneable.js";
import { messageOf } from "../protocol/errors.js";
import { measure } from "../protocol/measure.js";
import type { Caps } from "./rules.js";
import { formatIssues, type StandardSchema } from "./schema.js";

export type Limit = "timeout" | "busy" | "ops" | "input" | "output" | "crash";
export type Decision = "approve" | "reject";

export interface CallContext {
  /** Aborts when nobody is waiting for the answer any more. */
  signal: AbortSignal;
}

export interface HandlerContext extends CallContext {
  /** Names this call, and stays the same when a saved run is resumed. It serves as an idempotency key. */
  callId: string;
}

/** What a host may ask of the calls to one name. */
export interface Rules<Input = unknown> {
  /** Any Standard Schema. Approval and the handler get its output. */
  input?: StandardSchema<Input> | undefined;
  /** Any Standard Schema, which the handler's result must fit. Generated code gets its output. */
  output?: StandardSchema | undefined;
  /** Whether a call needs a person's approval: always, or depending on its validated input. */
  approval?: boolean | ((input: Input) => boolean | Promise<boolean>) | undefined;
}

export interface Callable extends Rules {
  call(input: unknown, context: HandlerContext): unknown;
}

export interface ApprovalRequest {
  runId: string;
  callId: string;
  seq: number;
  fn: string;
  input: unknown;
}

/** Marked calls throw `ApprovalRejected` without running. */
export interface DenyApproval {
  mode?: "deny";
}

/** Each marked call waits for an answer. */
export interface PauseApproval {
  mode: "pause";
  onApproval(request: ApprovalRequest, context: CallContext): Decision | Promise<Decision>;
}

/** One line of the audit trail. Refused calls have one too. */
export interface CallRecord {
  seq: number;
  fn: string;
  /** As the schema returned it, or as it was sent if it was invalid. Undefined if it was too large to keep. */
  input: unknown;
  ok: boolean;
  ms: number;
  decision?: Decision;
  error?: { name: string; message: string };
}

/** The policy's own reason for failing a call, as opposed to whatever a handler throws. Its `name` says which. */
export class Refusal extends Error {
  constructor(
    override name: string,
    message: string,
    readonly limit?: Limit,
  ) {
    super(message);
  }
}

export interface CallPolicy {
  caps: Caps;
  /** Asked again just before the handler runs, so that a revoke in the meantime counts. */
  find(fn: string): Callable | undefined;
  /** Gets a copy of the input. Undefined puts the call off: nothing runs and nothing is recorded. */
  decide(input: unknown): Decision | undefined | Promise<Decision | undefined>;
  /** For a call that was put off: the input has been validated and shown, so it goes straight to `decide`. */
  shown?: boolean;
  /** Asked about a call that needs no approval. True puts it off as well. */
  putOff?(): boolean;
  /** Every check has passed, and the handler is about to run. */
  onStart?(): void;
  callId: string;
  signal: AbortSignal;
}

/** What a person is shown must be all that the handler gets, which a copy of a class's instance is not. */
const AS_SHOWN: CloneRules = { errors: true, exact: true };

/** Takes one call through the policy, filling in `record`. Resolves to its result, or rejects with why not. */
export async function performCall(record: CallRecord, policy: CallPolicy): Promise<unknown> {
  const { caps, signal, callId } = policy;
  const { seq, fn } = record;
  let { input } = record;
  const find = () => {
    signal.throwIfAborted();
    return policy.find(fn) ?? refuse("UnknownFunction", `There is no function "${fn}".`);
  };

  record.input = undefined;
  if (seq >= caps.maxOps) refuse("SandboxLimit", `More than ${caps.maxOps} calls (maxOps).`, "ops");
  expectSize(input, `The input of ${fn}`, caps, "input");
  record.input = input;
  const entry = find();
  expectCloneable(input, `${fn}: input`, { errors: true });

  if (entry.input && !policy.shown) {
    const checked = await entry.input["~standard"].validate(input);
    if (checked.issues) refuse("InvalidInput", `Invalid input for ${fn}. ${formatIssues(checked.issues)}`);
    input = checked.value;
  }
  // The handler may change its input; the record keeps what it was given. A schema may return anything at all.
  if (!entry.input || !findUncloneable(input, "", AS_SHOWN)) record.input = structuredClone(input);

  if (policy.shown || (typeof entry.approval === "function" ? await entry.approval(input) : entry.approval)) {
    expectCloneable(input, `${fn}: the validated input`, AS_SHOWN);
    signal.throwIfAborted();
    const decision = await policy.decide(structuredClone(input));
    signal.throwIfAborted();
    if (!decision) return undefined;
    record.decision = decision;
    if (decision !== "approve") refuse("ApprovalRejected", `The call to ${fn} was not approved.`);
  } else if (policy.putOff?.()) return undefined;

  const { call } = find();
  policy.onStart?.();
  let result = await call(input, { signal, callId });
  if (entry.output) {
    const checked = await entry.output["~standard"].validate(result);
    // It is the host's mistake, as a throw would be.
    if (checked.issues) throw new Error(`Invalid result of ${fn}. ${formatIssues(checked.issues, "result")}`);
    result = checked.value;
  }
  expectSize(result, `The result of ${fn}`, caps, "output");
  expectCloneable(result, `${fn}: result`);
  return result;
}

/** Asks the host about one call. Anything but a clear answer runs nothing. */
export async function askApproval(approval: PauseApproval, request: ApprovalRequest, signal: AbortSignal) {
  let answer: unknown;
  try {
    answer = await approval.onApproval(request, { signal });
  } catch (thrown) {
    refuse("BadDecision", `onApproval threw: ${messageOf(thrown)}`);
  }
  if (answer === "approve" || answer === "reject") return answer;
  return refuse("BadDecision", 'onApproval must answer "approve" or "reject".');
}

export function refuse(name: string, message: string, limit?: Limit): never {
  throw new Refusal(name, message, limit);
}

export function expectSize(value: unknown, what: string, caps: Caps, limit: "input" | "output"): void {
  const cap = limit === "input" ? "maxInputBytes" : "maxOutputBytes";
  if (measure(value, caps[cap]) > caps[cap]) {
    refuse("SandboxLimit", `${what} is over ${caps[cap]} bytes (${cap}).`, limit);
  }
}

export function expectCloneable(value: unknown, name: string, rules?: CloneRules): void {
  const problem = findUncloneable(value, name, rules);
  if (problem) refuse("CloneError", `${problem}, which cannot be cloned.`);
}

/** All that a guest learns of something thrown in the host. */
export function summarize(thrown: unknown): { name: string; message: string } {
  const name = (thrown as Error | null)?.name;
  return { name: typeof name === "string" ? name : "Error", message: messageOf(thrown) };
}

/** A registry's capability as the policy sees it. Only the registry's shape is named, to keep it out of bundles. */
export function findGranted(registry: Grants, name: string): Callable | undefined {
  const call = registry.getHandler(name);
  return call && { ...registry.getDescriptor(name), call };
}

export interface Grants {
  list(): { name: string }[];
  getDescriptor(name: string): (Rules & { description?: string }) | undefined;
  getHandler(name: string): Callable["call"] | undefined;
}
