// The playground's server: its page, the examples and the built package.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { build } from "esbuild";
import { readExamples, readPages } from "./examples.mjs";
import { root } from "./run.mjs";

const folder = join(root, "docs/playground");

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A server that is not listening yet. */
export async function createPlayground() {
  const { outputFiles } = await build({
    entryPoints: [join(folder, "src/main.ts")],
    bundle: true,
    minify: true,
    format: "esm",
    // The page's import map leads these to dist/.
    external: ["vivarium-oxc"],
    write: false,
  });

  /** @type {(path: string) => Promise<string | Uint8Array | undefined>} */
  const read = async (path) => {
    if (path === "/main.js") return outputFiles[0].contents;
    if (path === "/examples.json") return JSON.stringify([...readExamples(), ...readPages()]);
    // Parsing the URL has removed every "..", and nothing is decoded afterwards.
    return readFile(join(path.startsWith("/dist/") ? root : folder, path)).catch(() => undefined);
  };

  return createServer(async (request, response) => {
    try {
      const path = new URL(`http://127.0.0.1${request.url}`).pathname.replace(/^\/$/, "/index.html");
      const body = await read(path);
      if (body === undefined) return void response.writeHead(404).end("Not found");
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain; charset=utf-8" }).end(body);
    } catch (error) {
      response.writeHead(500).end(error.message);
    }
  });
}
