// Nothing shows when the practice of `preload` goes wrong: the first render is only slower.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { createTransformer } from "../../dist/transform.js";
import { root } from "../../scripts/lib/run.mjs";
import { until } from "../harness/process.mjs";

test("preload practises on sources that link, and stops for a real one", async () => {
  const entryPoints = ["bridge/host/screen/render/warm.ts"];
  const { outputFiles } = await build({ absWorkingDir: root, entryPoints, bundle: true, format: "esm", write: false });
  const { warmUp } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const transformer = await createTransformer();
  const results = [];
  const linker = {
    links: 0,
    match: transformer.matchRevisions,
    link(...args) {
      results.push(transformer.link(...args));
      // From the third on, somebody else links too.
      this.links += results.length < 3 ? 1 : 2;
    },
  };
  warmUp(linker, await loadReactProfile());
  await until(() => results.length >= 3, "three rounds");
  await new Promise((done) => setTimeout(done, 50));
  assert.deepEqual(
    results.map(({ diagnostics }) => diagnostics),
    [[], [], []],
  );
});
