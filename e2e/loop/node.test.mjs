// Replies and changesets with no browser: the transformer and the command.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { createTransformer } from "vivarium-oxc/transform";
import { folder, viv } from "../cli/support.mjs";
import { block, changesetOf, fingerprint } from "./support.mjs";

const transformer = await createTransformer();
const APP = "export default () => <h1>Orders</h1>;\n";
const NEW = APP.replace("Orders", "Sales");

test("the source comes back in its own shape, with its bytes, and as it was after a refusal", () => {
  const logo = new Uint8Array([1]);
  const source = { files: { "a.tsx": APP, "logo.png": logo, ".env": "KEY=secret" }, entry: "a.tsx" };
  const renamed = transformer.applyReply({
    source,
    reply: `${block("Orders", "Sales")}<dyad-rename from="a.tsx" to="b.tsx" />`,
  });
  assert.deepEqual(renamed.source, { files: { "b.tsx": NEW, "logo.png": logo, ".env": "KEY=secret" }, entry: "b.tsx" });
  const refused = transformer.applyReply({ source, reply: `\`\`\`ts file=".env"\n${block("KEY=", "x")}\`\`\`` });
  assert.deepEqual([refused.ok, refused.source, refused.diff], [false, source, ""]);
  assert.doesNotMatch(JSON.stringify(refused.diagnostics), /secret/);
  assert.deepEqual(transformer.applyReply({ reply: `\`\`\`tsx file="a.tsx"\n${APP}\`\`\`` }).source, {
    files: { "a.tsx": APP },
  });
  assert.throws(() => transformer.applyReply({ source }), /A reply is text/);
  assert.throws(() => transformer.applyReply({ source, replay: "" }), /Unknown key "replay"/);
});

test("the form that the prompt teaches is one that applies", async () => {
  const profile = await loadReactProfile();
  const taught = profile.prompt(undefined, { edits: true }).slice(profile.prompt().length);
  const source = "export default () => (\n  <h1>Orders</h1>\n);\n";
  assert.equal(transformer.applyReply({ source, reply: taught }).source, source.replace("Orders", "Open orders"));
});

test("a changeset applies exactly, and any fingerprint that disagrees refuses it", () => {
  const good = changesetOf("screen", APP, NEW);
  const sorted = (_, it) => (it?.constructor === Object ? Object.fromEntries(Object.entries(it).sort()) : it);
  const sealed = { ...good, fingerprint: fingerprint(JSON.stringify(good, sorted)) };
  const withPatch = (changes) => ({
    ...good,
    patches: { ...good.patches, ui: [{ ...good.patches.ui[0], ...changes }] },
  });
  const { diff } = good.patches.ui[0];
  const wholly = { profile: "whole-artifact@0", diff: undefined, newFingerprint: undefined, newContent: NEW };
  const cases = [
    [sealed, APP, NEW],
    [JSON.stringify(sealed), APP, NEW],
    [withPatch({ ...wholly, reviewDiff: `@@ -1,2 +1,2 @@\n-${APP}+${NEW} \n` }), APP, NEW],
    [withPatch({ ...wholly, reviewDiff: "@@ -1,1 +1,1 @@\n-a\n+b\n" }), APP, "changeset-invalid"],
    [sealed, `${APP}\n`, "changeset-drift"],
    [{ ...sealed, intent: "Other" }, APP, "changeset-fingerprint"],
    [withPatch({ newFingerprint: fingerprint("") }), APP, "changeset-fingerprint"],
    [withPatch({ diff: diff.replace("-export", "- export") }), APP, "changeset-invalid"],
    [{ ...good, extra: 1 }, APP, "changeset-invalid"],
    [{ ...good, specVersion: "0.5.0" }, APP, "changeset-invalid"],
  ];
  const outcomes = cases.map(([changeset, source]) => transformer.applyChangeset({ source, changeset }));
  assert.deepEqual(
    outcomes.map((it) => (it.ok ? it.source : it.diagnostics[0].code)),
    cases.map((it) => it[2]),
  );
});

test("viv apply prints the diff, and with --write changes the files as they were saved", async () => {
  const saved = (text) => `\ufeff${text.replace("\n", "\r\n")}`;
  const cwd = folder({ "app/App.tsx": saved(APP), "app/old.ts": "1" });
  const input = `${block("Orders", "Sales")}<dyad-rename from="old.ts" to="lib/new.ts" />`;
  const read = (name) => readFileSync(join(cwd, "app", name), "utf8");
  const shown = await viv(["apply", "app/App.tsx", "-"], { cwd, input: block("Orders", "Sales") });
  assert.match(shown.stdout, /^\+.*Sales/m);
  assert.equal(read("App.tsx"), saved(APP));
  const { code, stderr } = await viv(["apply", "app", "-", "--write"], { cwd, input });
  assert.deepEqual(
    [code, stderr, read("App.tsx"), read("lib/new.ts"), existsSync(join(cwd, "app/old.ts"))],
    [0, "", saved(NEW), "1", false],
  );
  const again = await viv(["apply", "app", "-", "--json"], { cwd, input });
  assert.deepEqual([again.code, JSON.parse(again.stdout).ok], [1, false]);
});

test("viv apply writes nothing if one path leaves the source", async () => {
  const cwd = folder({ "app/App.tsx": APP, "app/notes.bin": "mine", "outside/a.txt": "" });
  symlinkSync(join(cwd, "outside"), join(cwd, "app/link"));
  for (const path of ["../outside/b.ts", "link/b.ts", ".git/hooks/a.js", "notes.bin", "App.tsx/a.ts"]) {
    const input = `${block("Orders", "Sales")}\`\`\`ts file="${path}"\n1\n\`\`\``;
    const { code, stderr } = await viv(["apply", "app", "-", "-w"], { cwd, input });
    assert.deepEqual([code, readFileSync(join(cwd, "app/App.tsx"), "utf8")], [1, APP], stderr);
  }
  assert.equal(existsSync(join(cwd, "outside/b.ts")), false);
});
