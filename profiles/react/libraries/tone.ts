import * as Tone from "tone";
import type { Kernel } from "../../../bridge/protocol/guest.js";

const kernel = require("vivarium/kernel") as Kernel;

// The transport is shared, so a screen that is gone would go on playing under the next one.
kernel.use({ replaced: () => void Tone.getTransport().stop().cancel() });

// And what is scheduled on it would go on calling code that an edit has changed.
const transport = Tone.getTransport();
const takeBacks = new Map<number, () => void>();
const clear = transport.clear.bind(transport);
transport.clear = (id) => {
  takeBacks.get(id)?.();
  takeBacks.delete(id);
  return clear(id);
};
for (const name of ["schedule", "scheduleRepeat"] as const) {
  const schedule = transport[name];
  transport[name] = (...args: unknown[]) => {
    const id = Reflect.apply(schedule, transport, args) as number;
    const stop = () => void transport.clear(id);
    takeBacks.set(id, kernel.own(stop));
    return id;
  };
}

export * from "tone";
export default Tone;
