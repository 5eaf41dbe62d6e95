// The boundary, in every engine. docs/security.md says in words what these show.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { frameDocument, frameHeaders } from "../../dist/frame.js";
import { closeBrowser, engines } from "../harness/index.mjs";
import { guardSuite } from "./suites/guards.mjs";
import { hostSuite } from "./suites/host.mjs";
import { policySuite } from "./suites/host-policy.mjs";

it("the served frame's functions refuse bad options by name", () => {
  assert.throws(() => frameHeaders({ images: true }), /has no "images"/);
  assert.throws(() => frameDocument({ inlineSources: { fonts: true } }), /inlineSources has no "fonts"/);
  assert.throws(() => frameHeaders({ inlineSources: { images: "https:" } }), /images must be true or false/);
});

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));
    guardSuite(engine);
    hostSuite(engine);
    policySuite(engine);
  });
}
