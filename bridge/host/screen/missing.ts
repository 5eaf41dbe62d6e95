import { messageOf } from "../../protocol/errors.js";

/** For an `import()` of one of the package's own chunks that has failed. */
export function missingPart(cause: unknown): Error {
  const advice = "Serve every script of the package's dist/ folder, or of your bundler's output.";
  return new Error(`Vivarium could not load a part of itself (${messageOf(cause)}). ${advice}`, { cause });
}
