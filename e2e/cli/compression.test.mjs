import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { health } from "./contract.mjs";
import { sourceOfSize, startViv } from "./support.mjs";

const service = await startViv(["serve", "--workers=1", "--cors=*"]);
after(service.stop);

/** The answer's bytes as they were sent, and its text. */
async function ask(method, path, accepted, json) {
  const headers = accepted === undefined ? {} : { "accept-encoding": accepted };
  const [response] = await once(request(service.url + path, { method, headers }).end(JSON.stringify(json)), "response");
  const bytes = await buffer(response);
  const coding = response.headers["content-encoding"];
  const expand = (bytes.length > 0 && { br: brotliDecompressSync, gzip: gunzipSync }[coding]) || Buffer.from;
  return { status: response.statusCode, headers: response.headers, coding, bytes, text: String(expand(bytes)) };
}
const transform = (accepted, source) => ask("POST", "/transform", accepted, { source });

test("an answer comes in the coding that the client likes best, and is the same in each", async () => {
  const source = sourceOfSize(20_000);
  const plain = await transform(undefined, source);
  assert.deepEqual([plain.coding, JSON.parse(plain.text).ok], [undefined, true]);
  for (const [accepted, expected] of [
    ["gzip", "gzip"],
    ["GZip", "gzip"],
    ["gzip, deflate, br, zstd", "br"],
    ["br;q=0.5, gzip;q=0.8", "gzip"],
    ["*", "br"],
    ["*, br;q=0", "gzip"],
    ["gzip;q=0", undefined],
    ["gzip;q=0.5, identity", undefined],
    ["identity", undefined],
    ["zstd", undefined],
    ["*;q=0", undefined],
    [";;,=", undefined],
    ["", undefined],
  ]) {
    const { coding, text, bytes, headers } = await transform(accepted, source);
    assert.deepEqual(
      [coding, headers["x-cache"], headers.vary],
      [expected, "hit", "accept-encoding, origin"],
      accepted,
    );
    assert.equal(text, plain.text);
    assert.equal(Number(headers["content-length"]), bytes.length);
    if (coding) assert.ok(bytes.length < plain.bytes.length / 4, `${bytes.length} of ${plain.bytes.length} bytes`);
  }
});

test("the cache holds a result once, and counts each compressed form of it", async () => {
  const source = sourceOfSize(20_000, 1);
  const packed = await transform("gzip", source);
  const before = (await health(service.url)).cache;
  const plain = await transform(undefined, source);
  assert.deepEqual([packed.headers["x-cache"], plain.headers["x-cache"], plain.text], ["miss", "hit", packed.text]);
  await transform("gzip", source);
  const { bytes } = await transform("br", source);
  assert.deepEqual((await health(service.url)).cache, { entries: before.entries, bytes: before.bytes + bytes.length });
});

test("diagnostics and the OpenAPI file are compressed too, and HEAD has the headers of GET", async () => {
  const bad = await transform("gzip", `const ${"long".repeat(20)} = missing;\n`.repeat(20));
  assert.deepEqual([bad.status, bad.coding], [422, "gzip"]);
  const [get, head] = [await ask("GET", "/openapi.json", "gzip"), await ask("HEAD", "/openapi.json", "gzip")];
  assert.deepEqual([get.coding, JSON.parse(get.text).openapi], ["gzip", "3.1.0"]);
  assert.deepEqual([{ ...head.headers, date: 0 }, head.bytes.length], [{ ...get.headers, date: 0 }, 0]);
});

test("a small answer is compressed only for a client that takes nothing else", async () => {
  assert.equal((await ask("GET", "/healthz", "gzip")).coding, undefined);
  const forced = await ask("GET", "/healthz", "gzip, identity;q=0");
  assert.deepEqual([forced.coding, JSON.parse(forced.text).status], ["gzip", "ok"]);
  assert.equal((await ask("OPTIONS", "/transform", "gzip, identity;q=0")).coding, undefined);
});
