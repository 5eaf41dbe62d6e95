// `vivarium-oxc/codemode`: a sandbox as the executor of Cloudflare's codemode.
import connectorGlue from "embed:../guest/worker/connectors.ts";
import { messageOf } from "../protocol/errors.js";
import { CODEMODE_SET_UP } from "../protocol/script.js";
import { expect } from "../host/expect.js";
import type { FunctionEntry } from "../host/script/functions.js";
import { errorOf, formatLogs } from "../host/script/output.js";
import type { RunOptions, RunResult, Sandbox } from "../host/script/types.js";
import { isMarkedAsAny, type Spelling } from "./readings.js";
import { type AdapterOptions, expectAdapterOptions, expectSandbox, runWith } from "./runs.js";

type Tools = Record<string, (...args: unknown[]) => unknown>;

export interface Provider {
  name: string;
  fns: Tools;
  /** Script that runs first. What it assigns to the provider's global wins over `fns`. */
  prelude?: string;
}

export interface Connector {
  name: string;
  binding: { callTool(method: string, args: unknown): Promise<unknown> };
}

export interface ExecuteResult {
  result: unknown;
  error?: string;
  logs?: string[];
}

export interface Executor {
  /** `code` is a function, or statements whose last expression is the result. Never rejects. */
  execute(
    code: string,
    providersOrFns: Provider[] | Tools,
    options?: { connectors?: Connector[] },
  ): Promise<ExecuteResult>;
}

export interface ExecutorOptions extends AdapterOptions {
  /** Marks calls for approval. `name` is as the script writes it: `codemode.cancel_order`. */
  needsApproval?(name: string, ...args: unknown[]): boolean | Promise<boolean>;
  /** The global that holds a flat record of functions. The default is `codemode`. */
  root?: string;
}

const DEFAULT_PROVIDER = "codemode";

/** The names that codemode's own declarations give a suffix, which include those of ES3. */
const RESERVED = `abstract arguments await boolean break byte case catch char class const continue debugger default
delete do double else enum eval export extends false final finally float for function goto if implements import in
instanceof int interface let long native new null package private protected public return short static super switch
synchronized this throw throws transient true try typeof undefined var void volatile while with yield`.split(/\s/);

export function asExecutor(sandbox: Sandbox, options: ExecutorOptions = {}): Executor {
  expectSandbox(sandbox, "asExecutor");
  expectAdapterOptions(options, "asExecutor", { needsApproval: "function", root: "string" });
  const { root = DEFAULT_PROVIDER } = options;
  expectIdentifier(root);
  return {
    async execute(code, providersOrFns, { connectors = [] } = {}) {
      try {
        const providers = Array.isArray(providersOrFns) ? providersOrFns : [{ name: root, fns: providersOrFns }];
        return toExecuteResult(await runWith(sandbox, options, toRun(code, providers, connectors, options)));
      } catch (thrown) {
        return { result: undefined, error: messageOf(thrown) };
      }
    },
  };
}

/** A run's result as codemode takes it. */
export function toExecuteResult(result: RunResult): ExecuteResult {
  const logs = formatLogs(result, (level) => `[${level}] `);
  if (result.status === "ok") return { result: result.value, logs };
  // Codemode takes an empty error for success.
  const { name, message } = errorOf(result);
  return { result: undefined, error: name === "Error" && message ? message : `${name}: ${message}`, logs };
}

function toRun(code: string, providers: Provider[], connectors: Connector[], options: ExecutorOptions): RunOptions {
  const { needsApproval, root } = options;
  const functions: Record<string, FunctionEntry> = Object.create(null);
  const values: Record<string, unknown> = { $connectors: connectors.map(({ name }) => name) };
  const seen = new Set<string>();
  for (const { name } of [...providers, ...connectors]) {
    expectIdentifier(name);
    expect(!seen.has(name), `Two providers or connectors are named "${name}".`);
    seen.add(name);
  }

  for (const provider of providers) {
    const originals = new Map<string, string>();
    const prefixes = [`${provider.name}.`, ...([DEFAULT_PROVIDER, root].includes(provider.name) ? [""] : [])];
    for (const [tool, call] of Object.entries(provider.fns)) {
      const name = `${provider.name}.${toIdentifier(tool)}`;
      expect(!originals.has(name), `The tools "${originals.get(name)}" and "${tool}" would both be ${name}.`);
      originals.set(name, tool);
      const spellings = prefixes.flatMap((prefix) => [tool, toIdentifier(tool)].map((key): Spelling => [prefix, key]));
      const approval =
        needsApproval && ((args: unknown[]) => isMarkedAsAny((each) => needsApproval(each, ...args), name, spellings));
      functions[name] = { call, positional: true, approval };
    }
    if (!originals.size) values[provider.name] = {};
  }
  for (const { name, binding } of connectors) {
    functions[name] = {
      call: async (method: unknown, input: unknown) => unwrap(await binding.callTool(String(method), input)),
      positional: true,
      approval: needsApproval && (([method, input]: unknown[]) => needsApproval(`${name}.${method}`, input)),
    };
  }

  const setUp = [connectors.length ? connectorGlue : "", ...providers.map(({ prelude }) => prelude ?? "")];
  values[CODEMODE_SET_UP] = setUp.filter(Boolean).join("\n;");
  return { code, functions, scope: { root: root && !seen.has(root) ? root : "$providers", spread: true, values } };
}

function expectIdentifier(name: string): void {
  expect(/^[A-Za-z_$][\w$]*$/.test(name), `The name "${name}" is not a JavaScript identifier.`);
}

/** Codemode's connectors return a marker where they mean to throw. */
function unwrap(result: unknown): unknown {
  const { __codemode_control__: control, message } = Object(result);
  if (control === "pause") throw new Error("__CODEMODE_PAUSE__");
  if (control === "error") throw new Error(String(message));
  return result;
}

function toIdentifier(name: string): string {
  const word = name.replace(/[-.\s]/g, "_").replace(/[^\w$]/g, "");
  return RESERVED.includes(word) ? `${word}_` : word.replace(/^(?=\d|$)/, "_");
}
