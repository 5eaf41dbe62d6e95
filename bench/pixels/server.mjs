// Serves the contenders gzipped, over a link that can be slowed, and counts the bytes.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

/** @typedef {{ bitsPerSecond: number, roundTripMs: number }} Link */

const PACKET = 8192;

/** @param {Map<string, Uint8Array>} site */
export async function serveSite(site) {
  const zipped = new Map();
  /** @type {{ page: string, link?: Link, sent: [number, number][], freeAt: number, report(value: unknown): void }} */
  let visit;

  const server = createServer(async (request, response) => {
    const current = visit;
    const path = request.url;
    if (path === "/") return void response.setHeader("Content-Type", "text/html; charset=utf-8").end(current.page);
    if (path === "/sent") return void response.end(JSON.stringify(current.sent));
    if (path === "/report") {
      current.report(JSON.parse(await text(request)));
      return void response.end();
    }
    if (!site.has(path)) return void response.writeHead(404).end();

    if (!zipped.has(path)) zipped.set(path, gzipSync(site.get(path), { level: 9 }));
    const body = zipped.get(path);
    response.writeHead(200, {
      "Content-Type": path.endsWith(".wasm") ? "application/wasm" : "text/javascript; charset=utf-8",
      "Content-Encoding": "gzip",
      "Content-Length": body.length,
      "Cache-Control": "max-age=31536000, immutable",
      "Access-Control-Allow-Origin": "*",
    });
    if (path === "/driver.js") return void response.end(body);
    current.sent.push([Date.now(), body.length]);
    if (!current.link) return void response.end(body);

    // All responses queue for the one link, a packet at a time.
    let sentAt = performance.now() + current.link.roundTripMs;
    await sleep(current.link.roundTripMs);
    for (let at = 0; at < body.length; at += PACKET) {
      const packet = body.subarray(at, at + PACKET);
      sentAt = current.freeAt = Math.max(current.freeAt, sentAt) + (packet.length * 8000) / current.link.bitsPerSecond;
      if (sentAt > performance.now()) await sleep(sentAt - performance.now());
      response.write(packet);
    }
    response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
    /**
     * Sets what the next page does, and resolves to its report.
     * @param {object} plan
     * @param {Link} [link]
     */
    expect(plan, link) {
      const page = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
        <script>window.plan = ${JSON.stringify(plan).replaceAll("<", "\\u003c")}</script>
        <script type="module" src="/driver.js"></script>`;
      return new Promise((report) => (visit = { page, link, sent: [], freeAt: 0, report }));
    },
  };
}
