// A script is the body of a function, which cannot have the `export` that models often write.

const EXPORTS = /\bexport\s*\{[^{}]*\}|\bexport\s+default\b(?:\s+[\w$]+(?=\s*(?:;|$)|\r?\n\s*\w))?|\bexport(?=\s+\w)/g;
/** The name in `export { run as default }`, `export default run` or `export default function run`. */
const NAMED = /([\w$]+)\s+as\s+default\b|^export\s+default\s+([\w$]+)$/;
const DECLARED = /\s+(?:async\s+)?function\s+([\w$]+)/y;
const MAX_EXPORTS = 200;

/**
 * The script with nothing exported, on the same lines, and the name of what it exported by default. The patterns only
 * guess: `isExport` confirms each place, given its offset in the script and the new text up to there.
 */
export function withoutExports(
  script: string,
  isExport: (offset: number, before: string) => boolean,
): { code: string; exported: string | undefined } {
  let code = "";
  let exported: string | undefined;
  let done = 0;
  for (const { 0: words, index } of [...script.matchAll(EXPORTS)].slice(0, MAX_EXPORTS)) {
    const before = code + script.slice(done, index);
    if (!isExport(index, before)) continue;
    code = `${before};${words.replace(/\S/g, "")}`;
    done = DECLARED.lastIndex = index + words.length;
    const [, listed, alone] = NAMED.exec(words) ?? [];
    if (listed ?? alone) exported = listed ?? alone;
    else if (words.endsWith("default")) {
      exported = DECLARED.exec(script)?.[1];
      if (!exported) code += `const ${(exported = "$default")} =`;
    }
  }
  return { code: code + script.slice(done), exported };
}
