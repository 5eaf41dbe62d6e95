// A build's files as the frame is sent them.
import type { RenderRequest } from "../../../protocol/render.js";
import { type Build, type Compiled, filesOf } from "../compiler/build.js";

/** A file that is as in `base` goes by its name alone. */
export function filesToSend({ build, matching }: Compiled, base?: Build): RenderRequest["files"] {
  const before = new Map(base && filesOf(base).map((file, at) => [base.result.linked!.modules[at], file]));
  let end = 0;
  return filesOf(build).map(({ name, code: text }, file) => {
    const module = build.result.linked!.modules[file]!;
    const { code, mentions, siteCount, parts = [], hashes = [] } = module;
    end += siteCount;
    const old = before.get(module);
    if (old?.name === name && old.code === text) return name;
    const match = matching.sites.slice(end - siteCount, end);
    // What nothing imports stays in the host.
    return { name, text: code || !file ? text : "", code, mentions, parts, hashes, match };
  });
}
