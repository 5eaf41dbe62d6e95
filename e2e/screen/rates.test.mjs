// The manual's table of what the host accepts is the host's own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { transform } from "esbuild";
import { root } from "../../scripts/lib/run.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");

const ROWS = {
  call: "Capability calls",
  abandon: "Withdrawals of a call",
  fault: "Faults",
  console: "Console lines",
  picked: "Picks",
  height: "Heights",
  library: "Requests for a library",
  address: "A page's questions about an address",
  handlers: "Code that a page has made, to be guarded",
  navigated: "Paths",
  restart: "Requests to reload",
};

test("docs/security.md gives every rate as the host has it", async () => {
  const { code } = await transform(read("bridge/host/screen/link/rate.ts"), { loader: "ts" });
  const { RATES, WASTE } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const manual = read("docs/security.md");
  for (const [name, rate] of Object.entries(RATES)) {
    assert.ok(manual.includes(`| ${ROWS[name]} | ${rate.toLocaleString("en")} a second`), name);
  }
  assert.ok(manual.includes(`| ${WASTE.most.toLocaleString("en")} at once, and then ${WASTE.perSecond} a second |`));
});
