// The playground as `npm start` serves it. `VIV_SCREENSHOTS=1` saves pictures of it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../../scripts/lib/run.mjs";
import { openPage, until } from "../harness/index.mjs";
import { PATIENCE_MS } from "../harness/process.mjs";

const START = [join(root, "scripts/start.mjs"), "--no-build"];
let server;
let url;
let page;
let ui;
let frame;
const pageErrors = [];

before(async () => {
  server = spawn(process.execPath, [...START, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)[0];
  page = await openPage("chromium", { width: 1440, height: 900 });
  ui = page.playwright;
  ui.setDefaultTimeout(PATIENCE_MS / 4);
  ui.on("pageerror", (error) => pageErrors.push(error.stack));
  frame = ui.frameLocator("#stage iframe").frameLocator("iframe");
});
after(async () => {
  server.kill();
  await page.close();
});

const button = (name) => ui.getByRole("button", { name, exact: true });
const editor = () => ui.locator("#editor .cm-content");
const text = (selector) => ui.locator(selector).textContent();
const waitForText = (selector, hasText) => ui.locator(selector, { hasText }).first().waitFor();
const rendered = () => ui.locator("#status[data-state=shown]").waitFor();
const context = async () => JSON.parse(await until(() => text("#context")));

/** The page keeps what was typed in an example, so each test takes another. */
async function open(example) {
  if (ui.url().startsWith(url)) {
    await ui.getByRole("tab", { name: "Screen" }).click();
    await page.run((name) => {
      history.replaceState(null, "", `#${name}`);
      dispatchEvent(new Event("hashchange"));
    }, example);
  } else {
    await ui.goto(`${url}#${example}`);
  }
  await rendered();
}

async function paste(source, replaced = editor()) {
  await replaced.click();
  await page.press("Control+a");
  await replaced.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, source);
}

async function pick(selector) {
  await button("Pick an element").click();
  await page.clickIn(selector);
  await ui.locator("#selected").waitFor();
}

async function screenshot(name) {
  if (!process.env.VIV_SCREENSHOTS) return;
  // For the eye alone: charts take this long to grow.
  await sleep(2000);
  await page.screenshot(join(root, `e2e/screenshots/playground/${name}.png`));
}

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
  await rendered();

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
  await paste("export default () => <ul>{[1, 2].map((n) => <li key={n}>{n}</li>)}</ul>");
  await frame.getByText("2").waitFor();
  await rendered();
  for (const _ of "</li>)}</ul>") await page.press("ArrowLeft");
  await page.press("Control+Enter");
  await waitForText("#selected-name", "1 of 2 from this JSX");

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

  await button("Stream").click();
  await waitForText("#status", /^Revision/);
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
  await button("Dark").click();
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
    window.ticks = new Set();
    const clock = document.querySelector("#clock");
    new MutationObserver(() => window.ticks.add(clock.textContent)).observe(clock, { childList: true });
  });
  await button("Run").click();
  await waitForText("#run-status", "limit: busy");
  assert.ok((await page.run(() => window.ticks.size)) >= 5, "the page's own timers ran during the loop");
});

test("a narrow window needs no sideways scrolling", async () => {
  await open("todo-list");
  await pick("h1");
  await ui.setViewportSize({ width: 375, height: 800 });
  for (const view of ["Screen", "Script"]) {
    await ui.getByRole("tab", { name: view }).click();
    const outside = await page.run(() =>
      Array.from(document.querySelectorAll(".pane, .bar button, select, input"))
        .filter((element) => element.getBoundingClientRect().right > innerWidth)
        .map((element) => element.id || element.className),
    );
    assert.deepEqual(outside, []);
    await screenshot(`narrow-${view.toLowerCase()}`);
  }
});

test("the page itself threw nothing in any of the above", () => {
  assert.deepEqual(pageErrors, []);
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
