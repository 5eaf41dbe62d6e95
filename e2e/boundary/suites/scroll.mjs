// A screen scrolls its own boxes, and the host page only to show a person what they asked for.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { hostPage, TELL } from "../host-page.mjs";
import { plain } from "../screen.mjs";

const LIST = `<button>Go</button><div id="list" style="height: 200px; overflow: auto">
  <p style="height: 1000px; margin: 0"></p><input id="end" style="display: block; height: 20px"></div>`;

const SCROLLERS = {
  scrollIntoView: `$("#end").scrollIntoView()`,
  "a smooth scrollIntoView": `$("#end").scrollIntoView({ behavior: "smooth", block: "end" })`,
  scrollIntoViewIfNeeded: `($("#end").scrollIntoViewIfNeeded ?? $("#end").scrollIntoView).call($("#end"))`,
  focus: `$("#end").focus()`,
  "a # link": `Object.assign(document.createElement("a"), { href: "#end" }).click()`,
};

/** Scrolls boxes of many kinds to a target in many ways, and gives where each ends up. It runs in either document. */
function exercise(root) {
  const target = (style = "") =>
    `<i style="display: block; flex: none; width: 30px; height: 30px; margin: 400px; ${style}"></i>`;
  const box = (style, inside) => `<div style="width: 200px; height: 160px; overflow: hidden; ${style}">${inside}</div>`;
  const wide = (inside) => `<section style="width: 900px; flex: none; padding: 1px">${inside}</section>`;
  const layouts = [
    box("border: 7px solid", wide(target())),
    box("scroll-padding: 10% 12px 20px", wide(target("scroll-margin: 8px 4px 16px"))),
    box("direction: rtl", wide(target())),
    box("display: flex; flex-direction: column-reverse", wide(target())),
    box("", wide(target("width: 300px; height: 300px"))),
    box("", wide(box("margin: 300px; width: 100px; height: 100px", wide(target())))),
    box("", wide(target("position: fixed; top: 0") + "<p style='height: 900px'></p>")),
  ];
  const ways = [
    undefined,
    false,
    { block: "center", inline: "center" },
    { block: "nearest" },
    { block: "end", inline: "start" },
  ];
  return layouts.map((layout) =>
    ways.map((way) => {
      root.innerHTML = layout;
      root.querySelector("i").scrollIntoView(way);
      return [...root.querySelectorAll("div")]
        .map((each) => [each.scrollLeft, each.scrollTop].map(Math.round))
        .join(" ");
    }),
  );
}

export function scrollSuite(screen) {
  describe("the host's scroll", () => {
    const host = hostPage(screen);
    const hostScroll = () => screen.page.run(() => scrollY);
    const whenAtEnd = `${TELL} const watch = setInterval(() => $("#list").scrollTop > 800 && (clearInterval(watch), tell()), 10);`;
    before(() => screen.mount());

    for (const [name, code] of Object.entries(SCROLLERS)) {
      it(`stays while ${name} scrolls a list`, async () => {
        await host.enter();
        await screen.render(plain(LIST, `${code}; ${whenAtEnd}`));
        await host.told();
        assert.equal(await hostScroll(), 0);
      });
    }

    it("leaves each box where the browser would", async () => {
      const expected = await screen.page.run(`() => {
        const root = document.body.appendChild(document.createElement("section"));
        root.innerHTML = "<style>section, section * { box-sizing: border-box }</style><section></section>";
        try { return (${exercise})(root.lastChild); } finally { root.remove(); }
      }`);
      await screen.render(plain("", `log.push(...(${exercise})(root));`));
      await screen.logs(expected);
    });

    it("scrolls the frame's own page, and lets a scroll be smooth", async () => {
      await host.enter();
      await screen.render(
        plain(
          `<p style="height: 2000px; margin: 0"></p><h1>End</h1><p style="height: 2000px"></p>`,
          `${TELL}
        $("h1").scrollIntoView({ behavior: "smooth" });
        const atOnce = scrollY;
        $("h1").scrollIntoView();
        tell([atOnce, scrollY]);`,
        ),
      );
      assert.deepEqual(await host.told(), [0, 2000]);
      assert.equal(await hostScroll(), 0);
    });

    it("stays when the person's own click scrolls a list that they can see, and after an edit", async () => {
      await host.enter();
      const chat = (more) =>
        plain(LIST, `${whenAtEnd} $("button").onclick = () => $("#end").scrollIntoView(); ${more}`);
      await screen.render(chat(""));
      await screen.page.pointIn("button");
      const before = await hostScroll();
      await screen.page.clickIn("button");
      await host.told();
      assert.equal(await hostScroll(), before);
      await screen.page.run(() => scrollTo(0, 0));
      await screen.page.run((source) => window.sandbox.render(source), chat(`$("#end").scrollIntoView();`));
      await host.told();
      assert.equal(await hostScroll(), 0);
    });

    const skip = screen.engine === "webkit" && "WebKit lets no frame of another origin scroll its host to an element";
    it("moves to a section that the person asks for, in a frame as high as its content", { skip }, async () => {
      const page = `<button>Prices</button><a href="#prices">Prices</a><p style="height: 3000px"></p><h1 id="prices">Prices</h1>`;
      await screen.mount({ height: "auto" });
      for (const pressed of ["button", "a"]) {
        await screen.render(plain(page, `$("button").onclick = () => $("h1").scrollIntoView();`));
        await screen.page.waitFor(() => window.sandbox.iframe.offsetHeight > 3000);
        await screen.page.clickIn(pressed);
        await screen.page.waitFor(() => window.sandbox.iframe.getBoundingClientRect().bottom < innerHeight + 50);
      }
    });
  });
}
