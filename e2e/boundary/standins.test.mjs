// Ordinary browser code in the frame, in every engine. docs/browser-apis.md says in words what these show.
import { after, before, describe } from "node:test";
import { closeBrowser, engines } from "../harness/index.mjs";
import { createScreen } from "./screen.mjs";
import { blockedSuite } from "./suites/blocked.mjs";
import { formSuite } from "./suites/forms.mjs";
import { heightSuite } from "./suites/height.mjs";
import { ordinarySuite } from "./suites/ordinary.mjs";
import { readyMadeSuite } from "./suites/ready-made.mjs";

for (const engine of engines) {
  describe(engine, () => {
    const screen = createScreen(engine);
    before(() => screen.open());
    after(() => closeBrowser(engine));
    for (const suite of [formSuite, ordinarySuite, blockedSuite, readyMadeSuite, heightSuite]) suite(screen);
  });
}
