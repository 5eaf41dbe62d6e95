// Chromium with no debugger on its pages, which report for themselves. A driver such as Playwright pauses each
// new frame until it has attached, which would add the same large constant to everything that is compared.
import { QUIET_FEATURES, QUIET_FLAGS } from "../../e2e/harness/chromium-flags.mjs";
import { newHome, start, within } from "../../e2e/harness/process.mjs";
import { findBrowser } from "../../scripts/lib/browsers.mjs";

const FLAGS = [
  ...QUIET_FLAGS,
  `--disable-features=${QUIET_FEATURES}`,
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--disable-dev-shm-usage",
  "--disable-gpu",
  "--password-store=basic",
  "--use-mock-keychain",
];

export function launchBare() {
  const home = newHome();
  const { child, stop } = start(findBrowser("chromium"), [...FLAGS, `--user-data-dir=${home}/profile`], { home });
  const waiting = new Map();
  let lastId = 0;
  let pending = "";
  child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const texts = (pending + chunk).split("\0");
    pending = texts.pop();
    for (const reply of texts.map((text) => JSON.parse(text))) waiting.get(reply.id)?.(reply);
  });

  /** @type {(method: string, params?: object) => Promise<Record<string, string>>} */
  const send = async (method, params = {}) => {
    const id = ++lastId;
    child.stdio[3].write(`${JSON.stringify({ id, method, params })}\0`);
    const { result, error } = await within(new Promise((resolve) => waiting.set(id, resolve)), `Chromium's ${method}`);
    waiting.delete(id);
    if (error) throw new Error(`Chromium refused ${method}: ${error.message}`);
    return result;
  };

  return {
    stop,
    /**
     * Opens a URL with empty caches and new processes, until `report` settles.
     * @template T
     * @param {string} url
     * @param {Promise<T>} report
     * @returns {Promise<T>}
     */
    async visit(url, report) {
      const { browserContextId } = await send("Target.createBrowserContext");
      try {
        await send("Target.createTarget", { url, browserContextId, newWindow: true, width: 1000, height: 850 });
        return await within(report, `the report of ${url}`);
      } finally {
        await send("Target.disposeBrowserContext", { browserContextId });
      }
    },
  };
}
