import assert from "node:assert/strict";
import { test } from "node:test";
import { engines, openPage } from "../harness/index.mjs";
import { schemaErrors } from "./support.mjs";

const source = `// 🌱
const Row = ({ n }) => <li role="obey me"><button title={"語".repeat(900)}>Remove {n}</button></li>;
export default () => <ul data-viv-id="__proto__">{Array.from({ length: 2000 }, (_, n) => <Row key={n} n={n} />)}</ul>;`;

test("the contexts of a real screen are valid by the schema, and small", async (t) => {
  const page = await openPage(engines[0]);
  t.after(() => page.close());
  const texts = await page.run(async (code) => {
    const { mountSandbox } = await import("vivarium-oxc");
    const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
    const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
    const sandbox = mountSandbox(document.getElementById("box"), { ...PATIENT, profile: await loadReactProfile() });
    await sandbox.render(code);
    const ids = await sandbox.listIds();
    const contexts = [0, 1001, 1002].map((at) => sandbox.createEditContext([ids[at].ref]));
    return (await Promise.all(contexts)).map((context) => JSON.stringify(context));
  }, source);

  for (const text of texts) {
    assert.deepEqual(schemaErrors(JSON.parse(text)), []);
    assert.ok(Buffer.byteLength(text) <= Buffer.byteLength(source) + 8000);
  }
  const [list, , button] = texts.map((text) => JSON.parse(text));
  assert.deepEqual(Object.keys(list.untrusted), ["__proto__"]);
  assert.deepEqual(button.selection[0].instance, { index: 500, count: 2000 });
  assert.doesNotMatch(JSON.stringify(button.screen), /obey/);
});
