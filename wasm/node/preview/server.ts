// Serves a command's page and the package's own files, on loopback. The user's files are never served by path.
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import { extname } from "node:path";
import { frameDocument, frameHeaders } from "../../../bridge/host/frame/index.js";
import { listen, LOOPBACK } from "../listen.js";
import { DIST } from "../package.js";
import { FRAME_PATH, INLINE_SOURCES } from "../page/shared.js";
import { MEDIA_PATH, serveMedia } from "./media.js";

export interface PreviewServer {
  url: string;
  close(): void;
}

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/** `page` is an HTML file in dist/cli. */
export async function startPreview(
  page: string,
  port: number,
  routes: Record<string, RequestListener> = {},
): Promise<PreviewServer> {
  const server = createServer((request, response) => {
    // Another site can point its own name at 127.0.0.1, and would then be able to read the source.
    if (!/^(127\.0\.0\.1|\[::1\]|([\w-]+\.)*localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
      return void response.writeHead(403).end("This server answers to 127.0.0.1 and localhost only.\n");
    }
    const path = request.url!.split("?")[0]!;
    if (Object.hasOwn(routes, path)) return routes[path]!(request, response);
    if (path.startsWith(MEDIA_PATH)) return serveMedia(request, response);
    if (path === "/favicon.ico") return void response.writeHead(204).end();
    if (path === FRAME_PATH) {
      const options = { inlineSources: INLINE_SOURCES };
      return void response.writeHead(200, frameHeaders(options)).end(frameDocument(options));
    }
    // No part may start with a dot, so a path cannot leave dist/.
    const file = path === "/" ? `cli/${page}` : /^\/dist((?:\/[\w@-][\w@.+-]*)+)$/.exec(path)?.[1]?.slice(1);
    const missing = () => void response.writeHead(404).end("Not found.\n");
    if (!file) return missing();
    readFile(new URL(file, DIST)).then((body) => {
      const type = TYPES[extname(file)] ?? "text/plain; charset=utf-8";
      response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
    }, missing);
  });
  const url = await listen(server, LOOPBACK, port);
  return { url, close: () => server.close().closeAllConnections() };
}
