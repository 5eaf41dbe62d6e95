// The playground shows the whole loop: a reply, a text typed in place, a pin, and the ways to look and to take away.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  frame,
  openOwn,
  page,
  pick,
  rendered,
  revise,
  screenshot,
  ui,
  usePlayground,
  waitForText,
} from "./support.mjs";

usePlayground();

const SOURCE = `const fruits = ["Apples", "Pears"];
export default () => (
  <main className="p-12">
    <h1 className="text-2xl">Basket</h1>
    <ul>{fruits.map((it) => <li key={it} className="py-4">{it}</li>)}</ul>
    <p className="text-gray-100">Faint</p>
  </main>
);`;

test("a pin follows its row through a reply and a reload", async () => {
  await openOwn(SOURCE);
  await pick("li:last-child");
  await ui.getByLabel("Comment", { exact: true }).fill("Are they ripe?");
  await button("Pin the comment").click();

  await button("Paste a reply").click();
  const reply = (old) => `More fruit.\n<<<<<<< SEARCH\n${old}\n=======\n["Figs", "Apples",\n>>>>>>> REPLACE`;
  await ui.locator("#reply-text").fill(reply('["Plums",'));
  await button("Apply").click();
  await waitForText("#reply-refusal", "reply-not-found");
  await screenshot("reply");
  await ui.locator("#reply-text").fill(reply('["Apples",'));
  await revise(() => button("Apply").click());

  await ui.reload();
  await rendered();
  await button("Are they ripe?").waitFor();
  const [pin, row] = await Promise.all([ui.locator(".pin").boundingBox(), frame.getByText("Pears").boundingBox()]);
  assert.deepEqual([pin.x, pin.y + pin.height].map(Math.round), [row.x, row.y].map(Math.round));
  await button("Are they ripe?").click();
  await ui.locator("#selected").waitFor();
  await button("Retype").click();
  await ui.getByLabel("The element's text").fill("Quinces");
  await screenshot("pin");
  await revise(() => page.press("Enter"));
  await waitForText("#editor", '["Figs", "Apples", "Quinces"]');
});

test("Check, Screenshot and Export", async () => {
  await openOwn(SOURCE);
  await button("Check").click();
  await waitForText("#log", /"Faint" is hard to read.*App.tsx:6[^]*It runs, with 1 finding/);
  await button("Screenshot").click();
  await page.waitFor(() => document.querySelector("#picture").naturalWidth > 300);
  await screenshot("picture");
  await button("Close").click();
  const [download] = await Promise.all([ui.waitForEvent("download"), button("Export").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /^<!doctype html>[^]*export format 1/);
});
