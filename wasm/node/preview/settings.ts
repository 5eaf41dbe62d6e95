// What `viv dev` and `viv render` share: their flags, and the settings that their page gets.
import { CapabilityRegistry } from "../../../bridge/host/registry.js";
import type { Flags, Values } from "../arguments.js";
import { Failure } from "../failure.js";
import { readText } from "../inputs.js";
import type { Settings } from "../page/shared.js";
import { builtInsOf, PROFILES } from "../profiles.js";
import { type Decoder, readingFlags } from "../reading.js";

export const previewFlags = {
  profile: { value: "name", choices: PROFILES, default: "all", help: "With none, the sandbox runs plain JavaScript" },
  theme: { value: "mode", choices: ["light", "dark"], default: "light", help: "The screen's theme" },
  mock: { value: "file", help: "A JSON object of capabilities to grant, each with the value that it answers" },
  path: { value: "route", help: "The route to open, such as /orders/7" },
  ...readingFlags,
} as const satisfies Flags;

type Options = Values<typeof previewFlags>;

export function oneFile(command: string, operands: string[]): string {
  if (operands.length === 1) return operands[0]!;
  if (operands.length === 0) throw new Failure(`name a file or a project's folder: viv ${command} App.tsx`);
  throw new Failure(`viv ${command} takes one file, the entry, and follows its imports; got ${operands.length}`);
}

export function readSettings({ profile, theme, mock, path }: Options, decode: Decoder): Settings {
  if (path && !/^\/(?![/\\])/.test(path))
    throw new Failure(`--path must start with one slash, as /orders/7 does, not "${path}"`);
  return { profiles: builtInsOf(profile), theme, path, mocks: mock === undefined ? {} : readMocks(mock, decode) };
}

function readMocks(path: string, decode: Decoder): Record<string, unknown> {
  const text = readText(path, decode);
  let mocks: unknown;
  try {
    mocks = JSON.parse(text);
  } catch (error) {
    throw new Failure(`${path} is not JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
  if (typeof mocks !== "object" || mocks === null || Array.isArray(mocks)) {
    throw new Failure(`${path} must hold an object, such as { "orders.list": [] }`);
  }
  // The registry knows which names are valid, and here its refusal can still be one line.
  const registry = new CapabilityRegistry();
  try {
    for (const name of Object.keys(mocks)) registry.grant({ name, description: "" }, () => null);
  } catch (error) {
    throw new Failure(`${path}: ${(error as Error).message}`);
  }
  return mocks as Record<string, unknown>;
}
