// The command and the service take pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { post } from "./contract.mjs";
import { folder, startViv, viv } from "./support.mjs";

const env = { ...process.env, CHROME_PATH: findBrowser("chromium") };
const DOT = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
const FILES = {
  "site/index.html": `<link rel="stylesheet" href="a.css"><img src="dot.gif">\n<script src="a.js"></script>`,
  "site/a.css": "img { width: 9px }",
  "site/a.js": `onload = () => { if (document.images[0].naturalWidth * document.images[0].width !== 9) throw new Error("no image") };`,
  "site/dot.gif": Buffer.from(DOT, "base64"),
  "bad.mmd": "flowchart TD\n  A --> B\n  B --> [",
  "broken.html": "<p>Hi</p>\n<script>let = = 1</script>",
};

test("viv transform and viv check follow a page to its files", async () => {
  const cwd = folder(FILES);
  const result = JSON.parse((await viv(["transform", "site/index.html"], { cwd })).stdout);
  assert.deepEqual([result.profile, result.diagnostics], ["html@0", []]);
  assert.equal(result.source.files["dot.gif"], `data:image/gif;base64,${DOT}`);
  assert.equal((await viv(["transform", "site", "--profile", "html", "-o", "out"], { cwd })).code, 0);
  assert.deepEqual(JSON.parse(readFileSync(join(cwd, "out/index.json"), "utf8")), result);
  const { code, stdout } = await viv(["check", "broken.html"], { cwd });
  assert.equal(code, 1);
  assert.match(stdout, /broken\.html:2:/);
});

test("viv render draws a page, and gives a diagram's mistake its line", async () => {
  const cwd = folder(FILES);
  assert.deepEqual(await viv(["render", "site/index.html"], { cwd, env }), {
    code: 0,
    stdout: "Wrote index.png\n",
    stderr: "",
  });
  const { code, stderr } = await viv(["render", "bad.mmd"], { cwd, env });
  assert.equal(code, 1);
  assert.match(stderr, /bad\.mmd:3:/);
});

test("the service takes the profile by name, or in a list", async (t) => {
  const { url, stop } = await startViv(["serve", "--workers", "1"]);
  t.after(stop);
  const both = ["react-tsx@0", "html@0"];
  for (const [source, profile, language] of [
    ["<p>Hi</p>", "html", "html"],
    ["# Hi", both, "markdown"],
    ["export default () => <p />", both, "tsx"],
  ]) {
    const { status, json } = await post(url, { source, profile });
    assert.deepEqual([status, json.language], [200, language]);
  }
  assert.equal((await post(url, { source: "# Hi", profile: ["html", "pdf"] })).status, 400);
});
