import { availableParallelism } from "node:os";
import type { Command, Flags } from "../arguments.js";
import { configFlags, readConfig } from "../config.js";
import { Failure, SUCCESS } from "../failure.js";
import { LOOPBACK, untilStopped } from "../listen.js";
import { compileWasm, loadProfile } from "../load.js";
import { DIST, VERSION } from "../package.js";
import { startService } from "../service/server.js";

const flags = {
  port: { short: "p", value: "n", range: [0, 65535], default: 8787, help: "The port; 0 takes any free one" },
  host: { value: "address", default: LOOPBACK, help: "The address to listen on" },
  workers: { value: "n", range: [1, 256], help: "Worker threads (default: one for each core, from 2 to 8)" },
  queue: { value: "n", range: [0, 1_000_000], default: 256, help: "Requests that may wait; the next gets 503" },
  "deadline-ms": { value: "ms", range: [1, 300_000], default: 10_000, help: "How long one transform may run" },
  "drain-ms": { value: "ms", range: [0, 600_000], default: 5000, help: "How long a stop waits for a slow client" },
  "max-body-bytes": { value: "n", range: [1, 2 ** 28], default: 2 ** 23, help: "The largest request; past it, 413" },
  "cache-bytes": { value: "n", range: [0, 2 ** 36], default: 2 ** 26, help: "The size of the cache; 0 for none" },
  cors: { value: "origins", help: "Origins whose pages may call it, with commas between; * for any" },
  ...configFlags,
} as const satisfies Flags;

export const serve: Command<typeof flags> = {
  summary: "Run the transform as an HTTP service",
  usage: "[flags]",
  flags,
  async run(values, operands) {
    if (operands.length > 0) throw new Failure(`viv serve takes no file; to show ${operands[0]}, use viv dev`);
    const corsOrigins = values.cors?.split(",").map(parseOrigin) ?? [];
    const config = await readConfig(values.config);
    // A mistake in it is to be said here, and not by each thread.
    if (values.config) await loadProfile("all", config);
    const service = await startService({
      host: values.host,
      port: values.port,
      worker: new URL("cli/worker.js", DIST),
      // Compiled once, and shared by every thread and every replacement.
      workerData: { wasm: await compileWasm(), config },
      // With two, one slow job never holds up all the others.
      workers: values.workers ?? Math.min(8, Math.max(2, availableParallelism())),
      queue: values.queue,
      deadlineMs: values["deadline-ms"],
      drainMs: values["drain-ms"],
      maxBodyBytes: values["max-body-bytes"],
      cacheBytes: values["cache-bytes"],
      corsOrigins,
      version: VERSION,
    });
    const stopped = untilStopped();
    console.log(`Listening on ${service.url}`);
    await stopped;
    const drained = service.stop();
    console.log("Stopping once the accepted requests are answered");
    await drained;
    return SUCCESS;
  },
};

function parseOrigin(text: string): string {
  if (text.trim() === "*") return "*";
  const origin = URL.canParse(text) ? new URL(text).origin : "null";
  if (origin === "null") throw new Failure(`--cors takes origins such as https://app.example.com, not "${text}"`);
  return origin;
}
