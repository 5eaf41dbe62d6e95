// `fetch`, through the host's `network.fetch`.
import { CAPABILITY_DENIED, ENDPOINT_CLOSED, type RpcError } from "../../../protocol/errors.js";
import type { Kernel } from "../../../protocol/guest.js";
import { type Answer, FETCH } from "../../../protocol/ready-made.js";
import { streamOf } from "./bodies.js";

const EMPTY = [101, 204, 205, 304];

export async function fetchByHost(kernel: Kernel, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const place = new Error();
  const request = new Request(input instanceof Request ? input : new URL(input, document.URL), init);
  const { method, signal } = request;
  const url = request.url.replace(/^https:\/\/app\.invalid\/+/, "/");
  const hasBody = !/^(GET|HEAD)$/.test(method);
  const headers = [...request.headers];
  const body = hasBody ? new Uint8Array(await request.arrayBuffer()) : undefined;
  signal.throwIfAborted();
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  aborted.catch(() => {});

  const failed = ({ code, message }: RpcError) => {
    const error = new TypeError(`fetch of ${url.slice(0, 200)} failed: ${message}`);
    if (code === CAPABILITY_DENIED) kernel.report("blocked", error.message, place);
    throw Object.assign(error, (code === CAPABILITY_DENIED || code === ENDPOINT_CLOSED) && { vivariumReported: true });
  };
  const asking = kernel.invoke(FETCH, { url, method, headers, ...(body?.length && { body }) }, signal).catch(failed);
  const answer = (await Promise.race([asking, aborted])) as Answer;
  const stream = streamOf(kernel, FETCH, answer, signal);
  return Object.defineProperties(new Response(EMPTY.includes(answer.status) ? null : stream, answer), {
    url: { value: answer.url },
    redirected: { value: !url.startsWith("/") && answer.url !== url.split("#")[0] },
  });
}
