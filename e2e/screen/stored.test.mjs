// A stored project of several files renders with no wasm, and is then as good as one that was rendered from its source.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { loadReactProfile } from "../../dist/profiles/react.js";
import { createTransformer } from "../../dist/transform.js";
import { closeBrowser, engines, openPage } from "../harness/index.mjs";
import { Screen, slice } from "./suite.mjs";

const modules = {
  "@inn/ui": `export const Panel = ({ children }) => <section className="panel">{children}</section>;`,
};

// The transformer of commit c7666c6 made it. It stands for what hosts have stored, so it is never made again.
const first = JSON.parse(readFileSync(new URL("fixtures/project-v1.json", import.meta.url), "utf8"));
const { source } = first;
const profile = await loadReactProfile({ modules });
const transformer = await createTransformer();
const store = (given) => JSON.parse(JSON.stringify(transformer.transform(given, { profile })));
const second = store(source);

const changed = (name, from, to) => ({
  ...source,
  files: { ...source.files, [name]: source.files[name].replace(from, to) },
});

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));

    async function open(t) {
      const screen = new Screen(await openPage(engine), engine);
      t.after(() => screen.page.close());
      await screen.page.run(async (own) => {
        const { loadReactProfile: load } = await import("vivarium-oxc/profiles/react");
        await (await import("/repo/e2e/screen/page.js")).start({ profile: await load({ modules: own }) });
      }, modules);
      return screen;
    }

    for (const [version, stored] of Object.entries({ 1: first, 2: second })) {
      test(`version ${version}: it renders, and has selection, contexts, faults and edits`, async (t) => {
        assert.equal(stored.formatVersion, Number(version));
        const screen = await open(t);
        const { page, sandbox } = screen;
        await screen.render(stored);
        assert.equal(
          await page.inFrame(() => getComputedStyle(document.querySelector(".panel h1")).letterSpacing),
          "3px",
        );
        await screen.press("li + li button");
        await screen.render(stored);
        await screen.waitForText("li + li button", "Garden 1");
        await sandbox.setSelectionMode(true);
        await page.clickIn("li + li h2");
        const [[{ ref, id }]] = await screen.seen("picks", 1);
        await sandbox.setSelectionMode(false);
        assert.ok(!page.requests.some((path) => path.endsWith(".wasm")));

        const context = await sandbox.createEditContext([ref]);
        const [{ file, range, instance }] = context.selection;
        assert.equal(context.source.files[file].name, "rooms/Room.tsx");
        assert.equal(slice(source.files["rooms/Room.tsx"], range), "<h2>Room</h2>");
        assert.deepEqual(instance, { index: 1, count: 2 });

        await screen.press("a");
        const [fault] = await screen.seen("faults", 1);
        assert.deepEqual([fault.file, fault.range.start.line], ["rooms/Guests.tsx", 4]);

        await page.inFrame(() => void (self.field = document.querySelector("input")));
        const edited = await sandbox.applyEdit(ref, { text: "Suite" });
        assert.deepEqual(edited.source, changed("rooms/Room.tsx", ">Room<", ">Suite<"));
        assert.equal(await screen.text("li + li"), "SuiteGarden 1Check in");
        assert.equal(await screen.id("li + li h2"), id);
        await screen.render(changed("rooms/Guests.tsx", "<input", "<hr /><input"));
        assert.ok(await page.inFrame(() => document.querySelector("hr + input") === self.field));

        // And back, from a source to what is stored.
        await screen.render(stored);
        assert.equal(await screen.text("li + li"), "RoomGarden 1Check in");
        assert.ok(await page.inFrame(() => document.querySelector("input") === self.field));
      });
    }

    test("a damaged result of version 2 is refused", async (t) => {
      const screen = await open(t);
      const damage = (change) => screen.render({ ...second, linked: { ...second.linked, ...change } });
      await assert.rejects(damage({ modules: second.linked.modules.slice(1) }), /damaged/);
      await assert.rejects(damage({ modules: first.linked.modules }), /damaged/);
      await assert.rejects(damage({ libraries: null }), /damaged/);
    });
  });
}
