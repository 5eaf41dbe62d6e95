// Builds the HTML profile's renderer and libraries into dist/profiles/html/.
import { buildGroups, writeAssets } from "../../build/assets.mjs";
import { pack } from "../../build/pack.mjs";

const groups = [{ name: "page", entries: { "vivarium/html": "./profiles/html/runtime/index.ts" }, fresh: true }];

/** @param {string} dist */
export async function buildHtmlProfile(dist) {
  const built = await buildGroups(groups, ["vivarium/kernel", "vivarium/mermaid"]);
  const { assets } = pack(built, (id) => id.startsWith("vivarium/"));
  return {
    files: writeAssets(
      dist,
      "html",
      assets,
      built.flatMap((result) => result.packages),
    ),
  };
}
