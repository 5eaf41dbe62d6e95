// The `api` of one revision: its calls, the events that it hears, and the state that it is handed and hands on.
import type { Api } from "../../../protocol/calls.js";
import { ENDPOINT_CLOSED, INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { handlerTargets, reportThrown } from "../faults/report.js";
import { call } from "../link.js";
import { noteRunning } from "../ownership/running.js";
import type { Revision } from "../render/revision.js";
import { frame, later } from "../state.js";

/** What an open revision's code has registered, and what `api.state` gives it. */
interface Account {
  subscriptions: Set<{ name: string; listener(payload: unknown): void }>;
  provider?: () => unknown;
  state?: unknown;
}

const accounts = new Map<Revision, Account>();

export function createApi(revision: Revision): Api {
  const account = (): Account => accounts.get(revision) ?? { subscriptions: new Set() };
  accounts.set(revision, account());
  revision.defer(() => accounts.delete(revision));
  return {
    context: frame.setup.context,
    get capabilities() {
      return frame.setup.capabilities;
    },
    get events() {
      return frame.setup.events;
    },
    get state() {
      return account().state;
    },
    invoke: (name, params) => invoke(revision, name, params),
    on(name, listener) {
      if (typeof listener !== "function") throw new TypeError("api.on takes an event's name and a function.");
      // A host may grant the event later, so this is no error.
      if (!revision.partial && !frame.setup.events.some((granted) => granted.name === name)) {
        console.warn(`api.on: the event "${String(name)}" is not granted, so nothing will be heard until it is.`);
      }
      const subscription = { name, listener };
      account().subscriptions.add(subscription);
      return () => void account().subscriptions.delete(subscription);
    },
    onUnmount(provider) {
      if (typeof provider !== "function") throw new TypeError("api.onUnmount takes a function.");
      account().provider = provider;
    },
  };
}

export async function invoke(revision: Revision, name: string, params: unknown): Promise<unknown> {
  if (revision.partial) return new Promise(() => {});
  // An answer has no stack, so a refusal takes that of the call.
  const { stack } = new Error();
  const target = self.event?.target;
  const isEffects = !revision.isInherited && !(target instanceof Node && document.body.contains(target));
  try {
    if (typeof name !== "string") throw new RpcError(INVALID_PARAMS, "api.invoke takes a capability's name.");
    if (revision.phase === "closed") throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
    return await call(name, params, revision.id);
  } catch (error) {
    // An edit cut this call short, and its effect has run again. The error would end up in state that was kept.
    if (isEffects && revision.isInherited) return new Promise(() => {});
    if (target) handlerTargets.set(error as RpcError, target);
    throw Object.assign(error as RpcError, { stack });
  } finally {
    // Code that goes on after an `await` passes no guard.
    noteRunning(revision);
  }
}

/** Gives a host's event to every open revision. */
export function deliver(event: string, payload: unknown): void {
  for (const [revision, { subscriptions }] of accounts) {
    for (const { name, listener } of revision.partial ? [] : Array.from(subscriptions)) {
      try {
        if (name === event) listener(payload);
      } catch (thrown) {
        reportThrown("error", thrown, { revision });
      }
    }
  }
}

/** Calls a revision's `onUnmount` provider, if it has one. What that throws is a fault, and hands nothing over. */
export async function takeState(revision: Revision, limitMs?: number): Promise<{ state?: unknown }> {
  const provider = accounts.get(revision)?.provider;
  const late = (_: unknown, reject: (error: Error) => void) =>
    limitMs && later(() => reject(new Error(`The onUnmount provider gave no answer in ${limitMs} ms.`)), limitMs);
  try {
    return provider ? { state: await Promise.race([provider(), new Promise(late)]) } : {};
  } catch (thrown) {
    reportThrown("error", thrown, { revision });
    return {};
  }
}

export function giveState(revision: Revision, state: unknown): void {
  const account = accounts.get(revision);
  if (account) account.state = state;
}
