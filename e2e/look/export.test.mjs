// An exported file runs from a disk, and its code is still in the sandbox.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as nodeTest } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { VITE } from "../apps/apps.mjs";
import { folder, viv } from "../cli/support.mjs";
import { listen, openPage } from "../harness/index.mjs";
import { screenSuite } from "../screen/suite.mjs";

const TEXT = "</script><script>top.document.title = 'out'</script><!--";
const app = (url = "") => `import { useEffect, useState } from "react";
import { Check, Star } from "lucide-react";
export default function App({ api }) {
  const [said, say] = useState("");
  useEffect(() => void Promise.allSettled([api.invoke("log.add"), api.invoke("shop.name"), fetch("${url}"), (async () => top.document.title)()])
    .then((all) => say(all.map((it) => it.value ?? it.status).join())), []);
  return <main className="p-4 supports-[display:grid]:mt-[7px]"><Check /><Star /><q>{${JSON.stringify(TEXT)}}</q><output>{said}</output><b>{import.meta.env.KEY}{api.context}</b></main>;
}`;

const recordingOf = (html) => gunzipSync(Buffer.from(/id="recording">([^<]*)/.exec(html)[1], "base64")).toString();

async function openSaved(page, html) {
  const path = join(folder(), "screen.html");
  writeFileSync(path, html);
  await page.goto(pathToFileURL(path).href);
  await page.waitFor(() => frames.length && frames[0].length);
}

const shows = (page, selector, text) =>
  page.waitInFrame(([query, wanted]) => document.querySelector(query)?.textContent === wanted, [selector, text]);

screenSuite((test) => {
  test(
    "it runs with its mocks alone, and reaches nothing",
    { env: { KEY: "k3y" }, context: "c0ntext" },
    async (screen) => {
      const listener = await listen();
      await screen.render(app(listener.url));
      const html = await screen.sandbox.exportHtml({ title: TEXT, mock: { "shop.name": "Corner" } });
      const asked = await screen.sandbox.exportHtml({ env: true, context: true });
      assert.ok(html.length < 600_000, `${html.length} bytes`);
      assert.doesNotMatch(recordingOf(html), /k3y|c0ntext|ResponsiveContainer/);

      const { page } = screen;
      await openSaved(page, html);
      await shows(page, "output", "rejected,Corner,rejected,rejected");
      await shows(page, "q", TEXT);
      await page.waitInFrame(
        () =>
          getComputedStyle(document.querySelector("main")).marginTop === "7px" &&
          document.querySelectorAll("svg").length === 2,
      );
      assert.deepEqual([await page.run(() => document.title), listener.tcp], [TEXT, 0]);
      await openSaved(page, asked);
      await shows(page, "b", "k3yc0ntext");
      listener.close();
      await page.reload();
    },
  );

  test("a page takes its libraries and its handlers along", { profile: "html" }, async (screen) => {
    await screen.render(`<script src="https://d3js.org/d3.v7.min.js"></script><p id="sum"></p>
      <script>const name = "click"; sum.innerHTML = "<b on" + name + "='this.textContent = d3.sum([1, 2])'>?</b>"</script>`);
    await openSaved(screen.page, await screen.sandbox.exportHtml());
    await screen.page.waitInFrame(
      () => (document.querySelector("b")?.click(), document.querySelector("b")?.textContent === "3"),
    );
    await screen.page.reload();
  });
});

nodeTest("viv export needs no browser, and viv render prints an outline", async (t) => {
  const cwd = folder({
    "App.tsx": app(),
    "mock.json": '{ "log.add": 1, "shop.name": 2 }',
    "Bad.tsx": "<p>",
    ...Object.fromEntries(Object.entries(VITE).map(([name, it]) => [`site/${name}`, it])),
  });
  const outcomes = await Promise.all(
    [["App.tsx", "--mock", "mock.json"], ["site", "-o", "site.html"], ["Bad.tsx"]].map((args) =>
      viv(["export", ...args], { cwd }),
    ),
  );
  assert.deepEqual(
    outcomes.map(({ code }) => code),
    [0, 0, 1],
    outcomes[0].stderr,
  );
  const page = await openPage("chromium");
  t.after(page.close);
  await openSaved(page, readFileSync(join(cwd, "App.export.html")));
  await shows(page, "output", "1,2,rejected,rejected");
  await openSaved(page, readFileSync(join(cwd, "site.html")));
  await page.waitInFrame(() => document.querySelector("#root")?.textContent);

  const rendered = await viv(["render", "-", "--outline", "--browser", findBrowser("chromium")], {
    cwd,
    input: "export default () => <button>Pay</button>",
  });
  assert.match(rendered.stdout, /^button "Pay" id=viv:button\[0\]$/m, rendered.stderr);
});
