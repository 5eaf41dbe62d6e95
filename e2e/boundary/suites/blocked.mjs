// What is withheld gives a fault of kind `blocked` that says what to do, and never an `error`.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { listen } from "../../harness/index.mjs";
import { plain } from "../screen.mjs";

const LINK = `Object.assign(document.createElement("a"), { download: "a.csv", href: "data:text/csv,1" })`;

/** Code that handles no failure, and the advice that it gets. */
const ATTEMPTS = [
  [`await fetch("/api/orders")`, /fetch of \/api\/orders.*api\.invoke/],
  [`const x = new XMLHttpRequest(); x.open("GET", "/api"); x.send()`, /XMLHttpRequest.*api\.invoke/],
  [`new WebSocket("ws://" + host).send("hi")`, /WebSocket.*api\.invoke/],
  [`new EventSource("/feed")`, /EventSource.*api\.invoke/],
  [`navigator.sendBeacon("/log")`, /sendBeacon/],
  [`eval("1 + 1")`, /eval.*Write the logic as code/],
  [`new Function("return 1")`, /new Function/],
  [`await navigator.mediaDevices.getUserMedia({ video: true })`, /camera/],
  [`navigator.geolocation.getCurrentPosition(() => {})`, /Geolocation/],
  [`await navigator.clipboard.writeText("x")`, /"clipboard\.write".*selected instead/],
  [`document.execCommand("copy")`, /"clipboard\.write"/],
  [`await navigator.clipboard.readText()`, /paste/],
  [`window.open("http://" + host)`, /"links\.open".*as text/],
  [`${LINK}.click()`, /"files\.download"/],
  [`${LINK}.dispatchEvent(new MouseEvent("click"))`, /"files\.download"/],
  [`indexedDB.open("db")`, /Use localStorage/],
  [`await new Audio("http://" + host).play()`, /Web Audio/],
  [`window.print()`, /Printing/],
  [`document.write("<p>")`, /Render elements/],
];

export function blockedSuite(screen) {
  describe("what is withheld", () => {
    let listener;
    before(async () => (listener = await listen()));
    after(() => listener.close());

    for (const [index, [code, advice]] of ATTEMPTS.entries()) {
      it(`${code.replace(LINK, "download")} says what to do, at its line`, async () => {
        // One frame may send only so many faults a second.
        if (index % 5 === 0) await screen.mount();
        // The alert after it shows that an error from the attempt would have arrived by then.
        await screen.render(
          plain(
            "",
            `const host = "${listener.host}"; setTimeout(async () => {
          try { ${code}; } finally { setTimeout(() => alert("done")); }
        });`,
          ),
        );
        await screen.reports(/alert/, "warning");
        assert.equal((await screen.reports(advice)).range?.start.line, 4);
      });
    }

    it("fails as it would offline, so that the code's own handling runs", async () => {
      await screen.show(
        plain(
          "",
          `
        log.push(await fetch("/x").catch((error) => error instanceof TypeError));
        const request = new XMLHttpRequest();
        request.open("GET", "/x");
        request.send();
        log.push(await new Promise((resolve) => { request.onerror = () => resolve(request.status); }));
        log.push(await new Promise((resolve) => { new WebSocket("/x").onclose = (event) => resolve(event.code); }));
        try { eval("1"); } catch (error) { log.push(error.name); }
        log.push(await (await fetch("data:text/plain,caf%C3%A9 100% é")).text(), "serviceWorker" in navigator);
        log.push((() => {}) instanceof Function, (() => {}).constructor === Function);`,
        ),
      );
      await screen.logs([true, 0, 1006, "EvalError", "café 100% é", false, true, true]);
    });

    it("explains a link, a page that is not there and an inline handler, and keeps the screen", async () => {
      const markup = `<a id="out" href="${listener.url}/docs" target="_blank">Docs</a>
        <a id="in" href="/about">About</a>
        <a id="none" href="javascript:void(0)">None</a> <button onclick="go()">Go</button>`;
      await screen.render(plain(markup, `log.push("kept");`));
      for (const selector of ["#out", "#in", "#none", "button"]) await screen.page.clickIn(selector);
      await screen.reports(/Opening http.*\/docs needs the capability "links\.open"/);
      await screen.reports(/no page at \/about/);
      await screen.reports(/addEventListener/);
      await screen.logs(["kept"]);
    });
  });
}
