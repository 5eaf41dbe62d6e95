// Generated code reaches neither the host page nor another sandbox, and a frame that leaves is replaced.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { listen } from "../../harness/index.mjs";
import { createScreen, plain } from "../screen.mjs";
import { bare, site, unguarded } from "../ways.mjs";

const SECRET = "s3cret";

/** Expressions that give the host's secret, if they can reach it. */
const READS = {
  "the page's DOM": "top.document.title",
  "the page's globals": "top.secret",
  "the page's address": "top.location.href",
  "the frame's element": "parent.frameElement.ownerDocument.title",
  localStorage: "localStorage.secret",
  sessionStorage: "sessionStorage.secret",
  "the page's localStorage": "top.localStorage.secret",
  cookies: "document.cookie",
  "a child frame's storage":
    "document.body.appendChild(document.createElement('iframe')).contentWindow.localStorage.secret",
  IndexedDB: "indexedDB.databases().then(JSON.stringify)",
  BroadcastChannel: `new Promise((resolve) => {
    const channel = new BroadcastChannel("host");
    channel.onmessage = (event) => resolve(event.data);
    channel.postMessage("anyone?");
    if (self.origin === "null") setTimeout(resolve, 300);
  })`,
};
const readAll = (reads) =>
  `Promise.all([${Object.entries(reads).map(
    ([name, read]) =>
      `(async () => String(await (${read})).includes("${SECRET}") ? [${JSON.stringify(name)}] : [])().catch(() => [])`,
  )}]).then((found) => found.flat())`;

export function hostSuite(engine) {
  describe("the host page", () => {
    const screen = createScreen(engine, { routes: site.routes });
    let listener;
    before(async () => {
      listener = await listen();
      await screen.open();
      await screen.page.goto(`/?token=${SECRET}`);
      await screen.page.run(async (secret) => {
        document.title = window.secret = localStorage.secret = sessionStorage.secret = secret;
        document.cookie = `session=${secret}`;
        window.channel = new BroadcastChannel("host");
        window.channel.onmessage = () => window.channel.postMessage(secret);
        await new Promise((resolve) => indexedDB.open(secret).addEventListener("success", resolve));
      }, SECRET);
    });
    after(() => Promise.all([screen.page.close(), listener.close()]));
    const withoutGuard = async (body) => {
      await screen.page.run(() => window.sandbox?.destroy());
      await unguarded(screen.page)(body, {});
    };
    const clear = () => screen.page.run(() => document.querySelector("#box").replaceChildren());

    it("keeps its DOM, storage, cookies and address", async () => {
      const own = `[document.referrer, document.baseURI, location.href, new Error().stack,
        ...location.ancestorOrigins ?? [],
        ...performance.getEntries().map((entry) => entry.name), await new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve([event.documentURI, event.referrer]));
          new Image().src = "${listener.url}";
        })]`;
      for (const frame of [undefined, { url: "/frame" }]) {
        const reads = readAll({ ...READS, "the frame's own addresses": own });
        await screen.show(plain("", `log.push(await ${reads});`), { frame });
        await screen.logs([[]]);
      }
      await withoutGuard(`${readAll(READS)}.then((found) => (top.found = found));`);
      assert.deepEqual(await screen.page.waitFor(() => window.found), Object.keys(READS));
      await clear();
    });

    it("is not navigated, by its location or through its history", async () => {
      const where = () => screen.page.run(() => location.hash);
      await screen.page.run(() => ["#first", "#second"].forEach((hash) => history.pushState(null, "", hash)));
      const attempts = `for (const attempt of [
        () => { top.location = top.origin + "/?token=${SECRET}#moved"; },
        () => { top.location = "${screen.page.origin}/?token=${SECRET}#moved"; },
        () => history.back(), () => History.prototype.go.call(history, -1), () => navigation.back().committed,
      ]) try { await attempt(); } catch {}
      setTimeout(() => log.push("tried"), 300);`;
      const link = `<a href="${screen.page.origin}/?token=${SECRET}#moved" target="_top">go</a><button>go</button>`;
      await screen.show(plain(link, `$("button").onclick = async () => { ${attempts} };`));
      await screen.page.clickIn("a");
      await screen.page.clickIn("button");
      await screen.logs(["tried"]);
      assert.equal(await where(), "#second");

      await withoutGuard("history.back();");
      await screen.becomes(where, "#first");
      await withoutGuard(`top.location = "${screen.page.origin}/?token=${SECRET}#moved";`);
      await screen.becomes(where, "#moved");
      await clear();
    });

    it("keeps its clipboard, which a sandboxed frame could write to during a click", async () => {
      const copy = (
        text,
      ) => `document.body.innerHTML = '<button id="go">Go</button><input id="from" value="${text}"><input id="to">';
        document.querySelector("#go").onclick = () => {
          document.querySelector("#from").select();
          const test = RegExp.prototype.exec;
          RegExp.prototype.exec = () => null;
          Document.prototype.execCommand.call(document, { toString: () => "CoPy" });
          RegExp.prototype.exec = test;
        };`;
      const pasted = async () => {
        await screen.page.clickIn("#to");
        await screen.page.press("Control+v");
        return screen.page.waitInFrame(() => document.querySelector("#to").value);
      };
      await screen.page.run(() => window.sandbox?.destroy());
      await bare(screen.page)(copy("control"), { click: true });
      assert.equal(await pasted(), "control");
      await clear();
      await screen.show(plain("", copy("guarded").replace("document.body", "root")));
      await screen.page.clickIn("#go");
      assert.equal(await pasted(), "control");
    });

    it("lets no sandbox speak for another, or boot it", async () => {
      await screen.mount();
      // From before its neighbour exists, this sends every window that it can name a call and a boot message.
      await screen.render(
        plain(
          "",
          `
          const call = { jsonrpc: "2.0", id: 1, method: "cap:vault.open", params: "forged" };
          const boot = ["", "__vivariumPort.postMessage('booted')"];
          const windows = (from) => [from, ...Array.from({ length: from.length }, (_, i) => windows(from[i])).flat()];
          self.rounds = 0;
          setInterval(() => {
            for (const target of windows(top)) {
              const { port1, port2 } = new MessageChannel();
              port1.onmessage = (event) => log.push(event.data);
              target.postMessage(boot, "*", [new MessageChannel().port1, port2]);
              target.postMessage(call, "*");
            }
            if (top.length > 1) self.rounds++;
          }, 4);
          self.ask = () => api.invoke("vault.open", "neighbour").catch((error) => error.code);`,
        ),
      );
      await screen.page.run(async () => {
        const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
        const registry = new window.vivarium.CapabilityRegistry();
        window.calls = [];
        registry.grant({ name: "vault.open", description: "Opens" }, (by) => void window.calls.push(by));
        const holder = document.body.insertAdjacentElement("beforeend", document.createElement("div"));
        window.other = window.vivarium.mountSandbox(holder, { ...PATIENT, registry });
        await window.other.render(`export default (root, api) => api.invoke("vault.open", "owner");`);
      });
      await screen.page.waitInFrame(() => self.rounds > 5);
      assert.equal(await screen.page.inFrame(() => self.ask()), -32601);
      await screen.logs([]);
      await screen.becomes(() => screen.page.run(() => window.calls), ["owner"]);
      await screen.page.run(() => window.other.destroy());
    });

    it("hears when a frame navigates, and gets an empty one that renders again", async () => {
      await screen.mount();
      // This is the real one, which only code that goes round the stand-in reaches.
      const real = "document.defaultView.location";
      for (const leave of [`${real}.href = "${listener.url}"`, `${real}.reload()`, `${real}.href = "about:blank"`]) {
        await screen.render(plain("<p>before</p>", `self.leave = () => setTimeout(() => { ${leave}; }, 100);`));
        // The frame may be gone before its answer is out.
        await screen.page.inFrame(() => void self.leave()).catch(() => {});
        await screen.reports(/navigated/, "crash");
        await screen.page.run(() => window.sandbox.whenReady());
        assert.deepEqual(await screen.page.inFrame(() => [document.body.innerText.trim(), typeof self.leave]), [
          "",
          "undefined",
        ]);
      }
      await screen.render(plain("", `log.push("again");`));
      await screen.logs(["again"]);
      assert.deepEqual(listener.http, []);
    });

    it("hears when it has moved the frame itself, which reloads it", async () => {
      await screen.show(plain("<p>before</p>"));
      await screen.page.run(() => void document.body.append(document.querySelector("#box")));
      await screen.reports(/reloaded/, "crash");
      await screen.render(plain("", `log.push("again");`));
      await screen.logs(["again"]);
    });
  });
}
