// A worker thread's side of the pool. JSON is parsed and written here, so that the main thread only moves bytes.
import { parentPort } from "node:worker_threads";
import type { Reply } from "./cache.js";
import { errorReply, jsonReply } from "./replies.js";
import { BadRequest, parseRequest, type TransformRequest } from "./request.js";

export function answerJobs(transform: (request: TransformRequest) => { ok: boolean }): void {
  const answer = (body: Uint8Array): Reply => {
    try {
      const result = transform(parseRequest(body));
      return jsonReply(result.ok ? 200 : 422, result);
    } catch (error) {
      if (error instanceof BadRequest) return errorReply(400, "bad-request", error.message);
      throw error;
    }
  };
  const port = parentPort!;
  port.on("message", (body: Uint8Array) => {
    const reply = answer(body);
    port.postMessage(reply, [reply.body.buffer as ArrayBuffer]);
  });
  port.postMessage("ready");
}
