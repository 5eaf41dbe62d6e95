// `npm test`: installs and builds what is missing, then runs every test: Rust, Node and three browsers.
//   --quick   on an unoptimised wasm
// Folders of e2e/ as arguments run only those: `npm test -- screen profile`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureBrowsers } from "./lib/browsers.mjs";
import { ensureNginx } from "./lib/nginx.mjs";
import { fail, root, run } from "./lib/run.mjs";
import { ensureRust } from "./lib/toolchain.mjs";

const { values, positionals: folders } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });

const files = readdirSync(join(root, "e2e"), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.mjs") && !path.includes("node_modules"))
  .filter((path) => !folders.length || folders.some((folder) => path.startsWith(join(folder, "/"))))
  .map((path) => join("e2e", path));
if (!files.length) fail(`e2e/ has no tests in: ${folders.join(", ")}`);

await ensureBrowsers();
await ensureNginx();
ensureRust();

// Much of the build has work for one core only, so Rust's tests run beside it.
const build = spawn(process.execPath, ["scripts/build.mjs", ...(values.quick ? ["--quick"] : [])], {
  cwd: root,
  stdio: ["ignore", 2, 2],
});
const built = once(build, "exit");
process.on("exit", () => build.kill());
if (!folders.length) run("cargo", ["test", "--workspace"], { stdio: "inherit" });
if ((await built)[0] !== 0) fail("The build failed.");
run(process.execPath, ["--test", "--test-concurrency=3", "--test-reporter=spec", ...files], { stdio: "inherit" });
