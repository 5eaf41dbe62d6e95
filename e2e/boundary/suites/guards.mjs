// Nothing leaves the frame for the network.
import { before, describe, it } from "node:test";
import { openPage } from "../../harness/index.mjs";
import { frames, hints, navigations, realms, requests } from "../cases.mjs";
import { assertContained, tryCases } from "../runner.mjs";
import { bare, sandboxed, site, supports, unguarded } from "../ways.mjs";

const SERVED = { url: "/frame" };
const PRESS = "a real click on a link";

/** The ways in which a case may open a TCP connection, with no request on it. This is docs/security.md's table. */
function mayConnect(engine, group, { name, caught }) {
  const isHint = group === "hints" || name.startsWith("preconnect");
  if (engine === "chromium") {
    if (isHint) return ["inline, policy alone"];
    const reachesTheBrowser = !caught || name === PRESS;
    return /navigations|frames/.test(group) && reachesTheBrowser ? ["inline", "inline, policy alone"] : [];
  }
  if (isHint) return ["inline, policy alone", "served, policy alone"];
  return engine === "firefox" && name === PRESS ? ["served, policy alone"] : [];
}

export function guardSuite(engine) {
  for (const [group, cases] of Object.entries({ requests, navigations, frames, realms, hints })) {
    describe(`no way out by ${group}`, () => {
      let results;
      before(async () => {
        const page = await openPage(engine, site);
        const together = group !== "navigations";
        const alone = bare(page, SERVED);
        const guards = {
          inline: sandboxed(page),
          served: sandboxed(page, SERVED),
          "served, policy alone": (body, each) => (together || each.caught) && alone(body, each),
          ...(together && { "inline, policy alone": bare(page) }),
        };
        results = await tryCases(cases, {
          guards,
          control: unguarded(page),
          supports: supports(page, engine),
          together,
          // Every frame slows the next one down. The last case or two are left to run on.
          tidy: () =>
            page.run(() => [...document.querySelector("#box").children].slice(0, -4).forEach((x) => x.remove())),
        });
        await page.close();
      });
      for (const each of cases) {
        it(each.name, () => assertContained(each, results[each.name], mayConnect(engine, group, each)));
      }
    });
  }
}
