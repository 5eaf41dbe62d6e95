// The playground as `npm start` serves it, for a file of tests to share. `VIV_SCREENSHOTS=1` saves pictures of it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../../scripts/lib/run.mjs";
import { holdTimers, openPage, until } from "../harness/index.mjs";
import { PATIENCE_MS } from "../harness/process.mjs";

export const START = [join(root, "scripts/start.mjs"), "--no-build"];
export const KEY = "vivarium-playground";
export let url;
export let page;
export let ui;
export let frame;

/** Adds the hooks that start and end it. A test fails if the page itself threw during it. */
export function usePlayground(viewport = { width: 1440, height: 900 }) {
  const pageErrors = [];
  let server;
  before(async () => {
    server = spawn(process.execPath, [...START, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)[0];
    page = await openPage("chromium", viewport);
    ui = page.playwright;
    ui.setDefaultTimeout(PATIENCE_MS / 4);
    ui.on("pageerror", (error) => pageErrors.push(error.stack));
    // The page has the default time limits, which a slow machine could reach.
    await ui.addInitScript(`if (self === top) (${holdTimers})(2500)`);
    frame = ui.frameLocator("#stage iframe").frameLocator("iframe");
  });
  afterEach(() => assert.deepEqual(pageErrors.splice(0), []));
  after(async () => {
    server.kill();
    await page.close();
  });
}

export const button = (name) => ui.getByRole("button", { name, exact: true });
export const editor = () => ui.locator("#editor .cm-content");
export const text = (selector) => ui.locator(selector).textContent();
export const waitForText = (selector, hasText) => ui.locator(selector, { hasText }).first().waitFor();
export const rendered = () => ui.locator("#status[data-state=shown]").waitFor();
export const failed = () => ui.locator("#status[data-state=failed]").waitFor();
export const context = async () => JSON.parse(await until(() => text("#context")));
export const focused = () => page.run(() => document.activeElement.id);

/** Loads the page anew, with nothing in its storage but `stored`. */
export async function visit(hash, stored) {
  await ui.goto(`${url}README.md`);
  await page.run(
    ({ key, stored }) => (stored === undefined ? localStorage.clear() : localStorage.setItem(key, stored)),
    { key: KEY, stored },
  );
  await ui.goto(url + hash);
}

export async function open(example) {
  await visit(`#${example}`);
  await rendered();
}

/** Does something, and waits for the revision that it leads to. */
export async function revise(act) {
  const earlier = await text("#status");
  await act();
  await until(async () => (await text("#status")).startsWith("Revision") && (await text("#status")) !== earlier);
}

export function pasteInto(target, source) {
  return target.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, source);
}

/** Replaces all of an editor's text. */
export async function paste(source, replaced = editor()) {
  await replaced.click();
  await page.press("Control+a");
  await pasteInto(replaced, source);
}

/** Opens a source of the test's own. */
export async function openOwn(source) {
  await open("your-own");
  await revise(() => paste(source));
}

export async function pick(selector, ...more) {
  if ((await button("Pick an element").getAttribute("aria-pressed")) !== "true")
    await button("Pick an element").click();
  await page.clickIn(selector);
  await ui.locator("#selected").waitFor();
  for (const each of more) await page.clickIn(each, 0, { shift: true });
  if (more.length) await waitForText("#selected-name", `${more.length} more selected`);
}

export async function screenshot(name) {
  if (!process.env.VIV_SCREENSHOTS) return;
  // For the eye alone: charts take this long to grow.
  await sleep(2000);
  await page.screenshot(join(root, `e2e/screenshots/playground/${name}.png`));
}
