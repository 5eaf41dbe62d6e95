// `vivarium-oxc/tanstack`: a sandbox as the isolate driver of TanStack AI's code mode.
import { expect } from "../host/expect.js";
import type { FunctionEntry } from "../host/script/functions.js";
import { errorOf, formatLogs, toJson } from "../host/script/output.js";
import type { Sandbox } from "../host/script/types.js";
import { type AdapterOptions, expectAdapterOptions, expectSandbox, runWith } from "./runs.js";

export interface IsolateDriver {
  /** `memoryLimit` is ignored: browsers offer no way to set one for a worker. */
  createContext(config: {
    bindings: Record<string, { execute(args: unknown): unknown }>;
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
}

export function asIsolateDriver(sandbox: Sandbox, options: DriverOptions = {}): IsolateDriver {
  expectSandbox(sandbox, "asIsolateDriver");
  expectAdapterOptions(options, "asIsolateDriver", { tools: "", needsApproval: "function" });
  const { tools = [], needsApproval } = options;
  expect(Array.isArray(tools), "tools must be the list that code mode is given.");

  const toEntry = (name: string, call: (input: unknown) => unknown): FunctionEntry => {
    const isMarked = tools.some((tool) => tool.needsApproval && name === `external_${tool.name}`);
    return { call, approval: isMarked || (needsApproval && ((input: unknown) => needsApproval(name, input))) };
  };

  return {
    async createContext({ bindings, timeout }) {
      const controller = new AbortController();
      const functions = Object.fromEntries(
        Object.entries(bindings).map(([name, binding]) => [name, toEntry(name, (input) => binding.execute(input))]),
      );
      const caps = { ...options.caps, timeoutMs: options.caps?.timeoutMs ?? timeout };
      const run = { functions, caps, scope: { root: "$bindings", spread: true }, signal: controller.signal };
      return {
        async execute<T>(code: string): Promise<ExecutionResult<T>> {
          const result = await runWith(sandbox, options, { ...run, code });
          const logs = formatLogs(result, (level) => (level === "debug" ? "" : `${level.toUpperCase()}: `));
          if (result.status === "ok") return { success: true, value: toJson(result.value) as T, logs };
          const { name, message } = errorOf(result);
          return { success: false, error: { name, message }, logs };
        },
        dispose: async () => controller.abort(),
      };
    },
  };
}
