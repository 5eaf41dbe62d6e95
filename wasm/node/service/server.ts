// The transform service: HTTP in front of a cache and a pool of threads. It keeps no state that a reply depends on.
import { createHash } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { Server as NetServer } from "node:net";
import { MIMEType } from "node:util";
import { listen } from "../listen.js";
import { BodyReader } from "./body.js";
import { ReplyCache } from "./cache.js";
import { compressFor } from "./compress.js";
import { Connections } from "./connections.js";
import openapi from "./openapi.json" with { type: "json" };
import { Pool, type PoolOptions } from "./pool.js";
import { errorReply, jsonReply, poisonReply, type Reply } from "./replies.js";
import type { Job } from "./request.js";

export interface ServiceOptions extends PoolOptions {
  host: string;
  port: number;
  maxBodyBytes: number;
  cacheBytes: number;
  /** How long a stopping service waits for a client to send its request or to read its answer. */
  drainMs: number;
  /** The origins whose pages may call the service; `*` for any. */
  corsOrigins: string[];
  version: string;
}

export interface Service {
  url: string;
  /** Takes no new connection, and resolves once every accepted request has been answered. */
  stop(): Promise<void>;
}

type Route = (request: IncomingMessage, response: ServerResponse) => Reply | Promise<Reply | undefined>;

const UPLOAD_TIMEOUT_MS = 30_000;
/** Longer than a proxy's usual 60 s, so that it is the proxy that closes an idle connection. */
const KEEP_ALIVE_MS = 75_000;

export async function startService(options: ServiceOptions): Promise<Service> {
  const pool = new Pool(options);
  const routes = createRoutes(options, pool);
  const connections = new Connections();

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!connections.accept(response)) return;
    response.setHeader("vary", options.corsOrigins.length > 0 ? "accept-encoding, origin" : "accept-encoding");
    allowOrigin(request, response, options.corsOrigins);
    const reply = await route(routes, request, response);
    if (!reply) return;
    const { body, coding } = await compressFor(request, reply);
    if (connections.isLast(response)) response.setHeader("connection", "close");
    if (coding) response.setHeader("content-encoding", coding);
    const content = { "content-type": "application/json; charset=utf-8", "content-length": body.byteLength };
    response.writeHead(reply.status, reply.status === 204 ? {} : content).end(body);
  }

  const server = createServer({
    requestTimeout: UPLOAD_TIMEOUT_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: 5000,
  });
  // A client that stops reading its answer would otherwise hold the service open for ever.
  server.setTimeout(10 * 60_000);
  server.on("request", handle).on("checkContinue", handle);

  let url: string;
  try {
    await pool.start();
    url = await listen(server, options.host, options.port);
  } catch (error) {
    await pool.close();
    throw error;
  }

  async function stop(): Promise<void> {
    // The HTTP server's own `close` also drops idle connections at once, on which a request may be arriving.
    NetServer.prototype.close.call(server);
    await connections.drain(options.drainMs);
    server.closeAllConnections();
    await pool.close();
  }
  return { url, stop };
}

function createRoutes(options: ServiceOptions, pool: Pool): Map<string, [method: string, Route]> {
  const cache = new ReplyCache(options.cacheBytes);
  const bodies = new BodyReader(options.maxBodyBytes);
  const description = jsonReply(200, { ...openapi, info: { ...openapi.info, version: options.version } });

  async function answer(job: Job, request: IncomingMessage, response: ServerResponse) {
    if (Number(request.headers["content-length"]) > options.maxBodyBytes) return "too-large";
    if (request.headers.expect) response.writeContinue();
    const body = await bodies.read(request);
    if (typeof body === "string") return body;

    const charset = charsetOf(request);
    const key = createHash("sha256")
      .update(`${job} ${charset ?? ""}\n`)
      .update(body)
      .digest("base64");
    const cached = cache.get(key);
    response.setHeader("x-cache", cached ? "hit" : "miss");
    const outcome = cached ?? (await pool.run({ job, body, charset }, () => request.socket.destroyed));
    if (typeof outcome === "string" || outcome.status === 400) return outcome;
    // Kept in its compressed form too, so that a hit costs no compression.
    const { reply } = await compressFor(request, outcome);
    if (reply !== cached) cache.set(key, reply);
    return reply;
  }

  const post =
    (job: Job): Route =>
    async (request, response) => {
      const encoding = request.headers["content-encoding"];
      if (encoding && encoding !== "identity") {
        return errorReply(400, "bad-request", `Content-Encoding ${encoding} is not supported. Send plain JSON.`);
      }
      const outcome = await answer(job, request, response).finally(() => bodies.release(request));
      switch (outcome) {
        case "abandoned":
          return undefined;
        case "too-large":
          return errorReply(
            413,
            "too-large",
            `The body is over this service's limit of ${options.maxBodyBytes} bytes.`,
          );
        case "full":
          response.setHeader("retry-after", "1");
          return errorReply(503, "busy", "The queue is full. Try again shortly.");
        case "deadline":
          return poisonReply(
            job,
            outcome,
            `The transform was stopped at this service's deadline of ${options.deadlineMs} ms.`,
          );
        case "crash":
          return poisonReply(job, outcome, "The transform ran out of memory or failed on this source.");
        default:
          return outcome;
      }
    };

  const health: Route = () =>
    jsonReply(200, {
      status: "ok",
      version: options.version,
      workers: options.workers,
      ...pool.load,
      cache: cache.usage,
      memoryBytes: process.memoryUsage.rss(),
    });

  return new Map([
    ["/transform", ["POST", post("transform")]],
    ["/apply", ["POST", post("apply")]],
    ["/healthz", ["GET", health]],
    ["/openapi.json", ["GET", () => description]],
  ]);
}

function route(routes: Map<string, [string, Route]>, request: IncomingMessage, response: ServerResponse) {
  const found = routes.get(request.url!.split("?")[0]!);
  if (!found) {
    const known = [...routes].map(([path, [method]]) => `${method} ${path}`).join(", ");
    return errorReply(404, "not-found", `There is no such route. The routes are ${known}.`);
  }
  const [method, answer] = found;
  if (request.method === method || (request.method === "HEAD" && method === "GET")) return answer(request, response);
  response.setHeader("allow", method);
  if (request.method === "OPTIONS") return { status: 204, body: new Uint8Array() };
  return errorReply(405, "method-not-allowed", `This route takes ${method}, not ${request.method}.`);
}

/** Undefined for UTF-8, as it is what JSON is in when nothing is said. */
function charsetOf({ headers }: IncomingMessage): string | undefined {
  try {
    const charset = new MIMEType(headers["content-type"] ?? "application/json").params.get("charset")?.toLowerCase();
    return charset === "utf-8" ? undefined : charset;
  } catch {
    // The type was never required, so a malformed one is no error.
    return undefined;
  }
}

function allowOrigin(request: IncomingMessage, response: ServerResponse, origins: string[]): void {
  if (origins.length === 0) return;
  const allowed = origins.find((origin) => origin === "*" || origin === request.headers.origin);
  if (!allowed) return;
  response.setHeader("access-control-allow-origin", allowed);
  response.setHeader("access-control-allow-headers", "content-type");
  response.setHeader("access-control-expose-headers", "retry-after, x-cache");
  response.setHeader("access-control-max-age", "600");
}
