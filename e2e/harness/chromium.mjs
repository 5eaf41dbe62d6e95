// Chromium, driven by Playwright over a pipe.
import { chromium } from "playwright-core";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { QUIET_FEATURES, QUIET_FLAGS } from "./chromium-flags.mjs";
import { newHome, PATIENCE_MS, start, until } from "./process.mjs";

const FLAGS = [
  ...QUIET_FLAGS,
  `--disable-features=${QUIET_FEATURES},PaintHolding,HttpsUpgrades,AutofillServerCommunication,WebRtcHideLocalIpsWithMdns`,
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  "--allow-loopback-in-peer-connection",
  "--disable-popup-blocking",
  "--disable-dev-shm-usage",
  "--disable-hang-monitor",
  "--disable-renderer-backgrounding",
  "--disable-backgrounding-occluded-windows",
  "--allow-pre-commit-input",
  // Pages are drawn in plain software, which is far cheaper than an emulated GPU. WebGL still gets the emulation.
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--force-color-profile=srgb",
  "--password-store=basic",
  "--use-mock-keychain",
  "--mute-audio",
  "--hide-scrollbars",
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/** @returns {Promise<import("./page.mjs").Browser>} */
export async function launch() {
  const home = newHome();
  const { child, stop } = start(findBrowser("chromium"), [...FLAGS, `--user-data-dir=${home}/profile`], { home });
  const browser = await chromium.connectOverCDP(pipeTransport(child.stdio[3], child.stdio[4], stop), { timeout: 0 });
  return {
    stop,
    // The ordinary profile: a private one makes no speculative connections, and would hide them from the guard suite.
    async open(viewport) {
      const page = await browser.contexts()[0].newPage();
      await page.setViewportSize(viewport);
      return tab(page);
    },
  };
}

/** The DevTools protocol, as JSON texts that each end with a zero byte. */
function pipeTransport(input, output, close) {
  const transport = { send: (message) => input.write(`${JSON.stringify(message)}\0`), close };
  let pending = "";
  output.setEncoding("utf8").on("data", (chunk) => {
    const texts = chunk.split("\0");
    texts[0] = pending + texts[0];
    pending = texts.pop();
    // Playwright expects the promises of one message to settle before the next arrives.
    for (const text of texts) setImmediate(() => transport.onmessage?.(JSON.parse(text)));
  });
  output.on("close", () => transport.onclose?.("Chromium ended"));
  return transport;
}

/**
 * @param {import("playwright-core").Page} page
 * @returns {import("./page.mjs").Tab}
 */
function tab(page) {
  page.setDefaultTimeout(PATIENCE_MS);
  const laidOut = new WeakSet();
  return {
    playwright: page,
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    async evaluateInFrame(expression, nth) {
      const element = await page.evaluateHandle((n) => document.querySelectorAll("iframe")[n], nth);
      const outer = await element.asElement()?.contentFrame();
      if (!outer) throw new Error(`The page has no sandbox number ${nth}`);
      const inner = await until(() => outer.childFrames()[0], "the inner frame");
      // A new frame has no layout until its host has been painted, and its scripts can run well before that.
      if (!laidOut.has(inner)) {
        const isLaidOut = () => innerWidth > 0 && document.documentElement?.getClientRects().length > 0;
        const hasNoRoom = (frame) => !frame.offsetWidth || !frame.offsetHeight;
        await until(async () => (await inner.evaluate(isLaidOut)) || element.evaluate(hasNoRoom), "the frame's layout");
        laidOut.add(inner);
      }
      return inner.evaluate(expression);
    },
    async act(steps) {
      for (const [kind, ...values] of steps) {
        if (kind === "move") await page.mouse.move(...values);
        else if (kind === "down" || kind === "up") await page.mouse[kind]();
        else if (kind === "text") await page.keyboard.type(...values);
        else await page.keyboard[kind === "keyDown" ? "down" : "up"](...values);
      }
    },
    screenshot: () => page.screenshot({ caret: "initial" }),
    close: () => page.close(),
  };
}
