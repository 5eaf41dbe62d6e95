// A screen beside a host page that has a life of its own, in an inline frame and in a served one.
import { after, before, describe } from "node:test";
import { closeBrowser, engines } from "../harness/index.mjs";
import { frameRoutes } from "./runner.mjs";
import { createScreen } from "./screen.mjs";
import { addressSuite } from "./suites/address.mjs";
import { focusSuite } from "./suites/focus.mjs";
import { observerSuite } from "./suites/observers.mjs";
import { questionSuite } from "./suites/questions.mjs";
import { scrollSuite } from "./suites/scroll.mjs";
import { workerSuite } from "./suites/workers.mjs";

/** A long page with a field at its top, and the sandbox below the fold. */
const body = `<input id="host" style="position: absolute; top: 0; left: 0"><style>#box { margin: 1500px 0 }</style>`;

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));
    for (const [name, frame] of [["inline"], ["served", { url: "/frame" }]]) {
      describe(name, () => {
        const screen = createScreen(engine, { routes: frameRoutes, body }, { frame, react: true });
        before(() => screen.open());
        after(() => screen.page.close());
        for (const suite of [focusSuite, scrollSuite, questionSuite, addressSuite, observerSuite, workerSuite]) {
          suite(screen);
        }
      });
    }
  });
}
