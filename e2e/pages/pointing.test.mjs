// Every element leads to its markup, and can be edited there.
import assert from "node:assert/strict";
import { markupOf, page, pageSuite, read } from "./suite.mjs";

const LIST = page(`<h1 class="big">Fruit</h1>
<ul></ul><div id="box"></div>
<script>
const fruit = ["Fig", "Plum"];
document.querySelector("ul").innerHTML = fruit.map((name) => \`<li class="row"><b>\${name}</b> <i>ripe</i></li>\`).join("");
box.innerHTML = '<em title="' + fruit[0] + '">joined</em>';
const made = document.createElement("button");
box.append(made);
</script>`);

pageSuite((it) => {
  it("leads to the document, a template, a string, or the statement", async (screen) => {
    await screen.render(LIST);
    assert.equal(await markupOf(screen, "h1", LIST), `<h1 class="big">Fruit</h1>`);
    assert.equal(await markupOf(screen, "li + li b", LIST), "<b>${name}</b>");
    assert.equal(await markupOf(screen, "em", LIST), `<em title="' + fruit[0] + '">joined</em>`);
    assert.match(await markupOf(screen, "button", LIST), /document\.createElement\("button"\)/);
    const context = await screen.context("h1");
    assert.deepEqual([context.profile, context.source.language], ["html@0", "html"]);
    assert.deepEqual(
      (await screen.sandbox.elementsAt(LIST.indexOf("<i>") + 1)).map(({ tag }) => tag),
      ["i", "i"],
    );
  });

  it("leads into a script's own file", async (screen) => {
    const source = {
      files: {
        "index.html": page(`<main></main><script src="app.js"></script>`),
        "app.js": `document.querySelector("main").innerHTML = "<p>Hi</p>";`,
      },
    };
    await screen.render(source);
    assert.equal(await markupOf(screen, "p", source), "<p>Hi</p>");
    assert.match((await screen.sandbox.applyEdit(await screen.id("p"), { text: `"Ho"` })).source.files["app.js"], /Ho/);
    assert.equal(await screen.text("p"), `"Ho"`);
  });

  it("keeps ids, refs and the selection through a patch and a restart", async (screen) => {
    await screen.render(LIST);
    const selectors = ["h1", "li + li i", "button"];
    const ids = () => Promise.all(selectors.map((selector) => screen.id(selector)));
    const [before, ref] = [await ids(), await screen.ref("li + li i")];
    await screen.sandbox.select([ref]);
    const patched = LIST.replace("<h1", "<h1>New</h1><section><h1").replace("<ul>", "</section><ul>");
    selectors[0] = "h1.big";
    for (const source of [patched, patched.replace("const made", "// Made here.\nconst made"), LIST]) {
      await screen.render(source);
      assert.deepEqual(await ids(), before);
      assert.deepEqual(
        (await screen.sandbox.getSelection()).map((each) => each.ref),
        [ref],
      );
      assert.equal(await markupOf(screen, "li + li i", source), "<i>ripe</i>");
    }
  });

  it("lets a person pick, also after a restart", async (screen) => {
    await screen.render(page(`<button onclick="self.pressed = true">Go</button><script>1</script>`));
    await screen.sandbox.setSelectionMode(true);
    await screen.render(page(`<button onclick="self.pressed = true">Go</button><script>2</script>`));
    await screen.page.clickIn("button");
    assert.equal((await screen.seen("picks", 1))[0][0].tag, "button");
    assert.equal(await read(screen, "!!self.pressed"), false);
  });

  it("edits markup, and undoes that", async (screen) => {
    await screen.render(LIST);
    const edit = async (selector, change) => screen.sandbox.applyEdit(await screen.id(selector), change);
    assert.match((await edit("h1", { text: "A < B & C" })).source, /<h1 class="big">A &lt; B &amp; C<\/h1>/);
    assert.match((await edit("h1", { className: "small" })).source, /<h1 class="small">/);
    assert.match((await edit("h1", { attribute: "title", value: `"x"` })).source, /title="&quot;x&quot;"|title='"x"'/);
    assert.equal((await edit("li i", { text: "`${raw}`" })).count, 2);
    assert.equal(await screen.text("li + li i"), "`${raw}`");
    await assert.rejects(edit("li b", { text: "Pear" }), ({ data }) => data.diagnostics[0].code === "edit-computed");
    await edit("h1", { source: "<h2>Other</h2>" });
    await edit("h2", { remove: true });
    assert.equal(await screen.text("h1, h2"), null);
    for (let step = 0; step < 6; step++) await screen.sandbox.undo();
    assert.equal(await screen.page.run(() => self.sandbox.source), LIST);
    assert.deepEqual([await screen.text("h1"), await screen.text("li i")], ["Fruit", "ripe"]);
  });
});
