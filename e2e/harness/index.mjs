// Real browsers for the tests. `VIV_ENGINES=chromium` narrows them; `VIV_BROWSER_LOG=1` shows their output.
import { chosenEngines } from "../../scripts/lib/browsers.mjs";
import { createPage } from "./page.mjs";
import { within } from "./process.mjs";
import { serve } from "./server.mjs";

export { holdTimers, PATIENT } from "./clocks.js";
export { listen } from "./listen.mjs";
export { until } from "./process.mjs";
export { NONCE, serve } from "./server.mjs";

export const engines = chosenEngines();

/** @type {Map<string, Promise<import("./page.mjs").Browser>>} */
const browsers = new Map();

/**
 * Opens a host page on a server of its own. An engine's browser starts on first use and ends with the process.
 * @param {string} engine
 * @param {Parameters<typeof serve>[0] & { width?: number, height?: number }} [options]
 */
export async function openPage(engine, { width = 1000, height = 700, ...site } = {}) {
  if (!browsers.has(engine))
    browsers.set(
      engine,
      import(`./${engine}.mjs`).then(({ launch }) => launch()),
    );
  const browser = await within(browsers.get(engine), `${engine} to start`);
  const page = createPage(await within(browser.open({ width, height }), "a new page"), await serve(site));
  await page.reload();
  return page;
}

/** Ends an engine's browser early, to free the machine. The next `openPage` starts another. */
export async function closeBrowser(engine) {
  const browser = browsers.get(engine);
  browsers.delete(engine);
  (await browser)?.stop();
}
