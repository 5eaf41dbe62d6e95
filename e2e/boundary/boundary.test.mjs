// The boundary, in every engine. docs/security.md says in words what these show.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, describe, it } from "node:test";
import { frameDocument, frameHeaders } from "../../dist/frame.js";
import { closeBrowser, engines } from "../harness/index.mjs";
import { guardSuite } from "./suites/guards.mjs";
import { hostSuite } from "./suites/host.mjs";
import { policySuite } from "./suites/host-policy.mjs";
import { markupSuite } from "./suites/markup.mjs";

it("the bootstrap has the hash that hosts have in their CSP", () => {
  const released = "qq67KJwzz/VtWANbpiqZ1iAzoa8f7NABdHdok3ow/SU=";
  const [, text] = /<script>([^]*)<\/script>/.exec(frameDocument());
  assert.equal(createHash("sha256").update(text).digest("base64"), released);
  assert.ok(frameHeaders()["Content-Security-Policy"].includes(`'sha256-${released}'`));
});

it("the served frame's functions refuse bad options by name", () => {
  assert.throws(() => frameHeaders({ images: true }), /Unknown key "images"/);
  assert.throws(() => frameDocument({ inlineSources: { fonts: true } }), /Unknown key "fonts" in inlineSources/);
  assert.throws(() => frameHeaders({ inlineSources: { images: "https:" } }), /"images" must be true or false/);
});

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));
    guardSuite(engine);
    markupSuite(engine);
    hostSuite(engine);
    policySuite(engine);
  });
}
