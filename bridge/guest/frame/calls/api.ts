// The `api` of one lineage: its calls, the events that it hears, and the state that it is handed and hands on.
import type { Api } from "../../../protocol/calls.js";
import { ENDPOINT_CLOSED, INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { handlerTargets, reportThrown } from "../faults/report.js";
import { call } from "../link.js";
import { ownerIn } from "../ownership/caller.js";
import type { Owner } from "../ownership/owner.js";
import { noteRunning } from "../ownership/running.js";
import type { Lineage, Revision } from "../render/revision.js";
import { frame, later } from "../state.js";

const subscriptions = new Set<{ name: string; listener(payload: unknown): void; owner: Owner }>();
/** By their owners' keys, the latest last. */
const providers = new Map<string, { provide(): unknown; owner: Owner; takeBack(): void }>();
/** What `api.state` gives. */
const states = new WeakMap<Revision, unknown>();
/** The revision whose provider is at work. Its successor has run by then, but has not been given a state. */
let providing: Revision | undefined;

export function createApi(lineage: Lineage): Api {
  // The api of a screen that has been replaced is dead, whoever holds it.
  const calling = () => (lineage.open.length ? ownerIn(lineage.current) : null);
  const fromHost = <T>(value: T): T => {
    lineage.readsHost = true;
    return value;
  };
  return {
    context: frame.setup.context,
    get capabilities() {
      return fromHost(frame.setup.capabilities);
    },
    get events() {
      return fromHost(frame.setup.events);
    },
    get state() {
      return fromHost(states.get(providing?.lineage === lineage ? providing : lineage.current));
    },
    invoke: (name, params) => (lineage.current.partial ? new Promise(() => {}) : invoke(calling(), name, params)),
    on(name, listener) {
      if (typeof listener !== "function") throw new TypeError("api.on takes an event's name and a function.");
      const owner = calling();
      if (!owner || owner.partial) return () => {};
      // A host may grant the event later, so this is no error.
      if (!frame.setup.events.some((granted) => granted.name === name)) {
        console.warn(`api.on: the event "${String(name)}" is not granted, so nothing will be heard until it is.`);
      }
      const subscription = { name, listener, owner };
      subscriptions.add(subscription);
      const takeBack = owner.defer(() => subscriptions.delete(subscription));
      return () => {
        takeBack();
        subscriptions.delete(subscription);
      };
    },
    onUnmount(provide) {
      if (typeof provide !== "function") throw new TypeError("api.onUnmount takes a function.");
      const owner = calling();
      if (!owner) return;
      const { key } = owner;
      providers.get(key)?.takeBack();
      providers.delete(key);
      providers.set(key, { provide, owner, takeBack: owner.defer(() => providers.delete(key)) });
    },
  };
}

export async function invoke(
  owner: Owner | null,
  name: string,
  params: unknown,
  signal?: AbortSignal,
): Promise<unknown> {
  // An answer has no stack, so a refusal takes that of the call.
  const { stack } = new Error();
  const target = self.event?.target;
  const isEffects = !(target instanceof Node && document.body.contains(target));
  // An edit cut this call short, and its effect has run again. The outcome would end up in state that was kept.
  const isOutdated = () => isEffects && owner?.hasEnded && (owner.isInherited || owner.revision.lineage.shown);
  const wanted = new AbortController();
  const takeBack = owner?.defer(() => wanted.abort());
  signal?.addEventListener("abort", () => wanted.abort(), { signal: wanted.signal });
  try {
    if (typeof name !== "string") throw new RpcError(INVALID_PARAMS, "api.invoke takes a capability's name.");
    if (!owner) throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
    const answer = await call(name, params, owner.revision.id, wanted.signal);
    return isOutdated() ? new Promise(() => {}) : answer;
  } catch (error) {
    if (isOutdated()) return new Promise(() => {});
    if (target) handlerTargets.set(error as RpcError, target);
    throw Object.assign(error as RpcError, { stack });
  } finally {
    takeBack?.();
    // Code that goes on after an `await` passes no guard.
    if (owner) noteRunning(owner.revision.atWork);
  }
}

/** Gives a host's event to every listener. */
export function deliver(event: string, payload: unknown): void {
  for (const { name, listener, owner } of Array.from(subscriptions)) {
    try {
      if (name === event) listener(payload);
    } catch (thrown) {
      reportThrown("error", thrown, { revision: owner.revision.atWork });
    }
  }
}

/** Calls a revision's `onUnmount` provider, if it has one. What that throws is a fault, and hands nothing over. */
export async function takeState(revision: Revision, limitMs?: number): Promise<{ state?: unknown }> {
  const provider = Array.from(providers.values()).findLast(
    ({ owner }) => owner.revision.id <= revision.id && owner.livesIn(revision),
  );
  const { loading } = frame;
  // A provider may tear its screen down, and this one's code goes on.
  if (loading && loading !== revision && provider?.owner.livesIn(loading) && !loading.mentions.has("state")) return {};
  const late = (_: unknown, reject: (error: Error) => void) =>
    limitMs && later(() => reject(new Error(`The onUnmount provider gave no answer in ${limitMs} ms.`)), limitMs);
  providing = revision;
  try {
    return provider ? { state: await Promise.race([(0, provider.provide)(), new Promise(late)]) } : {};
  } catch (thrown) {
    reportThrown("error", thrown, { revision });
    return {};
  } finally {
    providing = undefined;
  }
}

export function giveState(revision: Revision, state: unknown): void {
  states.set(revision, state);
  revision.defer(() => states.delete(revision));
}
