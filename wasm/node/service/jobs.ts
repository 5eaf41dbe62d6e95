// A worker thread's side of the pool. JSON is parsed and written here, so that the main thread only moves bytes.
import { parentPort } from "node:worker_threads";
import type { ReplyRequest } from "../../js/index.js";
import { errorReply, jsonReply, type Reply } from "./replies.js";
import { BadRequest, parseApplyRequest, parseRequest, type RawRequest, type TransformRequest } from "./request.js";

export function answerJobs(
  transform: (request: TransformRequest) => { ok: boolean },
  apply: (request: ReplyRequest) => { ok: boolean },
): void {
  const answer = (raw: RawRequest): Reply => {
    try {
      const result = raw.job === "apply" ? apply(parseApplyRequest(raw)) : transform(parseRequest(raw));
      return jsonReply(result.ok ? 200 : 422, result);
    } catch (error) {
      if (error instanceof BadRequest) return errorReply(400, "bad-request", error.message);
      throw error;
    }
  };
  const port = parentPort!;
  port.on("message", (raw: RawRequest) => {
    const reply = answer(raw);
    port.postMessage(reply, [reply.body.buffer as ArrayBuffer]);
  });
  port.postMessage("ready");
}
