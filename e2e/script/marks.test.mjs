// However a host says that a function needs approval, it does, or the host is told at set-up. No browser is needed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fromTools } from "../../dist/ai.js";
import { FRAME_CSP, FRAME_PROTOCOL_VERSION, frameHeaders, frameVersion } from "../../dist/frame.js";
import { CapabilityRegistry, createSandbox, defineFunctions, fromObject } from "../../dist/script.js";
import { isFunctionName, SandboxError } from "../../dist/script.js";

const execute = () => {};
const tools = { list: { execute, title: "List", meta: {} }, cancel: { execute, title: "Cancel", meta: { writes: 1 } } };
const marked = (functions) => Object.keys(functions).filter((name) => functions[name].approval);

test("fromTools reads a rule of the name, of the tool, or of both", () => {
  const rules = [
    (name) => name === "cancel",
    (name) => name !== "list",
    (name) => name.startsWith("c"),
    (name) => tools[name].meta.writes,
    (name, _input) => name === "cancel",
    (_tool, name) => name === "cancel",
    (_tool, name = "") => name !== "list",
    (...args) => args[1] === "cancel",
    (tool) => tool.title === "Cancel",
    (tool) => tool.title !== "List",
    (tool) => tool.meta.writes,
    (tool) => tool === tools.cancel,
    ["cancel"],
    new Set(["cancel"]),
    new Map([["cancel", true]]),
    { cancel: "yes", list: false },
  ];
  for (const approval of rules) {
    assert.deepEqual(marked(fromTools(tools, { approval })), ["cancel"], String(approval));
    assert.deepEqual(marked(fromTools(tools, { approval, namespace: "app" })), ["app.cancel"], String(approval));
  }
  for (const approval of [["app.cancel"], (name) => name === "app.cancel", (name) => name !== "app.list"]) {
    assert.deepEqual(marked(fromTools(tools, { approval, namespace: "app" })), ["app.cancel"], String(approval));
  }
});

test("a rule that says the same of all is taken at its word, and a promise is a yes", () => {
  for (const approval of [() => true, (name) => name !== "other", async (name) => name.startsWith("c")]) {
    assert.deepEqual(marked(fromTools(tools, { approval })), ["list", "cancel"], String(approval));
  }
  for (const approval of [() => false, (name) => name.startsWith("x"), (name) => !["list", "cancel"].includes(name)]) {
    assert.deepEqual(marked(fromTools(tools, { approval })), [], String(approval));
  }
});

test("a rule that cannot be read is refused at set-up", () => {
  const refusals = [
    [{ approval: ({ toolCall }) => toolCall.toolName === "cancel" }, /toolName/],
    [{ approval: (tool) => tool.meta.writes.toFixed() }, /toFixed/],
    [{ approval: /cancel/ }, /approval must be/],
    [{ approval: Promise.resolve(["cancel"]) }, /approval must be/],
    [{ approval: null }, /approval must be/],
    [{ toolApproval: { cancle: "user-approval" } }, /unknown tool "cancle"/],
    [{ toolApproval: ["cancel"] }, /toolApproval must be/],
    [{ needsApproval: true }, /Unknown key "needsApproval"/],
  ];
  for (const [options, message] of refusals) assert.throws(() => fromTools(tools, options), { message });
});

test("SDK 7's toolApproval adds to a tool's own mark, and takes none away", async () => {
  const answers = (toolApproval, set = tools) =>
    Promise.all(
      Object.values(fromTools(set, { toolApproval })).map(({ approval }) =>
        typeof approval === "function" ? approval({ id: 2 }).catch(({ name }) => name) : approval,
      ),
    );
  assert.deepEqual(await answers({ list: "approved", cancel: "user-approval" }), [false, true]);
  assert.deepEqual(await answers({ cancel: ({ id }) => id > 1 && { type: "denied" } }), [false, "ApprovalRejected"]);
  assert.deepEqual(await answers(({ toolCall }) => toolCall.toolName === "cancel" && "user-approval"), [false, true]);
  assert.deepEqual(await answers({ pay: "approved" }, { pay: { execute, needsApproval: true } }), [true]);
});

test("a mark is kept when it is in a Set, or inherited", () => {
  assert.deepEqual(marked(fromObject({}, { names: ["a", "b"], approval: new Set(["b"]) })), ["b"]);
  const inherits = (own) => Object.assign(Object.create({ approval: true }), own);
  assert.deepEqual(marked(defineFunctions({ pay: inherits({ call: execute }) })), ["pay"]);
  const registry = new CapabilityRegistry();
  registry.grant(inherits({ name: "pay", description: "" }), execute);
  assert.equal(registry.getDescriptor("pay").approval, true);
});

test("fromObject names a marked method that its object lacks", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  fromObject({ cancel: execute }, { names: ["cancel", "cancle", "later"], approval: ["cancel", "cancle"] });
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments[0].split(",")[0]),
    ['"cancle" is marked for approval'],
  );
});

test("the names that a migrating host imports are there", async () => {
  assert.deepEqual(["a.b", "a..b", "a.__proto__", 1].map(isFunctionName), [true, false, false, false]);
  const refusal = await createSandbox().ready.catch((error) => error);
  assert.deepEqual([refusal instanceof SandboxError, refusal.name], [true, "SandboxUnavailable"]);
  assert.equal(FRAME_CSP, frameHeaders()["Content-Security-Policy"]);
  assert.equal(FRAME_PROTOCOL_VERSION, 1);
  assert.match(frameVersion(), /^[\da-f]{8}$/);
  assert.notEqual(frameVersion({ inlineSources: { images: true } }), frameVersion());
});
