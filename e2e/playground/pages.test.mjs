// The playground's examples for the HTML profile.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readPages } from "../../scripts/lib/examples.mjs";
import { context, frame, open, pick, screenshot, usePlayground } from "./support.mjs";

usePlayground();

/** For each example: an element, and how the source behind it starts. */
const PICKS = {
  "bread-guide": ["h2", "## Ingredients"],
  lighthouse: ["circle", '<circle cx="80"'],
  "order-flow": ["g.node[id*=Pay]", "Stock -->|Yes| Pay"],
  "trip-budget": ["li b", "<b>€${item.cost}</b>"],
};

for (const { name } of readPages()) {
  test(`${name} renders, and a click leads to its source`, async () => {
    await open(name);
    if (name === "trip-budget") {
      await frame.getByLabel("Remove").first().click();
      await frame.getByText("€104").waitFor();
    }
    const [selector, start] = PICKS[name];
    await pick(selector);
    const [{ excerpt }] = Object.values((await context()).untrusted);
    assert.equal(excerpt.slice(0, start.length), start);
    await screenshot(name);
  });
}
