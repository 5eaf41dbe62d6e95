// An anchor finds its element in a new sandbox and on a later source, or none. Rects say where elements are.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { screenSuite } from "../screen/suite.mjs";

const FIXTURE = new URL("fixtures/anchors-v1.json", import.meta.url);

const app = ({
  people = ["Ada", "Grace", "Linus"],
  key = '"secret-" + name',
  top = "",
  cards = ["Sales", "Costs"],
} = {}) => `
import Markdown from "react-markdown";
const Card = ({ title }) => <section title={title}><h2>{title}</h2><button>Open</button></section>;
export default function App() {
  return (
    <main>
      ${top}
      <h1>Team</h1>
      ${cards.map((title) => `<Card title="${title}" />`).join("")}
      <ul>{${JSON.stringify(people)}.map((name, at) => <li key={${key}} title={name}>{name}<button>Edit</button></li>)}</ul>
      <article><Markdown>{${JSON.stringify(people.map((name) => `About ${name}`).join("\n\n"))}}</Markdown></article>
      <footer><hr /><i>End</i><hr /></footer>
    </main>
  );
}`;
const PICKED = ["h1", "[title=Costs] button", "[title=Grace] button", "article p:nth-child(2)", "hr:last-child"];

const anchorsOf = (screen, selectors) =>
  Promise.all(selectors.map(async (it) => screen.sandbox.anchor(await screen.id(it))));

/** In a new sandbox, each anchor must lead to the element of its selector, or to none. */
async function expectFound(screen, source, anchors, selectors, options = {}) {
  await screen.start(options);
  await screen.render(source);
  const found = await Promise.all(anchors.map((anchor) => screen.sandbox.resolve(anchor)));
  assert.deepEqual(
    found.map((it) => it?.id ?? null),
    await Promise.all(selectors.map((it) => it && screen.id(it))),
  );
}

screenSuite((test) => {
  for (const key of ['"secret-" + name', "at", "Math.random()"]) {
    test(`rows keyed by ${key} are found where they have moved, and not where they have gone`, async (screen) => {
      await screen.render(app({ key }));
      const anchors = await anchorsOf(screen, PICKED);
      assert.doesNotMatch(JSON.stringify(anchors), /secret|Grace|Team|Costs/);
      const moved = app({
        key,
        top: "<h1>New</h1><hr />",
        people: ["Grace", "Ken", "Ada"],
        cards: ["Costs", "Tax", "Sales"],
      });
      await expectFound(screen, moved, anchors, [
        "h1:nth-of-type(2)",
        ...PICKED.slice(1, 3),
        "article p",
        "footer hr:last-child",
      ]);
      await expectFound(screen, app({ key, people: ["Ada", "Linus", "Ken"], cards: ["Sales"] }), anchors, [
        "h1",
        null,
        null,
        null,
        PICKED[4],
      ]);
    });
  }

  test("anchors of version 1 still resolve", async (screen) => {
    if (process.env.UPDATE_EXPECT) {
      await screen.render(app());
      writeFileSync(FIXTURE, `${JSON.stringify(await anchorsOf(screen, PICKED))}\n`);
    }
    const anchors = JSON.parse(readFileSync(FIXTURE, "utf8"));
    await expectFound(screen, app().replace("<h1>Team", "<h1>Crew"), anchors, PICKED, { worker: true });
    await assert.rejects(screen.sandbox.resolve({ ...anchors[0], version: 2 }), /version 1, not 2/);
    await assert.rejects(screen.sandbox.resolve("viv:main[0]"), /what `anchor` has given/);
    await expectFound(screen, "export default () => <main><h1>Other</h1><p /></main>", anchors.slice(1), [
      null,
      null,
      null,
      null,
    ]);
  });

  test("a page's markup and the rows that its script makes have anchors", { profile: "html" }, async (screen) => {
    const page = (names, top = "") =>
      `${top}<h1>Team</h1><ul id="list"></ul><script>list.innerHTML = ${JSON.stringify(names)}.map((it) => \`<li title="\${it}">\${it}<b>x</b></li>\`).join("")</script>`;
    await screen.render(page(["Ada", "Grace"]));
    const anchors = await anchorsOf(screen, ["h1", "[title=Grace] b"]);
    await expectFound(screen, page(["Grace", "Ken", "Ada"], "<p>New</p>"), anchors, ["h1", "[title=Grace] b"], {
      profile: "html",
    });
    await expectFound(screen, page(["Ken"]), anchors, ["h1", null], { profile: "html" });
  });

  test("onLayout follows a scroll, a move of the frame and an edit, in the host's viewport", async (screen) => {
    const source = (top) =>
      `export default () => <main style={{ height: 3000, paddingTop: ${top} }}><p style={{ width: 80, height: 20 }} /></main>`;
    await screen.render(source(100));
    const [{ ref, rect }] = await screen.sandbox.describeElements([await screen.id("p")]);
    const { x, y } = await screen.page.run((target) => {
      self.stop = sandbox.onLayout([target], ([it]) => (self.rect = it));
      return sandbox.iframe.getBoundingClientRect().toJSON();
    }, ref);
    const reaches = (wanted) => screen.page.waitFor((it) => JSON.stringify(self.rect) === it, JSON.stringify(wanted));
    assert.deepEqual(rect, { x, y: y + 100, width: 80, height: 20 });
    await reaches(rect);
    await screen.page.inFrame(() => document.querySelector("p").scrollIntoView());
    await reaches({ ...rect, y });
    await screen.page.inFrame(() => document.querySelector("main").scrollIntoView());
    await screen.render(source(50));
    await screen.page.run(
      () => void (sandbox.iframe.style.cssText += "transform: translateX(10px) scale(0.5); transform-origin: 0 0"),
    );
    await reaches({ x: x + 10, y: y + 25, width: 40, height: 10 });
    await screen.sandbox.applyEdit(ref, { remove: true });
    await reaches(null);
    await screen.page.run(() => self.stop());
  });
});
