// The project that bench/project.mjs measures is what its method says.
import assert from "node:assert/strict";
import { test } from "node:test";
import { REVISION } from "../../bench/pixels/subjects.mjs";
import { EDITED, makeProject } from "../../bench/project/generate.mjs";
import { SECTIONS } from "../../bench/project/section.mjs";
import { openScreen } from "../profile/screen.mjs";

test("it has 100 files and 400 KB, draws the screen of the project of 3, and every section works", async (t) => {
  const texts = Object.values(makeProject().files);
  assert.equal(texts.length, 100);
  assert.equal(Math.floor(texts.join("").length / 10_000), 40);
  assert.equal(Object.keys(makeProject({ small: true }).files).length, 3);

  const screen = await openScreen();
  t.after(() => screen.page.close());
  const draw = async (kind) => {
    const { files, entry } = makeProject(kind);
    files[EDITED] = files[EDITED].replace(REVISION, "0");
    assert.deepEqual(await screen.render({ files, entry }), []);
    return screen.page.inFrame(() =>
      Array.from(document.querySelectorAll("header *, main *"), (element) => [element.localName, element.textContent]),
    );
  };
  assert.deepEqual(await draw(), await draw({ small: true }));
  const tables = (await draw({ mountAll: true })).filter(([tag]) => tag === "table");
  assert.equal(tables.length, SECTIONS.length);
  await screen.assertClean();
});
