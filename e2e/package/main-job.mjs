import assert from "node:assert/strict";
import { until } from "../harness/index.mjs";
import { source } from "./consumers/job.js";

const BUTTON =
  "<button onClick={() => setRows(rows.filter((each) => each !== row))}>Remove this row <Trash2 /></button>";

/** Resolves once the page has rendered, or rejects with its reason. */
export function jobStarted(page) {
  return until(() => page.run(async () => Boolean((window.sandbox = await window.job))), "the page's job", 120_000);
}

/** Checks a page that runs consumers/job.js: libraries, state, capabilities, and a click back to its source. */
export async function checkMainJob(page) {
  const shows = (selector, text) =>
    page.waitInFrame(([selector, text]) => document.querySelector(selector).textContent === text, [selector, text]);
  await jobStarted(page);
  await shows("#total", "6");
  await page.waitInFrame(() => document.querySelectorAll("li svg").length === 3);
  assert.equal(await page.inFrame(() => getComputedStyle(document.querySelector("main")).paddingTop), "16px");

  await page.clickIn("li:nth-child(3) button");
  await shows("#total", "3");
  await page.clickIn("#granted");
  await shows("output", "Corner shop");
  await page.clickIn("#ungranted");
  await shows("output", "refused -32601");

  await page.run(() => {
    sandbox.onSelectionChanged(async ({ ref }) => (window.context = await sandbox.createEditContext([ref])));
    return sandbox.setSelectionMode(true);
  });
  await page.clickIn("li:nth-child(2) button");
  const [{ range, instance }] = (await page.waitFor(() => window.context)).selection;
  assert.equal(source.slice(range.start.offset, range.end.offset), BUTTON);
  assert.deepEqual(instance, { index: 1, count: 2 });
  assert.equal(await page.inFrame(() => document.querySelectorAll("li").length), 2, "its onClick has run");
}

/** Loads the page again with the wasm in a worker, and checks the same. */
export async function checkInWorker(page) {
  await page.goto(await page.run(() => new URL("?worker", location).href));
  await checkMainJob(page);
  const loaded = await page.run(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    loaded.filter((name) => name.endsWith(".wasm")),
    [],
  );
}

/** The HTML profile finds the whole wasm, and a library that it shares with the React profile. */
export async function checkPage(page) {
  await page.run(() => window.showPage());
  assert.equal(await page.inFrame(() => document.body.innerText, undefined, 1), "3");
}
