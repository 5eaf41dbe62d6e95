// What the playground keeps over a reload, and what it does when its storage cannot be trusted.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  editor,
  failed,
  frame,
  KEY,
  open,
  openOwn,
  page,
  paste,
  rendered,
  revise,
  text,
  ui,
  url,
  usePlayground,
  visit,
  waitForText,
} from "./support.mjs";

usePlayground();

const FIXTURE = readFileSync(new URL("fixtures/store-v1.json", import.meta.url), "utf8");
const stored = () => page.run((key) => localStorage.getItem(key), KEY);
const scriptEditor = () => ui.locator("#script-editor .cm-content");

async function assertMode(mode) {
  await page.waitFor((mode) => getComputedStyle(document.documentElement).colorScheme === mode, mode);
  await page.waitInFrame((mode) => getComputedStyle(document.documentElement).colorScheme === mode, mode);
}

test("typed sources, scripts and the theme outlast a reload, and are stored as version 1", async () => {
  await openOwn("export default () => <p>Last good</p>;");
  await paste("export default () => <p>Half typed</");
  await failed();
  await button("Dark").click();
  await ui.getByLabel("Mode of the screen").selectOption("dark");
  await ui.getByLabel("Accent colour").selectOption("Teal");
  await ui.getByRole("tab", { name: "Script" }).click();
  await ui.getByLabel("Example script").selectOption("A bad input");
  await paste("return 6 * 7;", scriptEditor());
  await ui.reload();
  await waitForText("#script-editor", "return 6 * 7;");
  await ui.getByRole("tab", { name: "Screen" }).click();
  await failed();
  assert.deepEqual(JSON.parse(await stored()), JSON.parse(FIXTURE));
});

test("version 1 opens, and its broken text can still be undone", async () => {
  await visit("", FIXTURE);
  await failed();
  assert.equal(await editor().textContent(), "export default () => <p>Half typed</");
  await frame.getByText("Last good").waitFor();
  await assertMode("dark");
  assert.equal(await page.inFrame(() => document.documentElement.style.getPropertyValue("--primary")), "#0f766e");
  await revise(() => button("Undo").click());
  assert.equal(await editor().textContent(), "export default () => <p>Last good</p>;");

  await ui.getByRole("tab", { name: "Script" }).click();
  assert.equal(await scriptEditor().textContent(), "return 6 * 7;");
  await ui.getByLabel("Example script").selectOption("An endless loop");
  await ui.getByLabel("Example script").selectOption("A bad input");
  assert.equal(await scriptEditor().textContent(), "return 6 * 7;");
  await button("Reset the script").click();
  await waitForText("#script-editor", "all of them");
  assert.deepEqual(JSON.parse(await stored()).scripts, {});
});

test("one file of several is kept, beside what another tab has stored meanwhile", async () => {
  await open("plant-shop");
  await page.run(({ key, value }) => localStorage.setItem(key, value), { key: KEY, value: FIXTURE });
  await ui.getByRole("tab", { name: "site-header.tsx" }).click();
  await revise(() => paste("export default () => <header>My shop</header>;"));
  await ui.reload();
  await frame.getByText("My shop").waitFor();
  const { sources } = JSON.parse(await stored());
  assert.deepEqual(Object.keys(sources["plant-shop"].typed), ["components/shop/site-header.tsx"]);
  assert.deepEqual(sources["your-own"], JSON.parse(FIXTURE).sources["your-own"]);
});

test("the theme follows the system's, live, until the person chooses", async () => {
  await ui.emulateMedia({ colorScheme: "dark" });
  await open("your-own");
  await assertMode("dark");
  await ui.emulateMedia({ colorScheme: "light" });
  await assertMode("light");
  await button("Dark").click();
  await ui.reload();
  await rendered();
  await assertMode("dark");
  await button("System").click();
  await assertMode("light");
});

test("damaged storage costs only the parts that are damaged", async () => {
  for (const damaged of ["{", "null", "[]", '"text"', '{"version":1,"sources":7,"scripts":null,"example":"gone"}']) {
    await visit("#your-own", damaged);
    await frame.getByText("Paste what a model wrote").waitFor();
    assert.equal(await text("#trouble"), "");
  }
  const kept = JSON.parse(FIXTURE);
  const odd = {
    mode: "dim",
    accent: "url(x)",
    script: "Gone",
    sources: { ...kept.sources, "todo-list": { typed: 1 } },
  };
  await visit("", JSON.stringify({ ...kept, ...odd }));
  await frame.getByText("Last good").waitFor();
  assert.equal(await ui.getByLabel("Accent colour").inputValue(), "");
  await ui.getByLabel("Example", { exact: true }).selectOption("todo-list");
  await frame.getByText("My Tasks").waitFor();
  await ui.getByRole("tab", { name: "Script" }).click();
  await waitForText("#script-editor", "stale");
});

test("a newer version is left as it is, and the page says so", async () => {
  const newer = '{"version":2,"work":"precious"}';
  await visit("#your-own", newer);
  await rendered();
  await revise(() => paste("export default () => <p>Mine</p>;"));
  await waitForText("#trouble", "newer playground");
  assert.equal(await stored(), newer);
});

test("when storage is full the page says so, and catches up once there is room", async () => {
  await open("your-own");
  await page.run(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await revise(() => paste("export default () => <p>Mine</p>;"));
  await waitForText("#trouble", "full or turned off");
  await page.run(() => localStorage.removeItem("filler"));
  await button("Dark").click();
  assert.equal(await text("#trouble"), "");
  await ui.reload();
  await frame.getByText("Mine").waitFor();
});

test("with storage turned off, the page works and keeps what is typed until it is left", async () => {
  await ui.addInitScript(() => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    if (self === top && location.search === "?off") Object.defineProperty(self, "localStorage", { get });
  });
  await ui.goto(`${url}?off#your-own`);
  await rendered();
  await waitForText("#trouble", "full or turned off");
  await revise(() => paste("export default () => <p>Still here</p>;"));
  const choice = ui.getByLabel("Example", { exact: true });
  await choice.selectOption("todo-list");
  await frame.getByText("My Tasks").waitFor();
  await choice.selectOption("your-own");
  await frame.getByText("Still here").waitFor();
});
