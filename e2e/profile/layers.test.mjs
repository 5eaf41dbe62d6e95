// A source's `@layer` rules, against the style sheet that Tailwind 3's PostCSS plugin builds from the same file.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, afterEach, before, describe, test } from "node:test";
import { tailwindConfig } from "../../profiles/react/build/tailwind.mjs";
import { engines } from "../harness/index.mjs";
import { openScreen } from "./screen.mjs";

const require = createRequire(import.meta.url);
const DIRECTIVES = "@tailwind base; @tailwind components; @tailwind utilities;";

const program = (css, html, more = {}) => ({
  entry: "App.tsx",
  files: {
    "App.tsx": `import "./app.css";
      export default () => <main dangerouslySetInnerHTML={{ __html: ${JSON.stringify(html)} }} />;`,
    "app.css": css,
    ...more,
  },
});

/** Every computed property of every element. With `css`, that is first made the only sheet beside the tokens. */
function computeAll(css) {
  const sheets = Array.from(document.styleSheets).filter(
    ({ ownerNode }) => !ownerNode.textContent.startsWith("@layer base{:where(:root"),
  );
  const stock = document.head.appendChild(Object.assign(document.createElement("style"), { textContent: css ?? "" }));
  if (css) for (const sheet of sheets) sheet.disabled = true;
  const computed = Array.from(document.querySelectorAll("main *")).flatMap((element) =>
    ["", "::before"].flatMap((pseudo) => {
      const style = getComputedStyle(element, pseudo);
      const names = Array.from(style).filter((name) => !name.startsWith("--"));
      return names.map(
        (name) => `<${element.localName} ${element.className}>${pseudo} ${name}: ${style.getPropertyValue(name)}`,
      );
    }),
  );
  for (const sheet of sheets) sheet.disabled = false;
  stock.remove();
  return computed;
}

const CASES = {
  "a component outranks a plain rule of less weight, and gives way to a utility": [
    `${DIRECTIVES} * { margin: 0; padding: 0 }
     @layer components { .pay { @apply rounded bg-emerald-600 px-4 py-2 text-white } }`,
    `<button class="pay">a</button><button class="pay px-1">b</button>`,
  ],
  "layers keep their order wherever they are written": [
    `@layer utilities { .tight { padding: 1px } .tighter { padding: 0.5px } }
     @layer components { .box { padding: 9px; margin: 2px } .container { max-width: 77px } }
     @layer base { .box, p { padding: 20px; margin: 20px; top: 1px } }
     ${DIRECTIVES}`,
    `<p class="box">a</p><p class="box tight">a</p><p class="tighter tight p-4">a</p><p class="tight [padding:3px]">a</p>
     <p class="container">a</p>`,
  ],
  "weight counts across layers, and against the base styles": [
    `${DIRECTIVES}
     @layer base { main p.note { color: red } * { font-size: 21px; color: teal } h2 { @apply text-3xl } }
     @layer components { .list .item { margin: 7px } .must { margin: 5px !important } }`,
    `<p class="note text-blue-500">a</p><h1>b</h1><h2>c</h2><a href="#">d</a><button>e</button>
     <ul class="list"><li class="item m-1">f</li><li class="must !m-2">g</li></ul>`,
  ],
  "a layer's classes take variants, in Tailwind's order": [
    `${DIRECTIVES}
     @layer components { .chip { @apply px-2 md:py-3; color: navy } .chip > b { color: olive } }
     @layer utilities { .halo { box-shadow: 0 0 4px gold } .w-1\\/7 { width: 14% } .wide { padding: 30px }
       @media (min-width: 1px) { .tall { height: 44px } } @keyframes sway { to { opacity: 0.5 } } }`,
    `<p class="md:halo">a</p><p class="2xl:halo hover:halo">a</p><p class="sm:chip"><b>b</b></p><p class="md:w-1/7 sm:tall">c</p>
     <p class="md:wide md:p-1">d</p><p class="sm:wide md:p-1">e</p><p class="md:chip md:px-8">f</p><p class="md:chip px-8">g</p>
     <p class="!wide md:p-1">h</p><p class="before:halo before:content-['x']">i</p><div class="dark"><p class="dark:halo">j</p></div>
     <div class="group [&>p]:wide" data-a="b"><p class="group-data-[a=b]:halo min-[10px]:tall">k</p></div>`,
  ],
  "@apply takes a layer's classes, in the order of the layers": [
    `${DIRECTIVES}
     .plain { margin: 3px }
     @layer components { .loud { @apply px-1 quiet font-bold md:halo } .quiet { padding: 11px; @apply plain; color: gray } }
     @layer utilities { .halo { box-shadow: 0 0 4px theme(colors.red.500) } .roomy { @apply py-9 } }
     h3 { @apply roomy quiet py-1 }`,
    `<p class="loud">a</p><p class="sm:loud">b</p><h3>c</h3><p class="md:quiet">d</p>`,
  ],
  "plain rules stay where they are written, and variants come after them": [
    `.a { padding: 1px } hr { height: 9px } @tailwind base; .b { padding: 2px } @tailwind components; .c { padding: 3px }
     @tailwind utilities; .d { padding: 4px } @layer components { .k { padding: 5px } }`,
    `<hr><p class="a k">a</p><p class="b k">b</p><p class="c k">c</p><p class="c p-8">c</p><p class="d p-8">d</p><p class="d md:p-8">d</p>`,
  ],
  "the directives may be imports, and may place the variants": [
    `@import "tailwindcss/base"; @import "tailwindcss/components"; @import "tailwindcss/utilities"; @tailwind variants;
     .d { padding: 4px } @layer components { .k { margin: 5px } }`,
    `<p class="d md:p-8 md:k">d</p>`,
  ],
};

for (const engine of engines) {
  describe(engine, () => {
    let screen;
    before(async () => (screen = await openScreen(engine)));
    afterEach(() => screen.assertClean());
    after(() => screen.page.close());

    for (const [name, [css, html]] of Object.entries(CASES)) {
      test(name, async () => {
        const plugin = require("tailwindcss")({ ...tailwindConfig(), content: [{ raw: html }] });
        const stock = await require("postcss")([plugin]).process(css, { from: undefined });
        await screen.render(program(css, html));
        const actual = await screen.page.inFrame(computeAll);
        const page = "@layer base{body{color:var(--viv-foreground)}}html,body{height:100%}";
        const expected = new Set(await screen.page.inFrame(computeAll, page + stock.css));
        assert.ok(actual.length > 100);
        assert.deepEqual(actual.filter((line) => !expected.has(line)).slice(0, 10), []);
      });
    }

    test("a utility of the source's shows under the pointer", async () => {
      await screen.render(
        program(`@layer utilities { .halo { outline: 3px solid gold } }`, `<button class="hover:halo">a</button>`),
      );
      assert.deepEqual(await screen.style("main button", "outlineStyle"), ["none"]);
      await screen.page.clickIn("main button");
      await screen.page.waitInFrame(
        () => getComputedStyle(document.querySelector("main button")).outlineWidth === "3px",
      );
    });

    test("layers follow the revision that shows, through an edit, a failure and a stream that is dropped", async () => {
      const html = `<p class="box sm:pad">a</p>`;
      const css = (size) =>
        `${DIRECTIVES} @layer components { .box { margin: ${size}px } .pad { padding: ${size}px } }`;
      const sizes = () => screen.style("main p", "marginTop", "paddingTop");
      await screen.render(program(css(1), html));
      await screen.render(program(css(2), html), {});
      assert.deepEqual(await sizes(), ["2px", "2px"]);

      await assert.rejects(
        screen.render(program(css(3), html, { "App.tsx": `import "./app.css"; export default () => null.x;` })),
      );
      assert.deepEqual(await sizes(), ["2px", "2px"]);

      await screen.page.run((css) => {
        self.stop = new AbortController();
        const text = `import "./app.css"; export default function App() { return <div><i className="box">a</i>`;
        const chunks = new ReadableStream({ start: (stream) => stream.enqueue(text) });
        self.streaming = self.sandbox
          .renderStream(chunks, { files: { "app.css": css }, signal: self.stop.signal })
          .catch(() => {});
      }, css(4));
      await screen.sees("i", "a");
      assert.deepEqual(await screen.style("i", "marginTop"), ["4px"]);
      await screen.page.run(() => (self.stop.abort(), self.streaming));
      assert.deepEqual(await sizes(), ["2px", "2px"]);

      await screen.render(program("", html), {});
      assert.deepEqual(await sizes(), ["0px", "0px"]);
    });

    test("a file may apply the classes of one that it imports", async () => {
      const more = { "parts.css": `@layer components { .box { margin: 6px; padding: 6px } }` };
      await screen.render(
        program(
          `@import "./parts.css"; ${DIRECTIVES} h1 { @apply p-1 box }`,
          `<h1>a</h1><p class="box m-2">b</p>`,
          more,
        ),
      );
      assert.deepEqual(await screen.style("h1", "marginTop", "paddingTop"), ["6px", "4px"]);
      assert.deepEqual(await screen.style("main p", "marginTop", "paddingTop"), ["8px", "6px"]);
    });

    test("version 4, and a file with its own order of layers, keep the browser's layers", async () => {
      const html = `<p id="a" class="text-black md:halo">a</p>`;
      await screen.render(
        program(`@import "tailwindcss"; @layer base { #a { color: red } } @utility halo { top: 3px }`, html),
      );
      assert.deepEqual(await screen.style("#a", "color", "top"), ["rgb(0, 0, 0)", "3px"]);
      await screen.render(
        program(`@layer components, late; @layer late { p { top: 1px } } @layer components { #a { top: 2px } }`, html),
      );
      assert.deepEqual(await screen.style("#a", "top"), ["1px"]);
    });
  });
}
