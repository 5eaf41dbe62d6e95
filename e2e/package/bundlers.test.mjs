// The packed package in Vite and Next.js, neither of which has a configuration file.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder, launch } from "../cli/support.mjs";
import { openPage } from "../harness/index.mjs";
import { freePort } from "../harness/process.mjs";
import { consumers, copyConsumers, env, pack, QUIETLY, run, serveFolder } from "./install.mjs";
import { checkInWorker, checkMainJob, checkPage } from "./main-job.mjs";

const project = folder();
copyConsumers(
  project,
  readdirSync(consumers).filter((name) => name !== "node_modules"),
);
await run("npm", ["install", ...QUIETLY, (await pack()).tarball], project);
const page = await openPage("chromium");
after(page.close);
const bin = (name) => join(project, "node_modules/.bin", name);
const QUIET_TOOLS = { NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1" };

async function startServer(t, name, args, ready) {
  const port = await freePort();
  const server = launch(bin(name), [...args, "--port", port], {
    cwd: project,
    env: { ...env, ...QUIET_TOOLS, CI: "true" },
  });
  t.after(server.stop);
  await server.printed(ready);
  return `http://127.0.0.1:${port}`;
}

test("Vite's dev server", async (t) => {
  await page.goto(await startServer(t, "vite", ["--host", "127.0.0.1", "--strictPort"], /ready in/));
  await checkMainJob(page);
  await checkInWorker(page);
  await checkPage(page);
});

test("Vite's build, served below a path, sends only the libraries that the source imports", async () => {
  await run(bin("vite"), ["build", "--base", "./"], project);
  const site = await serveFolder(project);
  await page.goto(`${site.url}/dist/index.html`);
  await checkMainJob(page);
  await checkInWorker(page);
  await checkPage(page);
  const unused = readdirSync(join(project, "dist/assets")).filter((name) => /recharts|three/.test(name));
  assert.ok(unused.length > 0);
  assert.deepEqual(
    site.requests.filter((path) => unused.some((name) => path.endsWith(name))),
    [],
  );
});

test("Next.js, from a client component and from a server component", async (t) => {
  await run(bin("next"), ["build"], project, QUIET_TOOLS);
  const url = await startServer(t, "next", ["start", "--hostname", "127.0.0.1"], /Ready in/);
  const errors = [];
  page.playwright.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  await checkMainJob(page);
  await checkInWorker(page);
  await checkPage(page);

  await page.goto(`${url}/direct`);
  await page.waitFor(() => document.querySelector("[data-status=ready]") !== null);
  assert.equal(await page.inFrame(() => document.querySelector("#total").textContent), "6");
  const loaded = await page.run(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual([loaded.filter((name) => name.endsWith(".wasm")), errors], [[], []]);
});
