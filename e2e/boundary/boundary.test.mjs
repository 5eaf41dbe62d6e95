// The boundary, in every engine. docs/security.md says in words what these show.
import { after, describe } from "node:test";
import { closeBrowser, engines } from "../harness/index.mjs";
import { guardSuite } from "./suites/guards.mjs";
import { hostSuite } from "./suites/host.mjs";
import { policySuite } from "./suites/host-policy.mjs";

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));
    guardSuite(engine);
    hostSuite(engine);
    policySuite(engine);
  });
}
