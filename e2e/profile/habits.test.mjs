// What components expect of the chat apps and projects that they were written for.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { openScreen } from "./screen.mjs";

let screen;
before(async () => (screen = await openScreen()));
afterEach(() => screen.assertClean());
after(() => screen.page.close());

/** Runs the statements as a source, and gives the value of the expression after them. */
async function evaluate(statements, expression) {
  await screen.render(`${statements}
    const value = ${expression};
    export default () => <output>{JSON.stringify(value)}</output>`);
  return JSON.parse(await screen.text("output"));
}

test("window.storage keeps own and shared keys apart, from one screen to the next", async () => {
  const writes = `localStorage.setItem("note:0", "x");
    await window.storage.set("note:1", "a");
    await window.storage.set("note:2", "b");
    await window.storage.set("other", "c");
    await window.storage.set("note:1", "d", true);`;
  assert.equal(await evaluate(writes, `(await window.storage.delete("note:2")).deleted`), true);
  const reads = `[await storage.get("note:1"), await storage.get("note:2"), (await storage.get("note:1", true)).value,
    (await storage.list("note:")).keys, (await storage.list()).keys]`;
  assert.deepEqual(await evaluate("const { storage } = window;", reads), [
    { key: "note:1", value: "a", shared: false },
    null,
    "d",
    ["note:1"],
    ["note:1", "other"],
  ]);
});

test("window.fs and window.claude are blocked, and are no error when nothing catches them", async () => {
  const calls = `window.fs.readFile("sales.csv");
    const outcome = await window.claude.complete("Hi").catch(() => "no");`;
  assert.equal(await evaluate(calls, "outcome"), "no");
  const faults = await screen.faults();
  assert.deepEqual(
    faults.map((fault) => fault.split(" ", 2).join(" ")),
    ["blocked: window.fs", "blocked: window.claude"],
  );
});

test("process.env can be read", async () => {
  assert.deepEqual(await evaluate("", `[process.env.NODE_ENV, process.env.API_KEY ?? "none"]`), ["production", "none"]);
});

test("primitives answer to other projects' paths", async () => {
  await screen.render(`import { Card } from "/components/ui/card";
    import { Button } from "@components/ui/button";
    import { useToast } from "@/components/hooks/use-toast";
    export default () => <Card><Button>{typeof useToast().toast}</Button></Card>`);
  assert.equal(await screen.text("button"), "function");
});

test("a lamp of three's old intensities does not fade, and one in candela does", async () => {
  const lamps = `[new THREE.PointLight("white", 1, 100), new Default.SpotLight(), new THREE.PointLight("white", 500),
    new THREE.PointLight("white", 1, 0, 1)].map((lamp) => lamp.clone().decay)`;
  assert.deepEqual(await evaluate(`import Default, * as THREE from "three";`, lamps), [0, 0, 2, 1]);
});
