// The host page's server.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";

/** On the host page's import map and style, so that a test's own CSP can admit them: `'nonce-harness'`. */
export const NONCE = "harness";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {string} body */
function hostPage(body) {
  const { name, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const imports = Object.entries(exports)
    .filter(([, entry]) => entry.default)
    .map(([subpath, entry]) => [name + subpath.slice(1), entry.default.slice(1)]);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">
<script type="importmap" nonce="${NONCE}">${JSON.stringify({ imports: Object.fromEntries(imports) })}</script>
<style nonce="${NONCE}">body { margin: 0 } #box { width: 800px; height: 600px }</style>
<body><div id="box"></div>${body}`;
}

/**
 * @typedef {{ body?: string | Uint8Array, headers?: Record<string, string>, status?: number }} Reply
 * @typedef {Record<string, Reply | ((request: import("node:http").IncomingMessage) => Reply | Promise<Reply>)>} Routes
 */

/**
 * Serves the host page at `/`, `routes`, the build under `/dist/` and the checkout under `/repo/`.
 * @param {{ headers?: Record<string, string>, routes?: Routes, body?: string }} options
 */
export async function serve({ headers, routes = {}, body = "" }) {
  /** @type {string[]} */
  const requests = [];
  /** @returns {Promise<Reply>} */
  const answer = async (path, request) => {
    if (Object.hasOwn(routes, path)) return typeof routes[path] === "function" ? routes[path](request) : routes[path];
    if (path === "/") return { body: hostPage(body), headers };
    if (!/^\/(dist|repo)\//.test(path)) return { status: 404 };
    return readFile(join(root, path.replace(/^\/repo/, ""))).then(
      (file) => ({ body: file }),
      () => ({ status: 404 }),
    );
  };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    if (path !== "/favicon.ico") requests.push(path);
    const reply = await answer(path, request);
    response.setHeader("Content-Type", TYPES[extname(path) || ".html"] ?? "text/plain; charset=utf-8");
    for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, value);
    response.statusCode = reply.status ?? 200;
    response.end(reply.body);
  });
  server.unref().on("connection", (socket) => socket.unref());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}
