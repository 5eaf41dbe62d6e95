// All that runs in a script sandbox's frame. It starts and ends workers, which inherit the frame's opaque origin and
// its policy. The host then talks to each worker directly, and no script can keep this thread from ending it.
import type { ToRelay } from "../../protocol/script.js";
import { takePort } from "../port.js";

const host = takePort();
const workers = new Map<number, Worker>();
let url: string | undefined;

host.onmessage = ({ data: [id, source], ports }: MessageEvent<ToRelay>) => {
  const fail = () => host.postMessage(true);
  if (!source) {
    workers.get(id)?.terminate();
    return workers.delete(id) || host.postMessage(false);
  }
  try {
    const worker = new Worker((url ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
    worker.onerror = fail;
    worker.postMessage(0, [...ports]);
    workers.set(id, worker);
  } catch {
    fail();
  }
};
