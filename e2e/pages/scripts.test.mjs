// A page loads and runs as it does in a tab.
import assert from "node:assert/strict";
import { slice } from "../screen/suite.mjs";
import { page, pageSuite, read, styleOf } from "./suite.mjs";

const ORDER = page(
  `<p id="first"></p>
<script>log("classic", !!document.querySelector("#first"), !!document.querySelector("#last"), document.readyState);
  document.addEventListener("DOMContentLoaded", () => log("DOMContentLoaded", document.readyState));
  window.onload = () => log("load", document.readyState);
  Promise.resolve().then(() => log("microtask"));</script>
<script type="module">log("module", this, document.readyState, typeof shared);</script>
<script>let shared = 1; var loose = 2; function named() {} class Shape {}</script>
<script type="application/json" id="data">{"n": 3}</script>
<script>log(shared, window.shared, window.loose, typeof window.named, typeof Shape, JSON.parse(data.text).n,
  document.currentScript.previousElementSibling.id);</script>
<p id="last"></p>`,
  `<script>const lines = []; const log = (...all) => (self.told = (lines.push(all.map(String).join(" ")), lines));
  log("head", !!document.querySelector("p"));</script>`,
);

pageSuite((it) => {
  it("runs scripts in the order, and the scope, that the browser itself does", async (screen) => {
    const expected = await screen.page.run(async (srcdoc) => {
      const plain = Object.assign(document.createElement("iframe"), { srcdoc });
      await new Promise((onload) => document.body.append(Object.assign(plain, { onload })));
      const told = [...plain.contentWindow.told];
      plain.remove();
      return told;
    }, ORDER);
    assert.equal(expected.length, 7);
    await screen.render(ORDER);
    assert.deepEqual(await read(screen, "self.told"), expected);
    assert.deepEqual(await screen.seen("faults"), []);
  });

  it("takes a fragment, a fence, and a reply around one", async (screen) => {
    const fragment = `<h1>Hi</h1><script>document.querySelector("h1").textContent += "!"</script>`;
    for (const source of [
      fragment,
      "```html\n" + fragment + "\n```",
      `Here:\n\n\`\`\`html\n${page(fragment)}\n\`\`\`\nEnjoy.`,
    ]) {
      await screen.render(source, { fresh: true });
      assert.equal((await read(screen, "document.body.innerText")).trim(), "Hi!");
    }
  });

  it("takes its own styles, scripts, modules and images", { inlineSources: { images: true } }, async (screen) => {
    const files = {
      "index.html": page(
        `<img src="img/dot.svg"><p></p><script defer src="./late.js"></script><script src="js/app.js?v=2"></script>
        <script type="module" src="main.js"></script>`,
        `<link rel="stylesheet" href="style.css"><script type="importmap">{"imports":{"#word":"./word.js"}}</script>`,
      ),
      "style.css": `@import "more.css"; p { color: rgb(1, 2, 3) }`,
      "more.css": "p { width: 77px }",
      "img/dot.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="13" height="5"/>`,
      "js/app.js": `const p = document.querySelector("p"); p.append("a");`,
      "late.js": `p.append("b");`,
      "main.js": `import { word } from "#word"; p.append(word);`,
      "word.js": `export const word = "c";`,
    };
    assert.deepEqual((await screen.render({ files })).diagnostics, []);
    assert.equal(await screen.text("p"), "abc");
    assert.deepEqual(
      [await styleOf(screen, "p", "color"), await styleOf(screen, "p", "width")],
      ["rgb(1, 2, 3)", "77px"],
    );
    assert.equal(await read(screen, "document.images[0].naturalWidth"), 13);
  });

  it("runs handlers and javascript: links, also in markup that a script writes", async (screen) => {
    await screen.render(
      page(`<output></output><button id="a" onclick="say(this.id + event.type)">a</button>
      <a id="b" href="javascript:say('b')">b</a>
      <form onsubmit="say(word.value); return false"><input name="word" value="c"><button id="c">c</button></form>
      <div></div>
      <script>
        const say = (text) => document.querySelector("output").append(text + " ");
        document.querySelector("div").innerHTML = [1, 2].map((n) => \`<button id="n\${n}" onclick="more(\${n})">n</button>\`).join("");
        function more(n) {
          document.body.insertAdjacentHTML("beforeend", '<button id="late" onclick="say(' + n * 21 + ')">late</button>');
          late.click();
        }
      </script>`),
    );
    for (const id of ["a", "b", "c", "n2"]) await screen.page.clickIn(`#${id}`);
    await screen.waitForText("output", "aclick b c 42 ");
    assert.deepEqual(await screen.seen("faults"), []);
  });

  it("styles the root as written, and adds nothing", async (screen) => {
    await screen.render("<h1>Title</h1>");
    assert.deepEqual(
      [await styleOf(screen, "body", "margin"), await styleOf(screen, "h1", "fontSize")],
      ["8px", "32px"],
    );
    await screen.render(`<html class="x"><style>:root { --gap: 3px } html.x > body.y { margin: var(--gap) }
      body > h1:first-child { color: rgb(0, 0, 9) }</style><body class="y" style="padding: 5px"><h1>Title</h1></body></html>`);
    assert.deepEqual(
      [
        await styleOf(screen, "body", "margin"),
        await styleOf(screen, "body", "padding"),
        await styleOf(screen, "h1", "color"),
      ],
      ["3px", "5px", "rgb(0, 0, 9)"],
    );
  });

  it("puts faults on the source's own lines", async (screen) => {
    const source = page(`<button id="a" onclick="broken()">a</button><button id="b" onclick="absent()">b</button>
<script>
function broken() {
  null.size;
}
</script>`);
    await screen.render(source);
    await screen.press("#a");
    await screen.press("#b");
    const faults = await screen.seen("faults", 2);
    assert.deepEqual(
      faults.map(({ file, range }) => [file, range.start.line]),
      [
        ["index.html", 8],
        ["index.html", 5],
      ],
    );
  });

  it("stops a loop in a script, a handler, or one that a script has made", { loopGuardMs: 100 }, async (screen) => {
    const refused = await screen.refused(page("<script>\nwhile (true) {}\n</script>"));
    assert.deepEqual([refused.code, refused.range.start.line], ["runaway-loop", 6]);
    const source = page(`<button onclick="for (;;);">a</button>`);
    await screen.render(source);
    await screen.press("button");
    assert.match(slice(source, (await screen.seen("faults", 1))[0].range), /^for/);
    await screen.render(
      page(`<script>document.body.innerHTML = '<button onclick="for' + '(;;);">a</button>'</script>`),
    );
    await screen.press("button");
    assert.match((await screen.seen("faults", 2))[1].message, /stopped|ran for/);
  });

  it("gives scripts the api and the stand-ins", { context: { user: "Ada" } }, async (screen) => {
    await screen.render(
      page(`<p></p><script>
        localStorage.setItem("name", vivarium.context.user);
        window.vivarium.invoke("log.add", localStorage.name).then(() => document.querySelector("p").append("sent"));
      </script>`),
    );
    await screen.waitForText("p", "sent");
    assert.deepEqual(await screen.seen("calls"), ["Ada"]);
  });

  it("takes what document.write gives, and scripts that a script adds", async (screen) => {
    await screen.render(
      page(`<p><script>document.write("<b>", 20 + 6, "</b>")</script>!</p><script>
        document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'added'" }));
      </script>`),
    );
    assert.deepEqual(await read(screen, `[document.querySelector("p").innerText, document.title]`), ["26!", "added"]);
  });

  it("starts a worker from a function's text, and takes a click on a template's fresh copy", async (screen) => {
    await screen.render(
      page(`<p></p><template><b onclick="worker.postMessage(4)">Go</b></template><script>
        function work() { onmessage = ({ data }) => { let sum = 0; while (data) sum += data--; postMessage(sum); }; }
        const worker = new Worker(URL.createObjectURL(new Blob(["(" + work + ")()"])));
        worker.onmessage = ({ data }) => document.querySelector("p").append(data);
        document.body.append(document.querySelector("template").content.cloneNode(true));
        document.querySelector("b").click();
      </script>`),
    );
    await screen.waitForText("p", "10");
  });

  it("follows the content's height", { height: "auto" }, async (screen) => {
    const hasHeight = (px) => screen.page.waitFor((wanted) => self.sandbox.iframe.offsetHeight === wanted, px);
    await screen.render(`<div style="height: 300px"></div>`);
    await hasHeight(316);
    await screen.render(
      `<style>body { margin: 0; min-height: 100vh }</style><p style="margin: 0">Hi</p><script>1</script>`,
    );
    await hasHeight(600);
    await screen.render(
      `<style>html, body { margin: 0; height: 100% } main { height: 100% }</style><main>Hi</main><script>2</script>`,
    );
    await hasHeight(600);
  });

  it("reloads itself, with its storage and its address", async (screen) => {
    await screen.render(
      page(`<p></p><button onclick="sessionStorage.runs = 1; location.hash = 'two'; location.reload()">Again</button>
        <script>document.querySelector("p").append((sessionStorage.runs ?? 0) + location.hash)</script>`),
    );
    await screen.page.run(() => void (self.first = self.sandbox.iframe));
    await screen.press("button");
    await screen.page.waitFor(() => self.sandbox.iframe !== self.first);
    assert.equal(await screen.text("p"), "1#two");
  });
});
