// The frame's end of the bridge.
import { CAPABILITY_DENIED, ENDPOINT_CLOSED, RpcError } from "../../protocol/errors.js";
import {
  CALLS_IN_FLIGHT,
  CAPABILITY_PREFIX,
  type HostNotifications,
  type HostQuestions,
  RUNTIME_PREFIX,
} from "../../protocol/messages.js";
import { COPY, DOWNLOAD, OPEN_LINK } from "../../protocol/ready-made.js";
import { Endpoint, type Serve } from "../../protocol/rpc.js";
import { takePort } from "../port.js";
import { frame } from "./state.js";

const MAX_WAITING_CALLS = 10_000;

let endpoint: Endpoint;
let inFlight = 0;
const waiting: (() => void)[] = [];

export function connect(serve: Serve): void {
  endpoint = new Endpoint(takePort(), serve);
}

export function tell<Name extends keyof HostNotifications>(name: Name, params: HostNotifications[Name]): void {
  endpoint.notify(RUNTIME_PREFIX + name, params);
}

export function ask<Name extends keyof HostQuestions>(name: Name, params: Parameters<HostQuestions[Name]>[0]) {
  return endpoint.request(RUNTIME_PREFIX + name, params) as Promise<ReturnType<HostQuestions[Name]>>;
}

export function hasOpenCalls(): boolean {
  return inFlight > 0;
}

/** Calls a capability. A burst waits its turn here, so that honest code stays within the host's limits. */
export async function call(name: string, params: unknown, revision: number, signal: AbortSignal): Promise<unknown> {
  if (frame.isActedOn && [OPEN_LINK, DOWNLOAD, COPY].includes(name))
    throw new RpcError(CAPABILITY_DENIED, `Only a person's own press leads to ${name}, and this was the host's act.`);
  if (inFlight < CALLS_IN_FLIGHT) inFlight++;
  else if (waiting.length < MAX_WAITING_CALLS) await new Promise<void>((go) => waiting.push(go));
  else throw new RpcError(CAPABILITY_DENIED, `More than ${MAX_WAITING_CALLS} calls are waiting.`);
  try {
    if (signal.aborted) throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
    const answer = endpoint.request(CAPABILITY_PREFIX + name, params, revision);
    const id = endpoint.lastId;
    signal.onabort = () => tell("abandon", id);
    return await answer;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else inFlight--;
  }
}
