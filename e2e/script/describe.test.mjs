// The parts of `vivarium-oxc/script` that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { transform } from "esbuild";
import { z as zod3 } from "zod";
import { z as zod4 } from "zod4";
import { fromTools, runCodeTool } from "../../dist/ai.js";
import {
  CapabilityRegistry,
  createSandbox,
  defineFunctions,
  describe,
  fromObject,
  toToolOutput,
} from "../../dist/script.js";

const call = () => {};
const typeOf = (input) => /^sdk\.f\(input: (.*)\)$/.exec(describe({ f: { call, input } }))[1];
const fromJson = (json) => ({
  "~standard": { version: 1, vendor: "test", validate: call, jsonSchema: { input: () => json } },
});

test("describe writes an index, or a declaration that parses", async () => {
  const functions = defineFunctions({
    "orders.cancel": {
      call,
      approval: true,
      description: "Cancels */ one\norder",
      input: zod4.object({ id: zod4.number() }),
    },
    orders: call,
    "orders.new": { call, approval: () => true },
    "add-up": { call, positional: true, input: zod4.tuple([zod4.number(), zod4.number()]) },
  });
  assert.equal(
    describe(functions, { root: "api" }),
    `api["add-up"](...args: [number, number])
api.orders(input?: unknown)
api.orders.cancel(input: { id: number }) - Cancels */ one order (needs approval)
api.orders.new(input?: unknown) - (may need approval)`,
  );
  const declaration = describe(functions, { format: "ts" });
  assert.equal(
    declaration,
    `declare const sdk: {
  "add-up"(...args: [number, number]): Promise<unknown>;
  orders: {
    (input?: unknown): Promise<unknown>;
    /** Cancels * / one order (needs approval) */
    cancel(input: { id: number }): Promise<unknown>;
    /** (may need approval) */
    "new"(input?: unknown): Promise<unknown>;
  };
};`,
  );
  await transform(declaration, { loader: "ts" });
});

for (const [name, z] of Object.entries({ "Zod 3": zod3, "Zod 4": zod4 })) {
  test(`describe reads ${name}, with or without a JSON form`, () => {
    const fields = {
      id: z.number().int().describe("The order"),
      state: z.enum(["open", "paid"]).default("open"),
      tags: z.array(z.union([z.string(), z.literal(1)])).optional(),
      note: z
        .string()
        .transform((text) => text.length)
        .nullable(),
      "by-name": z.record(z.string(), z.boolean()),
    };
    const written =
      '/** The order */ id: number; state?: "open" | "paid"; tags?: (string | 1)[]; note: string | null; ' +
      '"by-name": Record<string, boolean>';
    assert.equal(typeOf(z.object(fields)), `{ ${written} }`);
    const more = { at: z.date(), seen: z.map(z.string(), z.set(z.bigint())) };
    assert.equal(typeOf(z.object({ ...fields, ...more })), `{ ${written}; at: Date; seen: Map<string, Set<bigint>> }`);
    const tree = z.object({ children: z.array(z.lazy(() => tree)) });
    assert.match(typeOf(tree), /^{ children: .*unknown\[\]/);
  });
}

test("describe follows references, and calls what it cannot read unknown", () => {
  const $defs = { id: { type: ["integer", "null"] } };
  assert.equal(typeOf(fromJson({ $defs, type: "array", items: { $ref: "#/$defs/id" } })), "(number | null)[]");
  assert.equal(
    typeOf(fromJson({ allOf: [{ properties: { a: true } }, { $ref: "#/missing" }] })),
    "{ a?: unknown } & unknown",
  );
  assert.equal(typeOf({ "~standard": { version: 1, vendor: "other", validate: call } }), "unknown");
});

test("describe takes a JSON Schema, and fromObject a function for its descriptions", () => {
  const input = { type: "object", properties: { id: { type: "number" } }, required: ["id"] };
  assert.equal(typeOf(input), "{ id: number }");
  const descriptions = (name) => ({ a: "First" })[name];
  assert.equal(
    describe(fromObject({}, { names: ["a", "b"], descriptions })),
    "sdk.a(...args: unknown[]) - First\nsdk.b(...args: unknown[])",
  );
});

test("a tool's description follows its registry, and fromTools keeps a Zod 3 schema readable", () => {
  const registry = new CapabilityRegistry();
  const tool = runCodeTool({ functions: registry });
  registry.grant({ name: "orders.listOpen", description: "Open orders" }, call);
  assert.match(tool.description, /Open orders \*\/\n +listOpen\(/);
  assert.equal(tool.execute, undefined);
  const functions = fromTools({ get: { inputSchema: zod3.object({ id: zod3.string() }), execute: call } });
  assert.equal(describe(functions), "sdk.get(input: { id: string })");
});

test("bad definitions and options are refused by name", () => {
  const refusals = [
    [() => defineFunctions({ "a.constructor": call }), /"a.constructor" cannot be a name/],
    [() => defineFunctions({ prototype: call }), /cannot be a name/],
    [() => defineFunctions({ __proto__: call }), /__proto__/],
    [() => defineFunctions({ "a..b": call }), /empty/],
    [() => defineFunctions({ a: { call, needsApproval: true } }), /"needsApproval"/],
    [() => defineFunctions({ a: { call, approval: "yes" } }), /approval of "a"/],
    [() => defineFunctions({ a: { call, input: { id: zod4.number() } } }), /Standard Schema/],
    [() => defineFunctions({ a: { call, input: { validate: call } } }), /Standard Schema/],
    [() => fromObject(undefined, { names: ["a"] }), /an object first/],
    [() => fromObject({ a: call }, { names: ["a"], approval: ["A"] }), /unknown function "A"/],
    [() => fromObject({ a: call }, { names: ["a"], extra: { a: call } }), /both/],
    [() => fromTools({ a: { execute: call } }, { approval: ["b"] }), /unknown function "b"/],
    [() => describe({}, { format: "json" }), /got json/],
    [() => createSandbox({ timeoutMs: 1 }), /"timeoutMs"/],
    [() => createSandbox({ frame: { srcdoc: true, url: "/frame" } }), /frame must be/],
    [() => createSandbox({ caps: { busyMs: NaN } }), /busyMs/],
    [() => runCodeTool({ sandbox: {} }), /createSandbox/],
  ];
  for (const [attempt, message] of refusals) assert.throws(attempt, { name: "TypeError", message });
});

test("where there is no page, a run says so", async () => {
  const { error } = await createSandbox({ warm: true }).run({ code: "" });
  assert.equal(error.name, "SandboxUnavailable");
  assert.match(error.message, /browser page/);
});

test("toToolOutput is plain JSON for every status", () => {
  const base = { logs: [], stats: { logsDropped: 0 } };
  const value = {
    map: new Map([[1, 2n]]),
    at: new Date(0),
    bytes: new Uint8Array([1]),
    blob: new Blob(["ab"]),
    nan: NaN,
  };
  value.self = value;
  assert.deepEqual(toToolOutput({ ...base, status: "ok", value }), {
    ok: true,
    result: {
      map: [[1, "2"]],
      at: "1970-01-01T00:00:00.000Z",
      bytes: [1],
      blob: { type: "", size: 2 },
      nan: "NaN",
      self: "[circular]",
    },
  });
  const noisy = { logs: [{ level: "log", text: "a" }], stats: { logsDropped: 2 } };
  assert.deepEqual(toToolOutput({ ...noisy, status: "aborted" }), {
    ok: false,
    error: "AbortError: The run was aborted.",
    logs: ["a", "(2 more lines were dropped)"],
  });
  assert.match(toToolOutput({ ...base, status: "pending", pending: [{ fn: "pay" }] }).error, /have not run: pay/);
});

test("a small value whose parts all refer to each other does not unfold for a model", () => {
  // As many as fit in the default maxOutputBytes.
  const nodes = Array.from({ length: 12 }, () => []);
  for (const node of nodes) node.push(...nodes);
  const { result } = toToolOutput({ logs: [], stats: {}, status: "ok", value: nodes[0] });
  assert.ok(JSON.stringify(result).length < 1_000_000);
});

test("a registry lists, revokes and reports changes", () => {
  const registry = new CapabilityRegistry();
  const changes = [];
  const stop = registry.onChange(({ kind, name }) => changes.push(`${kind} ${name}`));
  registry.grant({ name: "orders.list", description: "Orders" }, call);
  registry.grantEvent({ name: "orders.changed", description: "A change" });
  assert.deepEqual(registry.list(), [{ name: "orders.list", description: "Orders" }]);
  assert.deepEqual([registry.getHandler("orders.list"), registry.hasEvent("orders.changed")], [call, true]);
  assert.throws(() => registry.grant({ name: "orders.list", description: "" }, call), /already granted/);
  assert.throws(() => registry.grant({ name: "Orders list", description: "" }, call), /Invalid capability name/);
  assert.deepEqual(
    [registry.revoke("orders.list"), registry.revoke("orders.list"), registry.has("orders.list")],
    [true, false, false],
  );
  stop();
  registry.revokeEvent("orders.changed");
  assert.deepEqual(changes, ["grant orders.list", "grantEvent orders.changed", "revoke orders.list"]);
  assert.deepEqual(registry.listEvents(), []);
});

test("screens and scripts have one registry class", async () => {
  assert.equal((await import("../../dist/index.js")).CapabilityRegistry, CapabilityRegistry);
});
