// Rebuilds the JavaScript and the declarations, and writes the snapshot of the public API from them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeApi, snapshots } from "./lib/api.mjs";
import { bundle, dist } from "./lib/bundle.mjs";
import { declare } from "./lib/declare.mjs";

rmSync(dist, { recursive: true, force: true });
await bundle();
declare();

const api = describeApi();
rmSync(snapshots, { recursive: true, force: true });
mkdirSync(snapshots);
for (const [name, text] of api) writeFileSync(join(snapshots, name), text);
