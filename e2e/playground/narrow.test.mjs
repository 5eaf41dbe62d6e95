// The playground and its examples on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readExamples } from "../../scripts/lib/examples.mjs";
import { until } from "../harness/index.mjs";
import { frame, open, page, pick, revise, screenshot, ui, usePlayground } from "./support.mjs";

usePlayground({ width: 390, height: 844 });

/** In the frame: text that is cut off, tiny, squeezed into a strip or drawn over other text. */
function findUnreadable() {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : [];
  const lines = [];
  const walker = document.createTreeWalker(document.getElementById("vivarium-root"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const element = node.parentElement;
    const words = node.data.trim();
    if (
      !/\w/.test(words) ||
      !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ||
      element.closest(".sr-only")
    )
      continue;
    const style = getComputedStyle(element);
    const range = document.createRange();
    range.selectNode(node);
    const boxes = Array.from(range.getClientRects());
    let scroller = element;
    while (scroller && !/auto|scroll/.test(getComputedStyle(scroller).overflowX + getComputedStyle(scroller).overflowY))
      scroller = scroller.parentElement;
    if (parseFloat(style.fontSize) * (element.getScreenCTM?.().a ?? 1) < 9) faults.push(`Tiny: ${words}`);
    if (!scroller && boxes.some(({ left, right }) => left < 0 || right > innerWidth)) faults.push(`Outside: ${words}`);
    if (style.textOverflow === "ellipsis" && element.scrollWidth > element.clientWidth * 1.5)
      faults.push(`Cut: ${words}`);
    if (boxes.length > 2 && boxes.every(({ width }) => width < 70)) faults.push(`Squeezed: ${words}`);
    const isFlat = !element.closest("svg, [style*=backface], [class*=backface]");
    if (!scroller && isFlat) lines.push(...boxes.map((box) => ({ words, box })));
  }
  for (const [index, { words, box: a }] of lines.entries()) {
    const overlaps = ({ box: b }) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;
    if (lines.slice(index + 1).some(overlaps)) faults.push(`Overlaid: ${words}`);
  }
  return document.querySelector("#vivarium-root *") ? faults : ["Nothing is shown."];
}

for (const { name } of readExamples()) {
  test(`${name} is readable`, async () => {
    await open(name);
    if (name === "order-desk") await frame.getByText("#1041").waitFor();
    let faults;
    // Some are still sliding in.
    await until(async () => !(faults = await page.inFrame(findUnreadable)).length).catch(() =>
      assert.deepEqual(faults, []),
    );
    await screenshot(`narrow/${name}`);
  });
}

test("after a pick, the element and the fields that edit it are in view together", async () => {
  await open("signup-form");
  for (const [selector, words] of [
    ["h1", "Welcome"],
    ["button[type=submit]", "Join"],
  ]) {
    await pick(selector);
    await until(async () =>
      (await ui.locator("#selected-name").textContent()).startsWith(`<${/\w+/.exec(selector)[0]}>`),
    );
    const stage = await ui.locator("#stage").boundingBox();
    const picked = await frame.locator(selector).boundingBox();
    assert.ok(picked.y >= Math.max(stage.y, 0) && picked.y + picked.height <= stage.y + stage.height + 1);
    for (const id of ["remove", "reach", "text", "classes", "attribute"]) {
      const { y, height } = await ui.locator(`#${id}`).boundingBox();
      assert.ok(y >= stage.y + stage.height && y + height <= 844, id);
    }
    await ui.getByLabel("Text", { exact: true }).fill(words);
    await revise(() => page.press("Enter"));
    assert.equal(await frame.locator(selector).textContent(), words);
  }
  await screenshot("narrow-pick");
});

test("a narrow window needs no sideways scrolling", async () => {
  await ui.setViewportSize({ width: 375, height: 800 });
  await open("todo-list");
  await pick("h1");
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
