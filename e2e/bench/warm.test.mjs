// Nothing shows when the practice of `preload` goes wrong: the first render is only slower.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { createTransformer } from "../../dist/transform.js";
import { root } from "../../scripts/lib/run.mjs";
import { until } from "../harness/process.mjs";

test("preload practises on sources that link, and stops for a real one", async () => {
  const entryPoints = ["bridge/host/screen/compiler/warm.ts"];
  const { outputFiles } = await build({ absWorkingDir: root, entryPoints, bundle: true, format: "esm", write: false });
  const { warmUp } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const transformer = await createTransformer();
  const results = [];
  const profile = await loadReactProfile();
  const linker = { links: 0 };
  let isReleased = false;
  const graph = {
    update({ source, filename }) {
      results.push(transformer.link(source, { filename, profile }));
      // From the third on, somebody else links too.
      linker.links += results.length < 3 ? 1 : 2;
    },
    release() {},
    releaseAll: () => (isReleased = true),
  };
  warmUp(graph, linker, [profile]);
  await until(() => isReleased, "the practice to end");
  assert.deepEqual(
    results.map(({ diagnostics }) => diagnostics),
    [[], [], []],
  );
});
