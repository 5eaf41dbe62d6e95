// A script is the body of a function, but models often write a whole program: `async function main() { … }`, an arrow
// function, `main();` on the last line. Left as it is, that gives null, and its work is never done or is cut short.
//
// Scripts run with no wasm, so nothing here parses. A pattern only guesses at a place, and the engine confirms it by
// compiling the text around it. No statement is moved or left out, and every line keeps its number.
import { findUncloneable } from "../../protocol/cloneable.js";
import { withoutExports } from "../../protocol/exports.js";

/** Whether the engine takes a text as the body of an async function. */
type Compiles = (body: string) => boolean;

export interface Entry {
  /** The script, which keeps its entry's value in the variable `$entry` and ends by calling `$finish`. */
  body: string;
  finish(entry: unknown, declared: Record<string, unknown>): Promise<unknown>;
}

/** Where a statement may start: after a line break, a semicolon or a brace, and not at a comment or an operator. */
const STARTS = /(?<=^|[\n;}])[ \t]*(?=[^\s.,;:?=*&|<>)\]}/]|\/[^/*])/g;
const FUNCTION = /^(async\s*)?(\([^()]*\)|[\w$]+)\s*=>|^(async\s+)?function\s*\(/;
const CALLS_MAIN = /^(await\s+)?main\s*\(/;
const CALLS_AT_ONCE = /^(await\s+|void\s+)?(\(\s*(async\b|function\b|\(\s*\)\s*=>)|([\w$]+)\(\))/;
const DECLARES =
  /\bfunction\s+([\w$]+)\s*\(|(?:\b(?:const|let|var)\s|,)\s*([\w$]+)\s*=\s*(?:async\b|function\b|(?:\([^()]*\)|[\w$]+)\s*=>)/g;
/** What is assigned to, a property or a key, which are no uses of a name, or else a word. */
const WORDS = /[\w$]+\s*=(?![=>])|(?<!\.)\.[\w$]+|[{,]\s*[\w$]+\s*:|([\w$]+)/g;
/** A function's declaration or a method's call, or else the call of a name. */
const CALLS = /(?:\bfunction\s+|(?<!\.)\.)[\w$]+|([\w$]+)(\s*\()?/g;
/** What codemode puts around statements before an executor gets them. */
const CODEMODE_WRAPPER = /^async \(\) => \{([^]*)\}$/;
/** Each guess costs a compile, so only this many are followed up. */
const MAX_GUESSES = 200;

/**
 * Undefined for a script that is plainly a body. Under `isCodemode` its rules hold too: the last expression is the
 * result, and the function to call may have any name.
 */
export function findEntry(script: string, isCodemode: boolean, compiles: Compiles): Entry | undefined {
  const inner = isCodemode ? CODEMODE_WRAPPER.exec(script)?.[1] : undefined;
  if (inner !== undefined && compiles(`(${script})`)) {
    return findEntry(inner, false, compiles) ?? entryOf(inner, compiles);
  }

  const { code, exported } = withoutExports(script, (_, before) => compiles(before) && !compiles(`${before}@`));
  // A program that calls its own default export must not run twice.
  if (exported && !hasCallOf(exported, code, compiles)) {
    return entryOf(`${code}\n;$entry = ${exported}`, compiles, { isCalled: () => true });
  }

  const names = [...new Set(Array.from(code.matchAll(DECLARES), (match) => (match[1] ?? match[2])!))].slice(
    -MAX_GUESSES,
  );
  const at = findStatement(code, names, isCodemode, compiles);
  if (isCodemode && !at && isExpression(code, compiles)) {
    return entryOf(`$entry = ${code}`, compiles, { isCalled: () => true });
  }
  if (at === undefined && !names.length && code === script) return undefined;
  if (at === undefined) return entryOf(code, compiles, { names, exported, isAnyName: isCodemode });
  const statement = code.slice(at).replace(/^void\b/, "");
  // The statement is the function itself, or its name. One that merely returns a function is done.
  const isCalled = (text: string) =>
    statement.replace(/^[(\s]*/, "").startsWith(text.replace(/^[(\s]*/, "")) || /^[\w$]+\s*;?\s*$/.test(statement);
  const how = { names, exported, isCalled, isImplied: !isCodemode };
  return entryOf(`${code.slice(0, at)};$entry = ${statement}`, compiles, how);
}

interface How {
  /** What may be the script's own functions. */
  names?: string[];
  /** The default export, which stands for `main`. */
  exported?: string | undefined;
  /** The one function that nothing calls is called, or else the first, whatever its name. */
  isAnyName?: boolean;
  /** Whether to call `$entry`, if it is a function with this text. */
  isCalled?: (text: string) => boolean;
  /** The script has not asked for `$entry` to be its value. */
  isImplied?: boolean;
}

function entryOf(code: string, compiles: Compiles, how: How = {}): Entry {
  const { names = [], exported = "main", isAnyName, isCalled, isImplied } = how;
  const table = names.map((name) => `["${name}"]: typeof ${name} == "function" && ${name}`);
  return {
    // With no semicolon ahead of it, so that a script that was cut off is still a syntax error.
    body: `${code}\nconst $declared = {${table}}; return $finish($entry, $declared)`,
    async finish(entry, declared) {
      if (typeof entry === "function" && isCalled?.(String(entry))) return entry();
      const value = await entry;
      // A value that nobody asked for must not fail the run.
      if (value !== undefined && !(isImplied && findUncloneable(value, "", { errors: true }))) return value;

      const own = names.filter((name) => declared[name] && code.includes(String(declared[name])));
      const unused = own.filter((name) => !isUsed(name, String(declared[name]), code, compiles));
      const isOnly = isAnyName && (unused.length === 1 || unused[0] === own[0]);
      const main = unused.includes(exported) ? exported : isOnly && unused[0];
      if (main) return (declared[main] as () => unknown)();
      if (!unused.length) return undefined;
      const list = unused.slice(0, 10).join(", ");
      return console.warn(`Declared but never called: ${list}. To run one, end with: return ${unused.at(-1)}()`);
    },
  };
}

/** Whether code outside a function names it. A mention that can be spoilt with no harm is in a comment or a string. */
function isUsed(name: string, text: string, code: string, compiles: Compiles): boolean {
  const spoil = (part: string) => part.replace(WORDS, (whole, word?: string) => (word === name ? "@" : whole));
  const spoilt = code.split(text).map(spoil).join(text);
  return spoilt !== code && !compiles(spoilt);
}

function hasCallOf(name: string, code: string, compiles: Compiles): boolean {
  return !compiles(code.replace(CALLS, (whole, word?: string, call?: string) => (word === name && call ? "@" : whole)));
}

function isExpression(code: string, compiles: Compiles): boolean {
  return compiles(`(${code.replace(/;[;\s]*(\/\/.*(\r?\n\s*|$))*$/, "")}\n)`);
}

/** Where the statement starts whose value is the script's. */
function findStatement(code: string, names: string[], isCodemode: boolean, compiles: Compiles): number | undefined {
  const starts = startsOf(code);
  const isStart = (at: number) => isStatementStart(code, at, compiles);
  const head = (at: number) => code.slice(at, at + 200);
  const isLast = (at: number) => isExpression(code.slice(at), compiles);

  const guesses = starts.filter((at) => {
    const [call, , , , name] = CALLS_AT_ONCE.exec(head(at)) ?? [];
    return FUNCTION.test(head(at)) || CALLS_MAIN.test(head(at)) || (call && (!name || names.includes(name)));
  });
  // A function that stands alone can only be meant to be called, and `main` only to be waited for.
  const isEntry = (at: number) => FUNCTION.test(head(at)) || CALLS_MAIN.test(head(at)) || isLast(at);
  if (!isCodemode) return guesses.slice(-MAX_GUESSES).find((at) => isStart(at) && isEntry(at));
  const [first] = guesses;
  if (first !== undefined && FUNCTION.test(head(first)) && isStart(first)) return first;

  const last = starts.slice(-MAX_GUESSES).reverse().find(isStart);
  const hasValue = last !== undefined && !/^(\{|(async\s+)?function\b|class\b|let\b)/.test(head(last));
  return hasValue && compiles(`$entry = ${code.slice(last)}`) ? last : undefined;
}

/** Where a statement of the top level may start. Lines that are indented more than the last are not tried. */
function startsOf(code: string): number[] {
  const lines = code.trimEnd().split("\n");
  const indentOf = (line: string) => line.search(/\S|$/);
  const deepest = indentOf(lines.at(-1)!);
  let offset = 0;
  return lines.flatMap((line, number) => {
    const start = offset;
    offset += line.length + 1;
    if (number && indentOf(line) > deepest) return [];
    return Array.from(line.matchAll(STARTS), (match) => start + match.index + match[0].length);
  });
}

function isStatementStart(code: string, at: number, compiles: Compiles): boolean {
  const before = code.slice(0, at);
  if (!before.trim()) return true;
  const goesOn = () => /[([+\-/`]/.test(code[at]!) && compiles(`${before}\n.more`);
  // Only a line comment would let the `@` pass.
  return compiles(before) && !compiles(`${before}@`) && compiles(code.slice(at)) && !goesOn();
}
