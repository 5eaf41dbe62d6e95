// The service's own server and pool, with Sucrase in the threads.
// It is bundled before it runs, as its imports are TypeScript.
import { isMainThread } from "node:worker_threads";
import { transform } from "sucrase";
import { answerJobs } from "../../wasm/node/service/jobs.js";
import { startService } from "../../wasm/node/service/server.js";

if (isMainThread) {
  const { url } = await startService({
    host: "127.0.0.1",
    port: 0,
    worker: new URL(import.meta.url),
    workers: Number(process.argv[2]),
    queue: 256,
    deadlineMs: 10_000,
    drainMs: 5000,
    maxBodyBytes: 2 ** 23,
    cacheBytes: 2 ** 26,
    corsOrigins: [],
    version: "sucrase",
  });
  console.log(`Listening on ${url}`);
} else {
  answerJobs(({ input, options }) => {
    const { code, sourceMap } = transform(input, {
      transforms: ["typescript", "jsx"],
      jsxRuntime: "automatic",
      production: true,
      disableESTransforms: true,
      filePath: options.filename,
      sourceMapOptions: { compiledFilename: "App.js" },
    });
    return { ok: true, code, map: JSON.stringify(sourceMap) };
  });
}
