// `vivarium-oxc/tanstack`: a sandbox as the isolate driver of TanStack AI's code mode.
import { expect } from "../host/expect.js";
import type { FunctionEntry } from "../host/script/functions.js";
import { errorOf, formatLogs, toJson } from "../host/script/output.js";
import type { RunResult, Sandbox } from "../host/script/types.js";
import { isMarkedAsAny, type Spelling } from "./readings.js";
import { type AdapterOptions, expectAdapterOptions, expectSandbox, runWith } from "./runs.js";

interface Binding {
  execute(args: unknown): unknown;
  /** True, or a function of the input. */
  needsApproval?: unknown;
}

export interface IsolateDriver {
  /** `memoryLimit` is ignored: browsers offer no way to set one for a worker. */
  createContext(config: {
    bindings: Record<string, Binding>;
    timeout?: number;
    memoryLimit?: number;
  }): Promise<IsolateContext>;
}

export interface IsolateContext {
  execute<T = unknown>(code: string): Promise<ExecutionResult<T>>;
  /** Aborts this context's runs. The sandbox lives on. */
  dispose(): Promise<void>;
}

export interface ExecutionResult<T = unknown> {
  success: boolean;
  value?: T;
  error?: { name: string; message: string };
  logs?: string[];
}

export interface DriverOptions extends AdapterOptions {
  /** The tools given to code mode. It drops their `needsApproval`, so the driver reads it from these. */
  tools?: readonly { name: string; needsApproval?: boolean | undefined }[];
  /** Marks more calls for approval. `name` is as the script writes it: `external_cancelOrder`. */
  needsApproval?(name: string, input: unknown): boolean | Promise<boolean>;
  /** Also offers each binding under this prefix, in place of code mode's `external_`. */
  prefix?: string;
}

const EXTERNAL = "external_";

export function asIsolateDriver(sandbox: Sandbox, options: DriverOptions = {}): IsolateDriver {
  expectSandbox(sandbox, "asIsolateDriver");
  expectAdapterOptions(options, "asIsolateDriver", { tools: "", needsApproval: "function", prefix: "string" });
  const { tools = [], needsApproval, prefix } = options;
  expect(Array.isArray(tools), "tools must be the list that code mode is given.");

  const bareNameOf = (key: string) =>
    key.slice([EXTERNAL, prefix ?? ""].find((start) => key.startsWith(start))?.length);

  const toEntry = (key: string, binding: Binding): FunctionEntry => {
    const call = (input: unknown) => binding.execute(input);
    const bare = bareNameOf(key);
    const own = binding.needsApproval;
    const isMarked = tools.some((tool) => tool.needsApproval && [bare, key].includes(tool.name));
    if (isMarked || (own && typeof own !== "function")) return { call, approval: true };
    if (!own && !needsApproval) return { call };
    const spellings = [EXTERNAL, prefix ?? "", ""].map((start): Spelling => [start, bare]);
    const approval = async (input: unknown) =>
      (typeof own === "function" && Boolean(await own.call(binding, input))) ||
      isMarkedAsAny((name) => needsApproval?.(name, input), key, spellings);
    return { call, approval };
  };

  return {
    async createContext({ bindings, timeout }) {
      const controller = new AbortController();
      const entries = Object.entries(bindings).map(([key, binding]) => [key, toEntry(key, binding)] as const);
      const renamed = prefix === undefined ? [] : entries.map(([key, entry]) => [prefix + bareNameOf(key), entry]);
      const functions = Object.fromEntries([...renamed, ...entries]);
      const caps = { ...options.caps, timeoutMs: options.caps?.timeoutMs ?? timeout };
      const run = { functions, caps, scope: { root: "$bindings", spread: true }, signal: controller.signal };
      return {
        execute: async <T>(code: string) => toExecutionResult<T>(await runWith(sandbox, options, { ...run, code })),
        dispose: async () => controller.abort(),
      };
    },
  };
}

/** A run's result as code mode takes it. */
export function toExecutionResult<T = unknown>(result: RunResult): ExecutionResult<T> {
  const logs = formatLogs(result, (level) => (level === "debug" ? "" : `${level.toUpperCase()}: `));
  if (result.status === "ok") return { success: true, value: toJson(result.value) as T, logs };
  const { name, message } = errorOf(result);
  return { success: false, error: { name, message }, logs };
}
