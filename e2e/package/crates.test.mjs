// `cargo package` for the published crates. Its own verifying build compiles oxc again for each crate, which takes
// minutes, so it is off here. In its place: every file that the tested build could have read is in the package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/run.mjs";
import { ensureRust } from "../../scripts/lib/toolchain.mjs";
import { folder } from "../cli/support.mjs";
import { run } from "./install.mjs";

/** Their folders. */
const CRATES = { identity: "identity", profiles: "profiles", project: "transform/project", transform: "transform" };
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const target = folder();
ensureRust();
const chosen = Object.keys(CRATES).flatMap((name) => ["-p", `viv-${name}`]);
await run("cargo", ["package", ...chosen, "--no-verify", "--allow-dirty", "--target-dir", target], root, {
  PATH: process.env.PATH,
});

for (const [name, home] of Object.entries(CRATES)) {
  test(`viv-${name} packs whole, with its licence, documented items and an example`, async () => {
    await run("tar", ["-xzf", `package/viv-${name}-${version}.crate`], target);
    const packed = (path) => readFileSync(join(target, `viv-${name}-${version}`, path), "utf8");
    assert.equal(packed("LICENSE"), readFileSync(join(root, "LICENSE"), "utf8"));

    for (const path of readdirSync(join(root, home, "src"), { recursive: true }).map((below) => join("src", below))) {
      if (statSync(join(root, home, path)).isDirectory()) continue;
      assert.equal(packed(path), readFileSync(join(root, home, path), "utf8"));
      for (const [, included] of packed(path).matchAll(/(?:include(?:_str|_bytes)?!\(|#\[path = )"([^"]+)"/g)) {
        assert.doesNotThrow(() => packed(join(dirname(path), included)), `${path} reads ${included}`);
      }
    }
    // Clippy then fails on a public item with no docs, and `cargo test` runs the example.
    assert.ok(/#!\[(warn|deny)\(missing_docs\)\]/.test(packed("src/lib.rs")), "missing_docs is off");
    assert.ok(/^\/\/! ```(rust)?\n\/\/! \S/m.test(packed("src/lib.rs")), "the crate's docs have no example");
  });
}
