// The files of a project that a frame is given as they are: its `public/` folder, and the bytes that its code names.
import { type SourceInput, typeOf } from "../../../../wasm/js/bytes.js";
import type { RenderRequest } from "../../../protocol/render.js";
import type { Build } from "../compiler/build.js";

/** What each frame has, as it was handed in. */
const sent = new WeakMap<object, Map<string, string | Uint8Array>>();

/** Those that `frame` lacks, and null for those that it should no longer have. */
export function assetsToSend({ program, result }: Build, frame: object): RenderRequest["assets"] {
  const { project } = result.linked!;
  const source: SourceInput = program.source;
  const reached = new Set(result.filenames.filter((name) => !/\.([cm]?[jt]sx?|css|json|html)$/.test(name)));
  const isPublic = (name: string) =>
    name.replace(/^\.?\//, "").startsWith(`${project!.root}public/`) && !name.includes("/.");
  const files = project && typeof source !== "string" ? Object.entries(source.files) : [];
  const now = new Map(files.filter(([name]) => reached.has(name) || isPublic(name)));
  const before = sent.get(frame) ?? new Map<string, unknown>();
  sent.set(frame, now);

  const changes: NonNullable<RenderRequest["assets"]> = [];
  for (const name of before.keys()) if (!now.has(name)) changes.push([name, null]);
  for (const [name, content] of now) {
    if (before.get(name) === content) continue;
    const isUrl = typeof content === "string" && content.startsWith("data:");
    // A blob crosses to the frame as a handle.
    changes.push([name, isUrl ? content : new Blob([content as BlobPart], { type: typeOf(name) })]);
  }
  return changes;
}
