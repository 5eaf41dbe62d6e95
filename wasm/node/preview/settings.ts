// What `viv dev` and `viv render` share: their flags, and the settings that their page gets.
import { CapabilityRegistry } from "../../../bridge/host/registry.js";
import type { ProfileOptions } from "../../../profiles/shared/options.js";
import { isRecord } from "../../js/expect.js";
import type { Flags, Values } from "../arguments.js";
import { configFlags } from "../config.js";
import { Failure } from "../failure.js";
import { readText } from "../inputs.js";
import type { Settings } from "../page/shared.js";
import { builtInsOf, PROFILES } from "../profiles.js";
import { type Decoder, readingFlags } from "../reading.js";
import { offerOptions } from "./media.js";

export const previewFlags = {
  profile: { value: "name", choices: PROFILES, default: "all", help: "With none, the sandbox runs plain JavaScript" },
  theme: { value: "mode", choices: ["light", "dark"], default: "light", help: "The screen's theme" },
  mock: { value: "file", help: "A JSON object of capabilities to grant, each with the value that it answers" },
  path: { value: "route", help: "The route to open, such as /orders/7" },
  env: { value: "file", help: "A JSON object of texts, for import.meta.env and process.env" },
  ...configFlags,
  ...readingFlags,
} as const satisfies Flags;

type Options = Values<typeof previewFlags>;

export function oneFile(command: string, operands: string[]): string {
  if (operands.length === 1) return operands[0]!;
  if (operands.length === 0) throw new Failure(`name a file or a project's folder: viv ${command} App.tsx`);
  throw new Failure(`viv ${command} takes one file, the entry, and follows its imports; got ${operands.length}`);
}

export function readSettings(
  { profile, theme, mock, env, path }: Options,
  decode: Decoder,
  options: ProfileOptions,
): Settings {
  if (path && !/^\/(?![/\\])/.test(path))
    throw new Failure(`--path must start with one slash, as /orders/7 does, not "${path}"`);
  return {
    profiles: builtInsOf(profile),
    options: offerOptions(options),
    env: env === undefined ? {} : readEnv(env, decode),
    theme,
    path,
    mocks: mock === undefined ? {} : readMocks(mock, decode),
  };
}

function readObject(path: string, decode: Decoder, example: string): Record<string, unknown> {
  const text = readText(path, decode);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Failure(`${path} is not JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
  if (!isRecord(value)) throw new Failure(`${path} must hold an object, such as ${example}`);
  return value;
}

function readEnv(path: string, decode: Decoder): Record<string, string> {
  const entries = Object.entries(readObject(path, decode, '{ "VITE_API": "/api" }'));
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

function readMocks(path: string, decode: Decoder): Record<string, unknown> {
  const mocks = readObject(path, decode, '{ "orders.list": [] }');
  // The registry knows which names are valid, and here its refusal can still be one line.
  const registry = new CapabilityRegistry();
  try {
    for (const name of Object.keys(mocks)) registry.grant({ name, description: "" }, () => null);
  } catch (error) {
    throw new Failure(`${path}: ${(error as Error).message}`);
  }
  return mocks;
}
