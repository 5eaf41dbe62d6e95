// The playground's main paths: pick, edit, stream and approve.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { until } from "../harness/index.mjs";
import {
  button,
  context,
  editor,
  frame,
  open,
  page,
  paste,
  pick,
  rendered,
  revise,
  screenshot,
  START,
  text,
  ui,
  url,
  usePlayground,
  waitForText,
} from "./support.mjs";

usePlayground();

test("typed text, the selection and the id outlast a direct edit and a revision that wraps and moves", async () => {
  await open("signup-form");
  await frame.getByLabel("Full name").fill("Half-typed");
  await pick("button[type=submit]");
  const id = await text("#selected-id");
  await waitForText(".cm-picked", "Create account");

  await ui.getByLabel("Text", { exact: true }).fill("Join {now} & <save>");
  await page.press("Enter");
  await frame.getByRole("button", { name: "Join {now} & <save>" }).waitFor();
  await waitForText("#context", "Join {now}");

  const { source, selection } = await context();
  const jsx = source.code.slice(selection[0].range.start.offset, selection[0].range.end.offset);
  const moved = source.code.replace(jsx, "").replace("noValidate>", `noValidate>\n<div id="wrapper">${jsx}</div>`);
  await paste(moved);
  await frame.locator("form > #wrapper:first-child > button").waitFor();
  await waitForText("#context", "wrapper");

  assert.equal(await frame.getByLabel("Full name").inputValue(), "Half-typed");
  assert.equal(await frame.locator("#wrapper > button").getAttribute("data-viv-id"), id);
  const now = (await context()).selection[0];
  assert.equal(now.id, id);
  assert.equal(moved.slice(now.range.start.offset, now.range.end.offset), jsx);

  await button("Undo").click();
  await frame.locator("#wrapper").waitFor({ state: "detached" });
  await button("Undo").click();
  await frame.getByRole("button", { name: "Create account" }).waitFor();
  await waitForText("#editor .cm-picked", "Create account");
  await button("Redo").click();
  await frame.getByRole("button", { name: "Join {now}" }).waitFor();
  assert.equal(await frame.getByLabel("Full name").inputValue(), "Half-typed");
});

test("bad text is underlined, the last screen stays, and a direct edit does not overwrite that text", async () => {
  await open("your-own");
  await pick("h1");
  await paste("export default () => <p>Unclosed</div>;");
  await ui.locator("#status[data-state=failed]").waitFor();
  await ui.locator("#editor .cm-lintRange-error").first().waitFor();
  await waitForText("#problems", "line 1");
  await frame.getByText("Paste what a model wrote").waitFor();
  await button("Remove").click();
  await waitForText("#refusal", "not on the screen");
  assert.match(await editor().textContent(), /Unclosed/);
});

test("the keyboard alone leads from the source to an element, and edits it", async () => {
  await open("pomodoro-timer");
  await paste("export default () => <ul>{[1, 2].map((n) => <li key={n}>{n * 2}</li>)}</ul>");
  await frame.getByText("2").waitFor();
  await rendered();
  for (const _ of "</li>)}</ul>") await page.press("ArrowLeft");
  await page.press("Control+Enter");
  await waitForText("#selected-name", "1 of 2 from this markup");

  const tabTo = (id) =>
    until(async () => {
      await page.press("Tab");
      return page.run((wanted) => document.activeElement.id === wanted, id);
    });
  await tabTo("text");
  await page.press("Enter");
  await waitForText("#refusal", /computed/);
  await tabTo("classes");
  await page.type("font-bold");
  await page.press("Enter");
  await frame.locator("li.font-bold").nth(1).waitFor();
  await waitForText("#log", "Changed 2 elements");
});

test("a pick opens the file that made the element, which can then be edited", async () => {
  await open("plant-shop");
  await pick("aside h2");
  await waitForText("#files [aria-selected=true]", "filters.tsx");
  await ui.getByLabel("Text", { exact: true }).fill("Sunlight");
  await page.press("Enter");
  await frame.getByText("Sunlight").waitFor();
  await waitForText(".cm-picked", "Sunlight");
  await ui.getByRole("tab", { name: "Prompt" }).click();
  await waitForText("#context", "components/shop/filters.tsx");

  await rendered();
  await revise(() => button("Stream").click());
  await frame.getByText("Sunlight").waitFor();
});

test("a replayed stream grows by quarters, and ends as a working page", async () => {
  await open("landing-page");
  const count = () => page.inFrame(() => document.querySelectorAll("#vivarium-root *").length);
  const whole = await count();
  const counts = [];
  for (const [percent, latest] of [
    [25, ".landing"],
    [50, "header img"],
    [75, "#pricing h3"],
    [100, "footer"],
  ]) {
    await button("+25%").click();
    await waitForText("#status", percent < 100 ? `${percent}% written` : /^Revision/);
    await frame.locator(latest).first().waitFor();
    counts.push(await count());
    await page.inFrame(() => scrollTo(0, document.body.scrollHeight));
    await screenshot(`stream-${percent}`);
  }
  assert.ok(counts[0] < counts[1] && counts[1] < counts[2] && counts[2] < counts[3], `${counts}`);
  assert.equal(counts[3], whole);
  assert.deepEqual(await ui.locator("#log [data-tone=error]").allTextContents(), []);
  await frame.getByRole("switch").click();
  await frame.getByText("$30").waitFor();
});

test("a screen's calls are logged, and one that needs approval waits for it", async () => {
  await open("order-desk");
  await waitForText("#log", "orders.list()");
  assert.deepEqual(await ui.locator("#timings dt").allTextContents(), ["transform", "libraries", "commit", "total"]);
  await frame.getByLabel("Cancel order 1041").click();
  await waitForText("dialog", 'orders.cancel({"id":1041})');
  await screenshot("approval");
  await button("Approve").click();
  await frame.getByText("cancelled").waitFor();
  await waitForText("#log", "approved");

  await button("Dark").click();
  await ui.getByLabel("Accent colour").selectOption("Violet");
  await page.waitInFrame(
    () => getComputedStyle(document.querySelector("button")).backgroundColor === "rgb(109, 40, 217)",
  );
  assert.ok(await page.inFrame(() => document.documentElement.classList.contains("dark")));
  await screenshot("dark");
});

test("of three cancellations the two approved run once each, and an endless loop is stopped", async () => {
  await open("minesweeper");
  await ui.getByRole("tab", { name: "Screen" }).press("ArrowRight");
  await button("Reset").click();
  await button("Run").click();
  const boxes = ui.locator("#pending input");
  await boxes.nth(2).waitFor();
  const runs = () => ui.locator("#orders td:last-child").allTextContents();
  assert.deepEqual(await runs(), ["0×", "0×", "0×", "0×", "0×"]);
  await ui.getByLabel('{"id":1041}').check();
  await ui.getByLabel('{"id":1044}').check();
  await screenshot("script-pending");
  await button("Continue").click();
  await waitForText("#run-status", /^ok$/);
  assert.deepEqual(await runs(), ["1×", "0×", "0×", "1×", "0×"]);
  assert.deepEqual(JSON.parse(await text("#result")), [
    { id: 1041, cancelled: true },
    { id: 1043, cancelled: false },
    { id: 1044, cancelled: true },
  ]);
  await screenshot("script-done");

  await ui.getByLabel("Example script").selectOption("An endless loop");
  await page.run(() => {
    const [clock, status] = ["#clock", "#run-status"].map((selector) => document.querySelector(selector));
    const note = () =>
      (window.tickedMeanwhile ||= parseFloat(clock.textContent) > 0 && status.textContent === "running");
    new MutationObserver(note).observe(clock, { childList: true });
  });
  await button("Run").click();
  await waitForText("#run-status", "limit: busy");
  assert.ok(await page.run(() => window.tickedMeanwhile), "the page's own timers ran during the loop");
});

test("rejecting the cancellation of an order creates no replacement, and approving it creates one", async () => {
  await open("your-own");
  await ui.getByRole("tab", { name: "Script" }).click();
  await ui.getByLabel("Example script").selectOption("Replace an order");
  const statuses = () => ui.locator("#orders td:nth-child(4)").allTextContents();
  const untouched = await statuses();
  await button("Run").click();
  await waitForText("#pending", "orders.cancel");
  assert.deepEqual(await statuses(), untouched);
  await button("Continue").click();
  await waitForText("#run-status", /^error$/);
  assert.deepEqual(await statuses(), untouched);

  await button("Run").click();
  await ui.getByLabel('{"id":1043}').check();
  await button("Continue").click();
  await waitForText("#run-status", /^ok$/);
  assert.deepEqual(await statuses(), [...untouched.with(2, "cancelled"), "open"]);
});

test("the server keeps to its folders, and names a port that it cannot use", async () => {
  assert.equal((await fetch(`${url}dist/viv.wasm`)).headers.get("content-type"), "application/wasm");
  assert.equal((await fetch(`${url}dist/..%2Fpackage.json`)).status, 404);
  for (const [port, message] of [
    [new URL(url).port, /is in use/],
    ["http", /must be a number/],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [...START, "--port", port], { encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
