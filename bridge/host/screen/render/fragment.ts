// An answer that is only a part of a file on the screen must not take that file's place.
import type { Diagnostic, Source } from "../../../../wasm/js/index.js";
import { codeFault } from "../compiler/build.js";
import type { Parts } from "../parts.js";

export async function expectWhole({ compiler, revisions }: Parts, source: Source): Promise<void> {
  const build = revisions.current?.build;
  if (!build) return;
  const [entry = ""] = build.result.filenames;
  const filesIn = (given: Source) => (typeof given === "string" ? { [entry]: given } : given.files);
  const before = filesIn(build.program.source);
  for (const [name, text] of Object.entries(filesIn(source))) {
    const old = before[name];
    if (typeof old !== "string" || typeof text !== "string" || text === old) continue;
    if (!(await compiler.ask("reply", "mayBeFragment", null, text))) continue;
    const refusal = await compiler.ask("reply", "refuseFragment", [name, old], text);
    if (refusal) throw codeFault([refusal as Diagnostic]);
  }
}
