// Runs ahead of a codemode script. A connector does not list its methods, so the host defines it as one function of a
// method's name and input, and this turns that into an object with every method.
const globals = globalThis as unknown as Record<string, unknown>;

for (const name of globals.$connectors as string[]) {
  const call = globals[name] as (method: string, input: unknown) => unknown;
  const get = (_target: object, method: string | symbol) =>
    typeof method === "string" && method !== "then" ? (input: unknown) => call(method, input) : undefined;
  globals[name] = new Proxy({}, { get });
}

export type {};
