// Flags are data, so that parsing, checking and `--help` cannot disagree.
import { parseArgs } from "node:util";
import { Failure } from "./failure.js";

export interface Flag {
  help: string;
  short?: string;
  /** What the help calls the flag's value. A flag without one is a switch. */
  value?: string;
  choices?: readonly string[];
  /** Makes the value a whole number within these bounds. */
  range?: readonly [number, number];
  default?: string | number;
}

export type Flags = Record<string, Flag>;

type Value<F extends Flag> = F extends { range: unknown }
  ? number
  : F extends { choices: readonly (infer Choice)[] }
    ? Choice
    : F extends { value: string }
      ? string
      : true;

export type Values<F extends Flags> = {
  [Name in keyof F]: F[Name] extends { default: unknown } ? Value<F[Name]> : Value<F[Name]> | undefined;
};

export interface Command<F extends Flags = Flags> {
  summary: string;
  /** What follows the command's name in its usage line. */
  usage: string;
  flags: F;
  /** Resolves to the exit code. */
  run(flags: Values<F>, operands: string[]): Promise<number>;
}

export function parseFlags<F extends Flags>(name: string, flags: F, args: string[]) {
  const options = Object.fromEntries(
    Object.entries(flags).map(([flag, { short, value }]) => [
      flag,
      { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  const values: Record<string, unknown> = {};
  for (const [flag, described] of Object.entries(flags)) values[flag] = described.default;

  // Not strict, because Node's own messages run to several sentences and name no alternative.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
    if (!flag) {
      const near = nearest(token.name, Object.keys(flags));
      throw new Failure(
        `unknown flag ${token.rawName}; ${near ? `did you mean --${near}?` : `see viv ${name} --help`}`,
      );
    }
    const swallowedFlag = token.inlineValue === false && /^-[-a-z]/i.test(token.value ?? "");
    values[token.name] = valueOf(token.rawName, flag, swallowedFlag ? undefined : token.value);
  }
  return { values: values as Values<F>, operands: positionals };
}

export function commandHelp(name: string, { summary, usage, flags }: Command): string {
  const rows = Object.entries(flags).map(([flag, { short, value, choices, help, default: fallback }]) => [
    `${short ? `-${short},` : "   "} --${flag}${value ? ` <${choices?.join("|") ?? value}>` : ""}`,
    fallback === undefined ? help : `${help} (default: ${fallback})`,
  ]);
  return `${summary}\n\nUsage: viv ${name} ${usage}\n\n${table([...rows, ["-h, --help", "Show this help"]])}`;
}

export function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([left = ""]) => left.length));
  return rows.map(([left = "", right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

/** The name that a misspelt or shortened word most likely meant. */
export function nearest(word: string, names: string[]): string | undefined {
  if (word.length < 3) return undefined;
  const letters = (text: string) => [...new Set(text.toLowerCase().replaceAll("-", ""))].sort().join("");
  return (
    names.find((name) => letters(name) === letters(word)) ?? names.find((name) => name.startsWith(word.slice(0, 3)))
  );
}

function valueOf(written: string, { value, choices, range }: Flag, given: string | undefined) {
  if (!value) {
    if (given !== undefined) throw new Failure(`${written} takes no value`);
    return true;
  }
  if (!given) throw new Failure(`${written} needs a value: ${written} <${choices?.join("|") ?? value}>`);
  if (choices && !choices.includes(given))
    throw new Failure(`${written} must be ${choices.join(" or ")}, not "${given}"`);
  if (!range) return given;
  const number = /^\d+$/.test(given) ? Number(given) : NaN;
  if (number >= range[0] && number <= range[1]) return number;
  throw new Failure(`${written} must be a whole number from ${range[0]} to ${range[1]}, not "${given}"`);
}
