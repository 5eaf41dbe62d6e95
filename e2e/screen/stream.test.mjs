import assert from "node:assert/strict";
import { COUNTER, screenSuite, slice } from "./suite.mjs";

const PARTS = [
  `Here it is:\n\n\`\`\`tsx\nimport { useEffect, useState } from "react";
function App({ api }) {
  const [items] = useState(ITEMS);
  useEffect(() => void api.invoke("log.add", "effect"), []);
  setTimeout(() => self.timers = (self.timers ?? 0) + 1);
  return (
    <main className="p-4">
      <h1 style={STYLE}>Fruit 🍎</h1>
      <input /><Footer /><p className="mt-`,
  `2">Pick one</p>
      <ul style={{ height: 2000 }}>{items.map((item) => <li key={item}>{item}</li>)}</ul>
    </main>
  );
}
const ITEMS = ["apple", "pe`,
  `ar"];
const STYLE = { color: "red" };
const Footer = () => <footer>End</footer>;
export default App;\n\`\`\`\nEnjoy.`,
];
const WHOLE = PARTS.join("");

const markup = (screen) =>
  screen.page.inFrame(() => document.getElementById("vivarium-root").innerHTML.replace(/ data-viv-id="[^"]*"/g, ""));
const visibleText = (screen) => screen.page.inFrame(() => document.body.innerText.trim());

screenSuite((test) => {
  test("a stream grows in place with no side effects, and ends as render does", async (screen) => {
    const { page } = screen;
    await screen.openStream();
    await screen.write(PARTS[0]);
    assert.equal(await screen.text(), "Fruit 🍎");
    assert.equal(
      await page.inFrame(() => getComputedStyle((self.main = document.querySelector("main"))).paddingTop),
      "16px",
    );
    const ref = await screen.ref("h1");
    await screen.write(PARTS[1]);
    assert.equal(await screen.text(), "Fruit 🍎Pick oneapple");
    await page.inFrame(() => {
      document.querySelector("input").value = "typed";
      scrollTo(0, 300);
    });
    await screen.idle();
    assert.deepEqual(await page.inFrame(() => [self.main.isConnected, self.timers ?? 0]), [true, 0]);
    assert.deepEqual(await screen.seen("calls"), []);

    const { result } = await screen.endStream(PARTS[2]);
    assert.deepEqual(await page.inFrame(() => [document.querySelector("input").value, Math.round(scrollY)]), [
      "typed",
      300,
    ]);
    assert.equal(
      slice(WHOLE, (await screen.sandbox.createEditContext([ref])).selection[0].range),
      "<h1 style={STYLE}>Fruit 🍎</h1>",
    );
    await screen.idle();
    assert.deepEqual([await screen.seen("calls", 1), await screen.seen("faults")], [["effect"], []]);

    const streamed = await markup(screen);
    assert.match(streamed, /End.*pear/);
    await screen.start();
    assert.deepEqual(result.diagnostics, (await screen.render(WHOLE)).diagnostics);
    assert.equal(streamed, await markup(screen));
  });

  test("however a stream fails, the screen from before it is back and working", async (screen) => {
    await screen.render(COUNTER);
    const ref = await screen.ref("button");
    const endings = [
      [() => self.stream.abort.abort(), { name: "AbortError" }],
      [() => self.stream.writer.abort(new Error("The line dropped.")), { message: "The line dropped." }],
      [() => self.stream.writer.close(), { code: -32002 }],
    ];
    for (const [index, [end, expected]] of endings.entries()) {
      await screen.openStream();
      await screen.write(PARTS[0]);
      assert.equal(await visibleText(screen), "Fruit 🍎");
      assert.equal(await screen.page.inFrame(() => document.querySelectorAll("#vivarium-root").length), 1);
      assert.ok((await screen.sandbox.listIds()).every(({ tag }) => tag !== "button"));
      await screen.page.run(end);
      const { error } = await screen.page.run(() => self.stream.outcome);
      assert.deepEqual(error, { ...error, ...expected });
      await screen.page.clickIn("#vivarium-root button");
      await screen.waitForText("body", `Count ${index + 1}`);
      assert.equal(await screen.ref("button"), ref);
    }

    await screen.openStream();
    await screen.write(PARTS[0]);
    await screen.render(COUNTER.replace("Count ", "Total "));
    assert.equal((await screen.page.run(() => self.stream.outcome)).error.code, -32001);
    assert.equal(await screen.text("body"), "Total 3");
    assert.deepEqual(await screen.seen("faults"), []);
  });

  test("the CSS files of the screen before a stream rest while it draws", async (screen) => {
    const files = { "App.tsx": `import "./a.css"; ${COUNTER}`, "a.css": "body { letter-spacing: 3px }" };
    const spacing = () => screen.page.inFrame(() => getComputedStyle(document.body).letterSpacing);
    await screen.render({ files, entry: "App.tsx" });
    await screen.openStream();
    await screen.write(PARTS[0]);
    assert.equal(await spacing(), "normal");
    await screen.endStream();
    assert.equal(await spacing(), "3px");
  });

  test("keepScreen leaves the screen up, and then updates it in place", async (screen) => {
    await screen.render(COUNTER);
    await screen.press("button");
    const next = COUNTER.replace("Count ", "Total ");
    await screen.openStream({ keepScreen: true });
    await screen.write(next.slice(0, -3));
    assert.equal(await visibleText(screen), "Count 1");
    await screen.endStream(next.slice(-3));
    assert.equal(await visibleText(screen), "Total 1");
  });

  test("bytes, single characters and snapshots are coalesced", async (screen) => {
    const outcomes = await screen.page.run(async (text) => {
      const paced = async function* (chunks) {
        for (const [index, chunk] of chunks.entries()) {
          if (index % 100 === 99) await new Promise((go) => setTimeout(go, 10));
          yield chunk;
        }
      };
      const feeds = [
        [Array.from(new TextEncoder().encode(text), (byte) => Uint8Array.of(byte)), false],
        [text.split(""), false],
        [text.split("").map((_, end) => text.slice(0, end + 1)), true],
      ];
      const found = [];
      for (const [chunks, snapshots] of feeds) {
        let last;
        await self.sandbox.renderStream(paced(chunks), { snapshots, onProgress: (progress) => (last = progress) });
        found.push([self.sandbox.source === text, last.shown === text.length, last.paints < 20]);
      }
      return found;
    }, WHOLE);
    assert.deepEqual(outcomes, Array(3).fill([true, true, true]));
    await assert.rejects(screen.sandbox.renderStream([1]), /text or bytes/);
    await assert.rejects(screen.sandbox.renderStream(5), /async iterable/);
  });
});
