import assert from "node:assert/strict";
import { screenSuite, slice } from "./suite.mjs";

const LIST = `\ufeff// 購物 🛒\r
function Row({ name, api }) {\r
  return <li><span>😀 {name}</span><button onPointerDown={() => api.invoke("log.add")} onClick={() => api.invoke("log.add")}>Remove</button></li>;\r
}\r
export default function App({ api }) {\r
  return <main>\r
    <ul data-viv-id="cart">{["a", "b", "c"].map((name) => <Row key={name} name={name} api={api} />)}</ul>\r
    <button id="off" disabled className="disabled:pointer-events-none">Off</button>\r
    <a href="#next">Next</a><input type="checkbox" aria-label="Agree" />\r
  </main>;\r
}`;

screenSuite((test) => {
  test("a click gives the exact JSX, and runs nothing", async (screen) => {
    const { page } = screen;
    await screen.render(LIST);
    await screen.sandbox.setSelectionMode(true);
    await page.clickIn("li:nth-child(2) button");
    const [[picked]] = await screen.seen("picks", 1);
    assert.deepEqual(
      [picked.id, picked.tag, picked.text, picked.name],
      ["viv:@cart/li[1]/button[0]", "button", "Remove", "Remove"],
    );

    const context = await screen.sandbox.createEditContext([picked.ref]);
    const [{ range, callSites, instance }] = context.selection;
    assert.equal(slice(LIST, range), /<button onPointer.*?Remove<\/button>/.exec(LIST)[0]);
    assert.deepEqual(
      callSites.map((site) => slice(LIST, site.range)),
      ["<Row key={name} name={name} api={api} />"],
    );
    assert.deepEqual(instance, { index: 1, count: 3 });
    assert.equal(context.untrusted[picked.id].component, "Row");
    const related = (relation) =>
      context.screen.elements
        .filter((each) => each.relation === relation)
        .map(({ tag }) => tag)
        .sort();
    assert.deepEqual([related("ancestor"), related("sibling")], [["li", "main", "ul"], ["span"]]);

    for (const [index, selector] of ["#off", "a", "input"].entries()) {
      await page.clickIn(selector);
      assert.equal((await screen.seen("picks", index + 2)).at(-1)[0].id, await screen.id(selector));
    }
    assert.deepEqual(await page.inFrame(() => [document.querySelector("input").checked, location.hash]), [false, ""]);
    assert.deepEqual([(await screen.seen("picks")).length, await screen.seen("calls")], [4, []]);

    await screen.sandbox.setSelectionMode(false);
    await page.clickIn("li button");
    assert.equal((await screen.seen("calls", 2)).length, 2);
  });

  test("keys walk the tree, shift adds, and the overlay is in no list", async (screen) => {
    const { page } = screen;
    await screen.render(LIST);
    const before = await screen.sandbox.listIds();
    await screen.sandbox.setSelectionMode(true);
    let count = 0;
    const after = async (action) => {
      await action;
      return (await screen.seen("picks", ++count)).at(-1).map(({ id }) => id.replace("viv:@cart/", ""));
    };
    assert.deepEqual(await after(page.clickIn("li span")), ["li[0]/span[0]"]);
    assert.deepEqual(await after(page.press("ArrowUp")), ["li[0]"]);
    assert.deepEqual(await after(page.press("ArrowRight")), ["li[1]"]);
    assert.deepEqual(await after(page.press("ArrowDown")), ["li[1]/span[0]"]);
    assert.deepEqual(await after(page.clickIn("li button", 0, { shift: true })), ["li[1]/span[0]", "li[0]/button[0]"]);
    assert.equal(await page.inFrame(() => !!document.querySelector("viv-overlay")), true);
    assert.deepEqual(await screen.sandbox.listIds(), before);
    assert.deepEqual(await after(page.press("Escape")), []);
  });

  test("the host selects, highlights and goes from the source to the screen", async (screen) => {
    await screen.render(LIST);
    const at = async (text) => (await screen.sandbox.elementsAt(LIST.indexOf(text) + 1)).map(({ id }) => id);
    assert.deepEqual(
      await at("<span"),
      [0, 1, 2].map((n) => `viv:@cart/li[${n}]/span[0]`),
    );
    assert.deepEqual(
      await at("<Row"),
      [0, 1, 2].map((n) => `viv:@cart/li[${n}]`),
    );
    assert.deepEqual(await at("function Row"), []);

    await screen.sandbox.select(["cart", await screen.ref("a")]);
    await screen.sandbox.highlight(["cart"]);
    await assert.rejects(screen.sandbox.select(["cart", "gone"]), { code: -32003, data: { refs: ["gone"] } });
    await screen.render(LIST.replace('<a href="#next">Next</a>', '<nav><a href="#next">Next</a></nav>'));
    assert.deepEqual(
      (await screen.sandbox.getSelection()).map(({ tag }) => tag),
      ["ul", "a"],
    );
    assert.deepEqual(await screen.seen("picks"), []);
  });

  test("every element has its own id, however it was made", async (screen) => {
    const source = `import { useEffect, useRef } from "react"; import { createPortal } from "react-dom";
      export default function App() {
        const box = useRef();
        useEffect(() => void box.current.append(document.createElement("canvas")), []);
        return <div>
          <p data-viv-id="twice"><b /></p><p data-viv-id="twice"><b /></p>
          <section dangerouslySetInnerHTML={{ __html: '<i data-viv-id="viv:div[0]">' + "x".repeat(900) + "</i>" }} />
          <figure ref={box} />{createPortal(<dialog open>Hi</dialog>, document.body)}
        </div>;
      }`;
    await screen.render(source);
    assert.deepEqual(
      (await screen.sandbox.listIds()).map(({ id }) => id),
      [
        "viv:div[0]",
        "twice",
        "viv:@twice/b[0]",
        "viv:div[0]/p[1]",
        "viv:div[0]/p[1]/b[0]",
        "viv:div[0]/section[0]",
        "viv:div[0]/section[0]/i[0]",
        "viv:div[0]/figure[0]",
        "viv:div[0]/figure[0]/canvas[0]",
        "viv:body[0]/dialog[0]",
      ],
    );
    const origin = async (selector) => slice(source, (await screen.context(selector)).selection[0].range);
    assert.equal(await origin("canvas"), "<figure ref={box} />");
    assert.equal(await origin("dialog"), "<dialog open>Hi</dialog>");
    assert.match(await origin("i"), /^<section/);
    const [italic, unknown] = await screen.sandbox.describeElements([await screen.id("i"), "__proto__"]);
    assert.deepEqual([italic.text.length, unknown], [500, null]);
  });

  test("a key does not move a focused slider while picking", async (screen) => {
    await screen.render('export default () => <input type="range" />;');
    await screen.page.clickIn("input");
    const value = () => screen.page.inFrame(() => document.querySelector("input").value);
    const before = await value();
    await screen.sandbox.setSelectionMode(true);
    await screen.page.press("End");
    await screen.idle();
    assert.equal(await value(), before);
    await screen.sandbox.setSelectionMode(false);
    await screen.page.press("End");
    await screen.page.waitInFrame(() => document.querySelector("input").value === "100");
  });
});
