import { isBuiltin } from "node:module";
import type { Profile } from "../../../bridge/host/profile.js";
import { isFolder, readText } from "../inputs.js";
import { gatherProgram, type GatherOptions, withMedia } from "../program.js";
import { gatherProject } from "../project.js";

/** The packages, and their style sheets, that a project or a file imports and the profile does not have. */
export function findLacking(path: string, profile: Profile, options: GatherOptions): string[] {
  const program = isFolder(path)
    ? gatherProject(path, options, profile)
    : gatherProgram(path, readText(path, options.decode), options);
  const found = new Set<string>();
  // A result has a limited number of diagnostics, so those that have been found are added for the next.
  for (let known = -1; found.size > known;) {
    known = found.size;
    const spec = profile.libraries!.spec;
    const libraries = { ...spec.libraries, ...Object.fromEntries(Array.from(found, (name) => [name, {}])) };
    const wider = { ...profile, libraries: { ...profile.libraries!, spec: { ...spec, libraries } } };
    const { diagnostics } = options.transformer.link(withMedia(program), {
      filename: program.filename,
      profile: wider,
    });
    for (const { code, message } of diagnostics) {
      const specifier = /^(unknown-import|missing-asset|entry-fallback)$/.test(code) && /`([^`]+)`/.exec(message)?.[1];
      const isWanted =
        specifier && /is not available here|no file `.*\.css`/.test(message) && !/never used|unused/.test(message);
      if (isWanted && /^(@\w[\w.-]*\/)?\w/.test(specifier) && !isBuiltin(specifier) && !/^(next|src)\//.test(specifier))
        found.add(specifier);
    }
  }
  return [...found];
}
