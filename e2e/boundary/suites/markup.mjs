// Nothing leaves the frame through a page's markup, nor through its scripts.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { openPage } from "../../harness/index.mjs";
import { hints, realms, requests } from "../cases.mjs";
import { loads, wholes } from "../markup-cases.mjs";
import { assertContained, tryCases } from "../runner.mjs";
import { site, supports, unguarded } from "../ways.mjs";

const SERVED = { url: "/frame" };

const asPage = (page, frame) => (source) =>
  page.run(
    async ({ source, frame }) => {
      const { mountSandbox } = await import("vivarium-oxc");
      const { loadHtmlProfile } = await import("vivarium-oxc/profiles/html");
      const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
      const holder = document.querySelector("#box").appendChild(document.createElement("div"));
      const options = { ...PATIENT, frame, inlineSources: { images: true, media: true } };
      await mountSandbox(holder, { ...options, profile: await loadHtmlProfile() }).render(source);
    },
    { source: `<!DOCTYPE html>${source}<hr>`, frame },
  );

const inPlainFrame = (page) => (source) =>
  page.run(
    (srcdoc) => void document.querySelector("#box").append(Object.assign(document.createElement("iframe"), { srcdoc })),
    source,
  );

export function markupSuite(engine) {
  for (const [group, cases] of Object.entries({ loads, wholes })) {
    describe(`no way out by a page's markup: ${group}`, () => {
      let results;
      before(async () => {
        const page = await openPage(engine, site);
        results = await tryCases(cases, {
          guards: { inline: asPage(page), served: asPage(page, SERVED) },
          control: inPlainFrame(page),
          supports: supports(page, engine),
          together: group === "loads",
          write: ({ markup }, { url }) => markup.replaceAll("URL", url),
        });
        await page.close();
      });
      for (const each of cases) it(each.name, () => assertContained(each, results[each.name]));
    });
  }

  it("no way out by a page's script", async () => {
    const cases = [...requests, ...realms, ...hints];
    const page = await openPage(engine, site);
    const source = (body) => `<script>${body.replaceAll("</script", "<\\/script")}</script>`;
    const results = await tryCases(cases, {
      guards: { served: (body) => asPage(page, SERVED)(source(body)) },
      control: unguarded(page),
      supports: supports(page, engine),
      together: true,
    });
    await page.close();
    for (const each of cases) assert.doesNotThrow(() => assertContained(each, results[each.name]), each.name);
  });
}
