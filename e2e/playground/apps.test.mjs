// A project that is dropped on the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { VITE } from "../apps/apps.mjs";
import { folder } from "../cli/support.mjs";
import { editor, frame, open, pick, screenshot, ui, usePlayground, waitForText } from "./support.mjs";

usePlayground();

async function drop(path) {
  const session = await ui.context().newCDPSession(ui);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

const zipped = zipSync(
  Object.fromEntries(Object.entries(VITE).map(([name, text]) => [`kiln-main/${name}`, strToU8(text)])),
);

for (const [what, path] of [
  ["folder", folder(VITE)],
  ["zip", `${folder({ "kiln.zip": zipped })}/kiln.zip`],
]) {
  test(`a dropped ${what} gets a file tree and an address bar`, async () => {
    await open("your-own");
    await drop(path);
    await frame.getByRole("heading", { name: "Kiln" }).waitFor();
    await ui.locator("#tree").getByText("tailwind.config.ts").click();
    assert.match(await editor().textContent(), /satisfies Config/);
    await ui.locator("#path").fill("pots/2");
    await ui.locator("#path").press("Enter");
    await frame.getByText("Pot 2").waitFor();
    await frame.getByText("Seventh").click();
    await ui.waitForFunction(() => document.getElementById("path").value === "/pots/7");
    await pick("h2");
    await waitForText("#tree [aria-current=true]", "App.tsx");
    await screenshot("project");
  });
}

test("a dropped file that is neither is named", async () => {
  await open("your-own");
  await drop(`${folder({ "notes.pdf": "x" })}/notes.pdf`);
  await waitForText("#status", "notes.pdf is neither a folder nor a zip");
});
