// Ordinary code reaches the ready-made capabilities once they are granted, and their limits hold against any code.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { listen } from "../../harness/index.mjs";
import { plain } from "../screen.mjs";

const STORED = readFileSync(new URL("../fixtures/storage-v1.json", import.meta.url), "utf8").trim();

export function readyMadeSuite(screen) {
  describe("ready-made capabilities", () => {
    const done = (expected) => screen.becomes(() => screen.page.run(() => window.done), expected);
    const recording = ({ grantLinks, grantDownloads, grantClipboard }, registry) => {
      const done = (window.done = []);
      grantLinks(registry, { open: (url) => done.push(url) });
      grantClipboard(registry, { maxChars: 9, write: (text) => done.push(text) });
      grantDownloads(registry, {
        maxBytes: 99,
        save: async (file) => done.push([file.name, file.type, await file.text()]),
      });
    };

    it("take links, window.open, downloads and both ways of copying", async () => {
      const markup = `<a href="https://docs.example/a?b=1">Docs</a><input value="selected"><button>Go</button>`;
      await screen.show(
        plain(
          markup,
          `$("button").onclick = async () => {
          window.open("mailto:team@docs.example");
          await navigator.clipboard.writeText("copied");
          $("input").select();
          log.push(document.execCommand("copy"));
          const link = document.createElement("a");
          link.href = URL.createObjectURL(new Blob(["<p>é"], { type: "text/html" }));
          link.download = "../rows\\u202e.csv";
          link.click();
          URL.revokeObjectURL(link.href);
        };`,
        ),
        { grant: recording },
      );
      await screen.page.clickIn("a");
      await screen.page.clickIn("button");
      const file = ["_rows_.csv", "application/octet-stream", "<p>é"];
      await done(["https://docs.example/a?b=1", "mailto:team@docs.example", "copied", "selected", file]);
      await screen.logs([true]);
      assert.deepEqual(await screen.faults(), []);
    });

    it("refuse other schemes, the host's own site, programs, large data and floods", async () => {
      const refused = [
        ["links.open", { url: "javascript:alert(1)" }, -32000],
        ["links.open", { url: " JaVaScRiPt:alert(1)" }, -32000],
        ["links.open", { url: "data:text/html,x" }, -32000],
        ["links.open", { url: `${screen.page.origin}/delete` }, -32000],
        ["links.open", { url: "https://bank.example@docs.example/" }, -32000],
        ["links.open", { url: "/relative" }, -32602],
        ["links.open", { url: `https://docs.example/${"x".repeat(2048)}` }, -32602],
        ["links.open", null, -32602],
        ["files.download", { name: "setup.exe. ", data: "" }, -32000],
        ["files.download", { name: "a.csv.HTML", data: "" }, -32000],
        ["files.download", { name: "a.txt", data: "é".repeat(50) }, -32000],
        ["files.download", { name: "a.txt", data: {} }, -32602],
        ["clipboard.write", { text: "0123456789" }, -32000],
        ["clipboard.write", { text: 1 }, -32602],
      ];
      await screen.show(
        plain(
          "<button>Go</button>",
          `$("button").onclick = async () => {
          const call = ([name, params]) => api.invoke(name, params).then(() => "ok", (error) => error.code);
          const calls = [...${JSON.stringify(refused)}, ...Array(6).fill(["clipboard.write", { text: "x" }])];
          log.push(...await Promise.all(calls.map(call)));
        };`,
        ),
        { grant: recording },
      );
      await screen.page.clickIn("button");
      await screen.logs([...refused.map(([, , code]) => code), ...Array(5).fill("ok"), -32000]);
      await done(Array(5).fill("x"));
    });

    it("need a gesture, or else approval, and keep to the hosts that are listed", async () => {
      // The drivers count their own scripts as gestures, so the browser's answer is fixed here.
      await screen.page.run(
        () => void Object.defineProperty(navigator.userActivation, "isActive", { value: false, configurable: true }),
      );
      const source = plain("", `for (const host of ["a.docs.example", "notdocs.example"]) open("https://" + host);`);
      await screen.show(source, { grant: recording });
      await screen.reports(/just after a click/);
      await done([]);
      await screen.page.run(async (source) => {
        const { grantLinks, mountSandbox, registry = window.registry } = window.vivarium;
        const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
        window.sandbox.destroy();
        registry.revoke("links.open");
        grantLinks(registry, { approval: true, hosts: ["*.docs.example"], open: (url) => window.done.push(url) });
        const approval = { mode: "pause", onApproval: () => "approve" };
        window.sandbox = mountSandbox(document.querySelector("#box"), { ...PATIENT, registry, approval });
        window.sandbox.onFault((fault) => window.faults.push(fault));
        await window.sandbox.render(source);
        delete navigator.userActivation.isActive;
      }, source);
      await screen.reports(/may not go to notdocs\.example/);
      await done(["https://a.docs.example/"]);
    });

    it("keep localStorage from one sandbox to the next, by namespace", async () => {
      const stored = (name) => screen.page.run((key) => localStorage.getItem(key), `vivarium:storage:${name}`);
      const grant = (namespace) =>
        `(vivarium, registry) => vivarium.grantStorage(registry, { namespace: "${namespace}", maxBytes: 200 })`;
      const read = `const atLoad = Object.keys(localStorage).map((key) => [key, localStorage.getItem(key)]);
         ${plain("", "log.push(atLoad);")}`;
      const entries = JSON.parse(STORED).entries;
      const write = `localStorage.gone = 1;
        for (const [key, value] of ${JSON.stringify(entries)}) localStorage.setItem(key, value);
        setTimeout(() => localStorage.removeItem("gone"));`;
      await screen.show(plain("", write), { grant: grant("ada") });
      await screen.becomes(() => stored("ada"), STORED);
      await screen.show(read, { grant: grant("ada") });
      await screen.logs([entries]);
      await screen.render(plain("", `localStorage.big = "x".repeat(200);`));
      await screen.reports(/At most 200 bytes/);
      assert.equal(await stored("ada"), STORED);
      await screen.show(read, { grant: grant("bob") });
      await screen.logs([[]]);

      const newer = STORED.replace('"version":1', '"version":2');
      await screen.page.run((text) => localStorage.setItem("vivarium:storage:eve", text), newer);
      const overwrite = `localStorage.a = 1;
        log.push(await api.invoke("storage.save", { changes: [["a", "1"]] }).catch((e) => e.code));`;
      await screen.show(plain("", overwrite), { grant: grant("eve") });
      await screen.reports(/not in format version 1/);
      await screen.logs([-32000]);
      assert.equal(await stored("eve"), newer);
    });

    it("have lasting storage ready for a screen that is streamed", async () => {
      await screen.page.run((text) => localStorage.setItem("vivarium:storage:kept", text), STORED);
      const grant = (vivarium, registry) => vivarium.grantStorage(registry, { namespace: "kept" });
      await screen.mount({ react: true, grant });
      await screen.page.run(async () => {
        const start = `import { useEffect, useState } from "react";
          export default function App() {
            const [todos] = useState(() => localStorage.todos ?? "[]");
            useEffect(() => { localStorage.copy = todos; }, [todos]);
            localStorage.todos ??= "written before the load";
            return <div><p>{todos}</p>`;
        let painted;
        const firstPaint = new Promise((resolve) => (painted = resolve));
        const chunks = (async function* () {
          yield start;
          await firstPaint;
          yield "</div>; }";
        })();
        await window.sandbox.renderStream(chunks, { onProgress: ({ paints }) => paints && painted() });
      });
      const copy = () =>
        screen.page.run(() => new Map(JSON.parse(localStorage["vivarium:storage:kept"]).entries).get("copy"));
      await screen.becomes(copy, JSON.parse(STORED).entries[0][1]);
    });

    it("refuse options that are unknown or unsafe, by name", async () => {
      const messages = await screen.page.run(async () => {
        const { CapabilityRegistry, grantLinks, grantDownloads, grantStorage } = await import("vivarium-oxc");
        const calls = [
          [grantLinks, { scheme: [] }],
          [grantLinks, { schemes: ["javascript"] }],
          [grantLinks, { hosts: "docs.example" }],
          [grantDownloads, { maxBytes: -1 }],
          [grantStorage, {}],
        ];
        return calls.map(([grant, options]) => {
          try {
            return grant(new CapabilityRegistry(), options);
          } catch (error) {
            return error.message;
          }
        });
      });
      [/"scheme"/, /javascript/, /hosts/, /maxBytes/, /namespace/].forEach((pattern, i) =>
        assert.match(messages[i], pattern),
      );
    });

    it("really copy, and really open a tab, by default", async () => {
      const listener = await listen();
      await screen.show(
        plain(
          `<button>Copy</button><input><a href="${listener.url}/opened">Open</a>`,
          `
          $("button").onclick = () => navigator.clipboard.writeText("pasted")
            .then(() => log.push("copied"), (e) => log.push(e.message));`,
        ),
        {
          grant: ({ grantLinks, grantClipboard }, registry) => {
            grantLinks(registry, { hosts: ["127.0.0.1"] });
            grantClipboard(registry);
          },
        },
      );
      await screen.page.clickIn("button");
      await screen.logs(["copied"]);
      await screen.page.clickIn("input");
      await screen.page.press("Control+v");
      await screen.becomes(() => screen.page.inFrame(() => document.querySelector("input").value), "pasted");
      await screen.page.clickIn("a");
      await screen.becomes(() => listener.http[0], "GET /opened");
      listener.close();
      // The new tab now covers this one.
      await screen.page.close();
      await screen.open();
    });
  });
}
