// Under `collect` a script runs more than once, and must make the same calls each time. So whatever it takes from
// outside goes on a tape: the clock, random values, and the order in which the things that it waits for end.
import type { Tape } from "../../protocol/script.js";

/** What the script is waiting for. One that has ended holds the function that tells the script. */
export type Open = Map<number, (() => void) | undefined>;

/** Decides when the script hears that something it waits for has ended. */
export interface Turns {
  ended(id: number, tell: () => void): void;
  /** Whether an earlier pass has already waited for this timer. */
  waited?(id: number): boolean;
  /** The script is given a placeholder. */
  held?(): void;
}

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

const Channel = MessageChannel;

/** Replays `tape`, then records onto its end. `start` numbers a new thing to wait for. */
export function replay(tape: Tape, open: Open, start: () => number, started: () => number): Turns {
  const { port1, port2 } = new Channel();
  const order = (tape.order ??= []);
  const starts = (tape.starts ??= []);
  const settled = order.slice(0, tape.settled);
  let turn = 0;
  tape.settled = undefined;

  // One turn a task, so that each runs all of its promise reactions before the next.
  const next = () => port2.postMessage(0);
  port1.onmessage = () => {
    if (!open.has(order[turn]!) || (starts[turn] ?? started()) !== started()) {
      // The record has ended, or the script has gone another way, say into a catch block. Numbers given out since
      // then mean other things, so only what had started before keeps its place.
      for (const id of order.splice(turn)) if (id <= starts[turn - 1]! && open.has(id)) order.push(id);
      starts.length = turn;
    }
    for (const [id, tell] of open) {
      if (tell && id === (order[turn] ?? id)) {
        starts[turn] = started();
        order[turn++] = id;
        next();
        return tell();
      }
    }
  };
  const ended = (id: number, tell: () => void) => {
    // Moving it to the end keeps the map in the order of arrival.
    if (open.delete(id)) open.set(id, () => (open.delete(id), tell()));
    next();
  };

  for (const owner of [Blob.prototype, crypto.subtle] as unknown as Methods[]) {
    for (const name in owner) {
      if (/^(size|type|slice|\w*stream)$/i.test(name)) continue;
      const native = owner[name]!;
      owner[name] = function (...args) {
        const id = start();
        return native.apply(this, args).finally(() => new Promise<void>((tell) => ended(id, tell)));
      };
    }
  }
  replayClock((tape.clock ??= []));
  replayRandom((tape.bytes ??= []));
  return {
    ended,
    // An interval has one number for all of its ticks, so only those still to come count.
    waited: (id) => settled.includes(id, turn),
    held: () => (tape.settled ??= turn),
  };
}

/** Equal readings are counted, so that a loop that watches the clock costs one entry a millisecond. */
function replayClock(clock: NonNullable<Tape["clock"]>): void {
  const { now } = Date;
  const recorded = clock.length;
  let index = 0;
  let reads = 0;
  Date.now = () => {
    if (index < recorded) {
      const [time, count] = clock[index]!;
      if (++reads >= count) [index, reads] = [index + 1, 0];
      return time;
    }
    const time = now();
    const last = clock.at(-1);
    if (last?.[0] === time) last[1]++;
    else clock.push([time, 1]);
    return time;
  };
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (native, args, target) => Reflect.construct(native, args.length ? args : [Date.now()], target),
    apply: () => String(new Date()),
  });
}

/** What `crypto` gives is recorded, so it stays unguessable. `Math.random` is called too often, so it is seeded. */
function replayRandom(bytes: number[]): void {
  const { getRandomValues } = crypto;
  let byte = 0;
  crypto.getRandomValues = (array) => {
    getRandomValues.call(crypto, array);
    const view = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    view.set(view.map((fresh) => (bytes[byte++] ??= fresh)));
    return array;
  };

  // Marsaglia's xorshift128.
  let [x = 0, y = 0, z = 0, w = 0] = crypto.getRandomValues(new Int32Array(4));
  const word = () => {
    const t = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    return (w ^= (w >>> 19) ^ t ^ (t >>> 8)) >>> 6;
  };
  Math.random = () => (word() + word() / 2 ** 26) / 2 ** 26;
}
