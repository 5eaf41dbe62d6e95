// Schemas of results and events: in the prompt, in a declaration file, and as checks.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { CapabilityRegistry } from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { describe } from "vivarium-oxc/script";
import { z } from "zod";
import { folder } from "../cli/support.mjs";
import { openPage } from "../harness/index.mjs";
import { Screen } from "../screen/suite.mjs";

const profile = await loadReactProfile();
const registry = new CapabilityRegistry();
registry.grant(
  {
    name: "orders.get",
    description: "One order */",
    input: z.object({ id: z.number() }),
    output: z.object({ total: z.number() }),
  },
  () => ({}),
);
registry.grant({ name: "ping", description: "" }, () => {});
registry.grantEvent({ name: "orders.paid", description: "Paid", payload: z.object({ id: z.number() }) });

test("the prompt and a script's declaration show them", () => {
  assert.match(profile.prompt(registry), /Result: .*"total"[^]*orders\.paid: Paid\n  Payload: .*"id"/);
  assert.match(describe(registry, { format: "ts" }), /get\(input: \{ id: number \}\): Promise<\{ total: number \}>/);
});

test("the declaration file passes right code, and fails wrong code", () => {
  const cwd = folder({
    "vivarium.d.ts": profile.types(registry),
    "app.ts": `import { useApi } from "vivarium";
      const total: number = (await useApi().invoke("orders.get", { id: 1 })).total;
      vivarium.invoke("ping");
      vivarium.on("orders.paid", ({ id }) => id.toFixed(total));
      useApi().invoke("orders.get", { id: "1" });
      useApi().invoke("orders.drop");
      useApi().on("orders.paid", ({ name }) => name);`,
  });
  const options = {
    strict: true,
    types: [],
    lib: ["lib.es2022.d.ts"],
    module: ts.ModuleKind.ESNext,
    target: ts.ScriptTarget.ES2022,
  };
  const found = ts.getPreEmitDiagnostics(ts.createProgram([join(cwd, "vivarium.d.ts"), join(cwd, "app.ts")], options));
  assert.deepEqual(
    found.map(({ file, start }) => file.getLineAndCharacterOfPosition(start).line + 1),
    [5, 6, 7],
  );
});

test("a result or a payload that does not fit is refused, and a screen gets the schema's output", async (t) => {
  const screen = new Screen(await openPage("chromium"));
  t.after(screen.page.close);
  await screen.start({});
  await screen.page.run(() => {
    const validate = ({ total }) =>
      typeof total === "number" ? { value: { total } } : { issues: [{ message: "no number", path: ["total"] }] };
    const schema = { "~standard": { version: 1, vendor: "test", validate } };
    self.registry.grant({ name: "echo", description: "", output: schema }, (value) => value);
    self.registry.grantEvent({ name: "paid", description: "", payload: schema });
  });
  await screen.render(`export default ({ api }) => ((self.api = api), null);`);
  const echo = (value) => screen.page.inFrame((given) => self.api.invoke("echo", given), value);
  assert.deepEqual(await echo({ total: 1, secret: 2 }), { total: 1 });
  await assert.rejects(echo({}), /Invalid result of echo\. result\.total: no number/);
  await assert.rejects(screen.sandbox.emit("paid", {}), /payload\.total: no number/);
});
