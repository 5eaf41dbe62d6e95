// `grantResources` and `grantFetch`, against servers that the test opens on 127.0.0.1.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { CapabilityRegistry, grantFetch, grantResources } from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { listen, until } from "../harness/index.mjs";
import { read, styleOf } from "../pages/suite.mjs";
import { screenSuite } from "../screen/suite.mjs";
import { FONT, GIF } from "./host.mjs";

const unlisted = await listen();
const seen = [];
let stream;
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, url);
  const cors = {
    "access-control-allow-origin": "*",
    "access-control-allow-headers": "*",
    "access-control-allow-methods": "*",
    "access-control-expose-headers": "*",
    "cache-control": "no-store",
  };
  const reply = (type, body, status = 200, more = {}) =>
    response.writeHead(status, { ...cors, "content-type": type, ...more }).end(body);
  if (request.method === "OPTIONS") return reply("text/plain", "");
  seen.push({ path: request.url, ...request.headers });
  if (pathname.endsWith(".gif"))
    reply("image/gif", pathname === "/large.gif" ? Buffer.concat([GIF, Buffer.alloc(2_500_000)]) : GIF);
  else if (pathname.endsWith(".woff2")) reply("font/woff2", FONT);
  else if (pathname === "/fonts/sheet")
    reply(
      "text/css",
      "@font-face { font-family: Web; src: url(latin.woff2) } @font-face { font-family: Web; src: url(greek.woff2); unicode-range: U+370-3FF } p { width: 44px }",
    );
  else if (pathname === "/away") reply("text/plain", "", 302, { location: `${unlisted.url}/a.gif` });
  else if (pathname === "/moved") reply("text/plain", "", 302, { location: "/echo" });
  else if (pathname === "/stream")
    (stream = response.writeHead(200, { ...cors, "content-type": "text/event-stream" })).write("first");
  else
    reply("application/json", JSON.stringify({ method: request.method, body: await text(request) }), 201, {
      "x-key": request.headers["x-key"] ?? "",
      "x-shown": "yes",
    });
});
await once(server.listen(0, "127.0.0.1"), "listening");
const host = `127.0.0.1:${server.address().port}`;
const url = `http://${host}`;
after(() => (server.close().closeAllConnections(), unlisted.close()));

/** A cookie is for a host name, so the page's would go to every one of these servers. */
const start = (screen, grant, options, more = {}) => {
  seen.length = 0;
  return screen.page.run(
    async ([name, given, others]) => {
      document.cookie = "session=secret";
      const viv = await import("vivarium-oxc");
      const registry = new viv.CapabilityRegistry();
      viv[name](registry, given);
      self.audit = [];
      await (
        await import("/repo/e2e/screen/page.js")
      ).start({ registry, onCall: (call) => self.audit.push(call), ...others });
    },
    [grant, options, more],
  );
};
const paths = () => seen.map(({ path }) => path).sort();
const expectDiscreet = () =>
  assert.deepEqual([seen.filter(({ cookie, referer }) => cookie || referer), unlisted.tcp], [[], 0]);

screenSuite((it) => {
  it("images, backgrounds, style sheets and their fonts load by the grant alone", async (screen) => {
    await start(screen, "grantResources", { hosts: [host] });
    await screen.render(`import { Avatar, AvatarImage } from "@/components/ui/avatar";
      export default () => <main><style>{"@import url('${url}/fonts/sheet');"}</style>
        <img src="${url}/large.gif" onError={() => console.log("error")} /><Avatar><AvatarImage src="${url}/face.gif?a=1&b=2" /></Avatar>
        <p className="bg-[url('${url}/class.gif')]">Text</p><b style={{ backgroundImage: "url(${url}/style.gif)" }}>Bold</b></main>;`);
    await screen.page.waitInFrame(() => [...document.images].filter((image) => image.naturalWidth === 1).length === 2);
    await screen.page.waitInFrame(() =>
      ["p", "b"].every((tag) => getComputedStyle(document.querySelector(tag)).backgroundImage.includes("blob:")),
    );
    await screen.page.waitInFrame(() =>
      [...document.fonts].some(({ family, status }) => family.includes("Web") && status === "loaded"),
    );
    assert.equal(await styleOf(screen, "p", "width"), "44px");
    assert.deepEqual(paths(), [
      "/class.gif",
      "/face.gif?a=1&b=2",
      "/fonts/latin.woff2",
      "/fonts/sheet",
      "/large.gif",
      "/style.gif",
    ]);
    assert.deepEqual([await screen.seen("faults"), await screen.seen("lines")], [[], []]);
    expectDiscreet();
  });

  it("a page's markup loads them too", async (screen) => {
    await start(screen, "grantResources", { hosts: [host] }, { profile: "html" });
    const { diagnostics } =
      await screen.render(`<link href="${url}/fonts/sheet" rel="stylesheet"><p>Text</p><img src="${url}/a.gif?a=1&amp;b=2">
      <script>document.querySelector("p").innerHTML += '<img src="${url}/b.gif">'</script>`);
    await screen.page.waitInFrame(
      () =>
        [...document.images].every((image) => image.naturalWidth === 1) &&
        document.querySelector("p").offsetWidth === 44,
    );
    assert.deepEqual([diagnostics, await screen.seen("faults")], [[], []]);
  });

  it("a computed address, another host, the page's own origin, a redirect and data are refused", async (screen) => {
    await start(screen, "grantResources", { hosts: [host], maxBytes: 1000 });
    const sources = [
      `"${url}/a.gif?" + "secret"`,
      `"${url}/a.gif?k=123".slice(0, -1)`,
      `"${unlisted.url}/a.gif"`,
      `"${url}/away"`,
      `"${url}/echo"`,
      `"${url}/large.gif"`,
    ];
    await screen.render(`export default () => <>${sources.map((source) => `<img src={${source}} />`).join("")}</>;`);
    const reasons = (await screen.seen("faults", 6)).map(
      ({ kind, message }) => `${kind} ${/whole|not among|redirect|no image|maxBytes/.exec(message)}`,
    );
    assert.deepEqual(
      reasons.sort(),
      ["maxBytes", "no image", "not among", "redirect", "whole", "whole"].map((word) => `blocked ${word}`),
    );
    assert.deepEqual(paths(), ["/away", "/echo", "/large.gif"]);
    expectDiscreet();

    await start(screen, "grantResources", { hosts: ["127.0.0.1"], computed: true });
    await screen.render(
      `export default () => <><img src={"${url}/a.gif?" + 7} /><img src="${screen.page.origin}/own.gif" /></>;`,
    );
    await screen.page.waitInFrame(() => document.images[0].naturalWidth === 1);
    assert.match((await screen.seen("faults", 1))[0].message, /own\.gif.*not among/);
    assert.ok(!screen.page.requests.includes("/own.gif"));
  });

  it("fetch and XMLHttpRequest reach the origins, with headers that the screen cannot see", async (screen) => {
    await start(screen, "grantFetch", { origins: [url], methods: ["GET", "POST"], headers: { "x-key": "the-key" } });
    await screen.render(`import axios from "axios";\nself.axios = axios;\nexport default () => <p />;`);
    const answer = await read(
      screen,
      `fetch("${url}/echo", { method: "POST", body: "Grüße", headers: { "x-key": "mine" } })
      .then(async (response) => [response.status, response.url, response.headers.get("x-shown"), response.headers.get("x-key"), await response.json()])`,
    );
    assert.deepEqual(answer, [201, `${url}/echo`, "yes", null, { method: "POST", body: "Grüße" }]);
    assert.deepEqual(await read(screen, `axios.post("${url}/echo", { a: 1 }).then(({ data }) => data)`), {
      method: "POST",
      body: '{"a":1}',
    });
    assert.deepEqual(
      seen.map((headers) => headers["x-key"]),
      ["the-key", "the-key"],
    );
    assert.equal(
      await read(screen, `fetch("${url}/large.gif").then((response) => response.blob()).then(({ size }) => size)`),
      GIF.length + 2_500_000,
    );
    for (const call of [`"${url}/echo", { method: "DELETE" }`, `"${unlisted.url}"`, `"${url}/away"`, `"/api"`])
      assert.equal(await read(screen, `fetch(${call}).then(() => "reached", ({ name }) => name)`), "TypeError");
    assert.deepEqual(
      (await screen.seen("faults", 4)).map(({ kind }) => kind),
      Array(4).fill("blocked"),
    );
    assert.doesNotMatch(
      JSON.stringify([await screen.page.run(() => self.audit), await screen.seen("faults")]),
      /the-key/,
    );
    expectDiscreet();
  });

  it("a body streams, and an abort or the screen's end stops it at the server", async (screen) => {
    await start(screen, "grantFetch", { origins: [url] });
    const open = `(self.stop = new AbortController(), fetch("${url}/stream", { signal: self.stop.signal }).then(({ body }) => void (self.reader = body.getReader())))`;
    const next = () =>
      read(screen, `self.reader.read().then(({ value }) => new TextDecoder().decode(value), ({ name }) => name)`);
    await screen.render(`export default () => <p />;`);
    await read(screen, open);
    assert.equal(await next(), "first");
    stream.write("second");
    assert.equal(await next(), "second");
    await read(screen, "self.stop.abort()");
    assert.equal(await next(), "AbortError");
    await until(() => stream.closed);
    await read(screen, open);
    await screen.sandbox.destroy();
    await until(() => stream.closed);
  });

  it("a request that is not approved is not made", async (screen) => {
    await start(screen, "grantFetch", { origins: [url], approval: true });
    await screen.render(`export default () => <p />;`);
    assert.match(await read(screen, `fetch("${url}/echo").catch(({ message }) => message)`), /not approved/);
    assert.deepEqual(seen, []);
  });
});

test("where a redirect can be seen, it is followed on the list and no further", async () => {
  const registry = new CapabilityRegistry();
  grantFetch(registry, { origins: [url] });
  const call = (path) =>
    registry.getHandler("network.fetch")({ url: url + path }, { signal: new AbortController().signal });
  assert.equal((await call("/moved")).url, `${url}/echo`);
  await assert.rejects(call("/away"), /not among the origins/);
  assert.equal(unlisted.tcp, 0);
});

test("the lists are required and checked, and the prompt tells of them", async () => {
  const registry = new CapabilityRegistry();
  assert.throws(() => grantResources(registry, {}), /needs hosts/);
  assert.throws(() => grantResources(registry, { hosts: [url] }), /must be a host's name/);
  assert.throws(() => grantFetch(registry, { origins: [`${url}/v1`] }), /origin with no path/);
  grantResources(registry, { hosts: [host] });
  const prompt = (await loadReactProfile()).prompt(registry);
  assert.deepEqual([prompt.includes(`load from ${host}`), prompt.includes("resources.load")], [true, false]);
});
