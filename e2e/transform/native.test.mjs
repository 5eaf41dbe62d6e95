// wasm/tests/calls.rs holds a native build to the same stored answer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startLinker } from "./graph.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

test("the wasm gives the bytes that a native build gives", async () => {
  const [request, answer] = ["request", "answer"].map((name) => JSON.parse(read(`wasm/tests/fixtures/${name}.json`)));
  const { engine } = await startLinker(read("dist/viv.wasm"));
  const profile = engine.call("addProfile", request.profile);
  assert.deepEqual(engine.exchange("transform", { ...request, profile }, ""), answer);
});
