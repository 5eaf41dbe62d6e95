import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { describeApi, snapshots } from "../../scripts/lib/api.mjs";

const api = describeApi();

test("there is a snapshot for each entry point, the command and the service", () => {
  assert.deepEqual(readdirSync(snapshots).sort(), [...api.keys()].sort());
});

for (const [name, text] of api) {
  test(`the public API is as in ${name} (if the change is meant: npm run api:update)`, () => {
    assert.equal(text, readFileSync(join(snapshots, name), "utf8"));
  });
}
