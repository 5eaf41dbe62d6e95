// `viv serve` and `viv dev` end on SIGTERM, whatever state their connections are in.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { until, within } from "../harness/process.mjs";
import { health } from "./contract.mjs";
import { folder, sourceOfSize, startViv } from "./support.mjs";

const get = (path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`;
const head = (length, more = "") =>
  `POST /transform HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n${more}\r\n`;
function post(source) {
  const body = JSON.stringify({ source });
  return head(body.length) + body;
}

/** A bare connection that has sent `text`. `received` is what it has read, and `closed` resolves at its end. */
async function open(t, { url }, text) {
  const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  t.after(() => socket.destroy());
  const client = { socket, received: "", closed: new Promise((resolve) => socket.on("close", resolve)) };
  socket.setEncoding("latin1").on("data", (chunk) => (client.received += chunk));
  await once(socket, "connect");
  await new Promise((resolve) => socket.write(text, resolve));
  return client;
}

async function start(t, args, options) {
  const running = await startViv(args, options);
  t.after(() => running.child.kill("SIGKILL"));
  return running;
}

const assertExits = async (stopped) => assert.equal((await within(stopped, "the process to exit")).code, 0);
const statuses = ({ received }) => received.match(/HTTP\/1\.1 \d+/g)?.map((line) => Number(line.slice(-3))) ?? [];

describe("viv serve", { concurrency: 2 }, () => {
  for (const leave of ["destroy", "resetAndDestroy", "end"]) {
    test(`exits after a client pipelined requests and left by ${leave}()`, async (t) => {
      // It would wait for ten minutes if it took the client to be there still.
      const service = await start(t, ["serve", "--workers=1", "--drain-ms=600000"]);
      const requests = [1, 2, 3].map((seed) => post(sourceOfSize(10_000, seed)));
      const client = await open(t, service, `${requests.join("")}${get("/healthz")}${head(9)}{`);
      client.socket[leave]();
      await client.closed;
      await until(async () => (await health(service.url)).running === 0);
      await assertExits(service.stop());
    });
  }

  test("does not wait for a connection that has no request in it", async (t) => {
    const service = await start(t, ["serve", "--workers=1", "--drain-ms=600000"]);
    const clients = await Promise.all(
      ["", "POST /transform HTTP/1.1\r\nHo", get("/healthz")].map((text) => open(t, service, text)),
    );
    await until(() => statuses(clients[2]).length > 0);
    await assertExits(service.stop());
  });

  test("answers each pipelined request that it has accepted, and then takes no more", async (t) => {
    const service = await start(t, ["serve", "--workers=1"]);
    const body = JSON.stringify({ source: "export const first = 1;" });
    const client = await open(t, service, head(body.length, "Expect: 100-continue\r\n"));
    await until(() => statuses(client).length > 0);
    const stopped = service.stop();
    await service.printed(/Stopping/);
    client.socket.write(body + ["second", "third"].map((name) => post(`export const ${name} = 1;`)).join(""));
    await within(client.closed, "the connection to close");
    assert.deepEqual(statuses(client), [100, 200, 200]);
    assert.match(client.received, /keep-alive[^]*first[^]*connection: close[^]*second/i);
    await assertExits(stopped);
  });

  test("cuts off clients that stall, trickle or do not read, after --drain-ms", async (t) => {
    const service = await start(t, ["serve", "--workers=1", "--drain-ms=300"]);
    const uploads = [1, 2].map(() => open(t, service, head(1_000_000, "Expect: 100-continue\r\n")));
    const [stalled, trickling] = await Promise.all(uploads);
    await until(() => statuses(stalled).length > 0 && statuses(trickling).length > 0);
    const timer = setInterval(() => trickling.socket.write(" "), 20);
    t.after(() => clearInterval(timer));
    // Far more in answers than the system's buffers hold.
    const deaf = await open(t, service, "");
    deaf.socket.pause().write(post(sourceOfSize(50_000)).repeat(100));
    await until(async () => (await health(service.url)).cache.entries > 0);
    await assertExits(service.stop());
  });

  test("does not count its own work against --drain-ms", async (t) => {
    const service = await start(t, ["serve", "--workers=1", "--drain-ms=0"]);
    // A reply of a few bytes, after a long read.
    const slow = (seed) => post(`${sourceOfSize(900_000, seed)} const = ;`);
    const client = await open(t, service, [1, 2, 3, 4].map(slow).join("") + post("export {};"));
    await until(async () => {
      const { running, queued, cache } = await health(service.url);
      return running + queued + cache.entries >= 5;
    });
    const stopped = service.stop();
    await within(client.closed, "the connection to close");
    assert.deepEqual(statuses(client), [422, 422, 422, 422, 200]);
    await assertExits(stopped);
  });
});

test("viv dev exits with connections in any state", async (t) => {
  const dev = await start(t, ["dev", "App.tsx"], { cwd: folder({ "App.tsx": "export default () => null;" }) });
  const texts = ["", "GET / HT", `${head(9)}{`, get("/events").repeat(2), get("/events").repeat(2)];
  const clients = await Promise.all(texts.map((text) => open(t, dev, text)));
  await until(() => clients.slice(2).every((client) => statuses(client).length > 0));
  clients.at(-1).socket.destroy();
  (await open(t, dev, get("/dist/viv.wasm").repeat(10))).socket.pause();
  await assertExits(dev.stop());
});
