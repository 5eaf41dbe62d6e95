// `vivarium-oxc/codemode`: a sandbox as the executor of Cloudflare's codemode.
import connectorGlue from "embed:../guest/worker/connectors.ts";
import { messageOf } from "../protocol/errors.js";
import { expect } from "../host/expect.js";
import type { FunctionEntry } from "../host/script/functions.js";
import { errorOf, formatLogs } from "../host/script/output.js";
import type { RunOptions, Sandbox } from "../host/script/types.js";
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

export interface Executor {
  /** `code` is a function expression. Never rejects. */
  execute(
    code: string,
    providersOrFns: Provider[] | Tools,
    options?: { connectors?: Connector[] },
  ): Promise<{ result: unknown; error?: string; logs?: string[] }>;
}

export interface ExecutorOptions extends AdapterOptions {
  /** Marks calls for approval. `name` is as the script writes it: `codemode.cancel_order`. */
  needsApproval?(name: string, ...args: unknown[]): boolean | Promise<boolean>;
}

/** The names that codemode's own declarations give a suffix, which include those of ES3. */
const RESERVED = `abstract arguments await boolean break byte case catch char class const continue debugger default
delete do double else enum eval export extends false final finally float for function goto if implements import in
instanceof int interface let long native new null package private protected public return short static super switch
synchronized this throw throws transient true try typeof undefined var void volatile while with yield`.split(/\s/);

export function asExecutor(sandbox: Sandbox, options: ExecutorOptions = {}): Executor {
  expectSandbox(sandbox, "asExecutor");
  expectAdapterOptions(options, "asExecutor", { needsApproval: "function" });
  return {
    async execute(code, providersOrFns, { connectors = [] } = {}) {
      try {
        const providers = Array.isArray(providersOrFns) ? providersOrFns : [{ name: "codemode", fns: providersOrFns }];
        const result = await runWith(sandbox, options, toRun(code, providers, connectors, options));
        const logs = formatLogs(result, (level) => `[${level}] `);
        if (result.status === "ok") return { result: result.value, logs };
        // Codemode takes an empty error for success.
        const { name, message } = errorOf(result);
        return { result: undefined, error: name === "Error" && message ? message : `${name}: ${message}`, logs };
      } catch (thrown) {
        return { result: undefined, error: messageOf(thrown) };
      }
    },
  };
}

function toRun(code: string, providers: Provider[], connectors: Connector[], options: ExecutorOptions): RunOptions {
  const { needsApproval } = options;
  const functions: Record<string, FunctionEntry> = Object.create(null);
  const values: Record<string, unknown> = { $connectors: connectors.map(({ name }) => name) };
  const seen = new Set<string>();
  for (const { name } of [...providers, ...connectors]) {
    expect(/^[A-Za-z_$][\w$]*$/.test(name), `The name "${name}" is not a JavaScript identifier.`);
    expect(!seen.has(name), `Two providers or connectors are named "${name}".`);
    seen.add(name);
  }

  for (const provider of providers) {
    const originals = new Map<string, string>();
    for (const [tool, call] of Object.entries(provider.fns)) {
      const name = `${provider.name}.${toIdentifier(tool)}`;
      expect(!originals.has(name), `The tools "${originals.get(name)}" and "${tool}" would both be ${name}.`);
      originals.set(name, tool);
      const approval = needsApproval && ((args: unknown[]) => needsApproval(name, ...args));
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

  // The code comes first, to keep its line numbers, and is called last.
  const setUp = [connectors.length ? connectorGlue : "", ...providers.map(({ prelude }) => prelude ?? "")];
  return {
    code: [`const $main = ${code}`, ...setUp, "return $main()"].join("\n;"),
    functions,
    scope: { root: "$providers", spread: true, values },
  };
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
