import { sortProfiles } from "../../../../wasm/js/check.js";
import type { SourceInput } from "../../../../wasm/js/index.js";
import { expectShape } from "../../expect.js";
import { codeFault } from "../compiler/build.js";
import { withCompiler } from "../compiler/index.js";
import { loadExport } from "../load-extras.js";
import { expectTheme } from "../options.js";
import type { ExportOptions, SandboxOptions } from "../types.js";

export interface ExportSourceOptions
  extends
    Omit<ExportOptions, "env" | "context">,
    Pick<SandboxOptions, "profile" | "theme" | "inlineSources" | "env" | "context" | "wasm"> {
  filename?: string;
}

/** As a sandbox's `exportHtml`, for a source that is on no screen. It also works in Node. */
export async function exportHtml(source: SourceInput, options: ExportSourceOptions = {}): Promise<string> {
  const shape = { profile: "object", theme: "object", inlineSources: "object", wasm: "", filename: "name" } as const;
  expectShape(options, "the options of exportHtml", {
    ...shape,
    title: "",
    mock: "",
    env: "record",
    context: "",
    path: "",
  });
  const { profile, theme = {}, inlineSources, wasm, filename, ...rest } = options;
  expectTheme(theme);
  const program = { source: source as string, filename };
  const { build } = await withCompiler({ profile, wasm }, (compiler) =>
    compiler.compile(program, undefined, [], new AbortController().signal),
  );
  if (!build.result.ok) throw codeFault(build.result.diagnostics);
  const settings = { profile, profiles: sortProfiles(profile), theme, inlineSources, wasm };
  return (await loadExport()).exportHtml({ build, settings }, rest);
}
