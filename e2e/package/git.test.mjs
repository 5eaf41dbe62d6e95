import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/run.mjs";
import { folder } from "../cli/support.mjs";
import { source } from "./consumers/job.js";
import { QUIETLY, run } from "./install.mjs";

test("installing from a git URL builds the whole package", async () => {
  // A repository of the files as they are now, committed or not.
  const repository = folder();
  await run("git", ["init", "-q", "--bare", repository], repository);
  const git = (...args) => run("git", ["--git-dir", repository, "--work-tree", root, ...args], root);
  await git("add", "--all");
  await git(
    "-c",
    "user.name=test",
    "-c",
    "user.email=",
    "commit",
    "-q",
    "--no-gpg-sign",
    "--no-verify",
    "-m",
    "Snapshot",
  );

  // The wasm that this checkout built stands in for minutes of the same Rust build. All else is made afresh.
  const project = folder({ "package.json": "{}", "App.tsx": source });
  await run("npm", ["install", ...QUIETLY, `git+${pathToFileURL(repository)}`], project, {
    VIV_WASM_PKG: join(root, "wasm/pkg"),
    npm_config_prefer_offline: "true",
  });

  // The names of chunks and assets hold a hash, which can depend on where the build ran.
  const built = (top) =>
    readdirSync(join(top, "dist"), { recursive: true })
      .map((path) => path.replace(/-\w{6,8}\.js$/, ".js"))
      .sort();
  assert.deepEqual(built(join(project, "node_modules/vivarium-oxc")), built(root));
  const checked = await run(
    join(project, "node_modules/.bin/viv"),
    ["check", "App.tsx", "--profile", "react"],
    project,
  );
  assert.match(checked, /^App\.tsx: ok\n/);
});
