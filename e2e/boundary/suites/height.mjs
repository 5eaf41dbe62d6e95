import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { plain } from "../screen.mjs";

export function heightSuite(screen) {
  describe('height: "auto"', () => {
    before(() => screen.mount({ react: true, height: "auto" }));
    const height = () => screen.page.run(() => window.sandbox.iframe.offsetHeight);
    const settles = async (expected) => {
      await screen.becomes(height, expected);
      // Long enough for several more rounds of measuring, if the height were chasing itself.
      await sleep(150);
      assert.equal(await height(), expected);
    };
    const resize = (px) =>
      screen.page.inFrame((px) => void (document.querySelector("#grows").style.height = `${px}px`), px);

    it("follows the content up and down, margins and overflow included", async () => {
      await screen.render(plain(`<div id="grows" style="height: 100px; margin: 10px"></div>`));
      await settles(120);
      await resize(900);
      await settles(920);
      await resize(20);
      await settles(40);
      await screen.render(
        plain(`<div style="height: 50px"></div><div style="position: absolute; top: 50px; height: 200px">menu</div>`),
      );
      await settles(250);
    });

    it("takes a screen to be 600 px, so that min-h-screen settles and still shrinks", async () => {
      await screen.render(`export default () => <div><header className="h-10" />
        <main className="min-h-screen"><div id="grows" /></main></div>;`);
      await settles(640);
      await resize(1500);
      await settles(1540);
      await resize(10);
      await settles(640);
    });

    it("does so for every way of naming the viewport", async () => {
      const sources = [
        [`export default () => <div className="h-screen p-4 box-content" />;`, 632],
        [`export default () => <div style={{ height: "calc(100dvh - 64px)", marginTop: "10vh" }} />;`, 596],
        [
          plain(
            `<style>@media (min-width: 1px) { :root { --tall: 150vh } p { height: var(--tall); margin: 0 } }
            </style><p></p>`,
          ),
          900,
        ],
        [
          plain(
            `<p style="margin: 0 0 30px"></p>`,
            `(onresize = () => { $("p").style.height = innerHeight + "px"; })();`,
          ),
          630,
        ],
        [`export default () => <div className="fixed inset-0">game</div>;`, 600],
      ];
      for (const [source, expected] of sources) {
        await screen.render(source);
        await settles(expected);
      }
    });

    it("makes room for a dialog while it is open", async () => {
      await screen.render(plain(`<div style="height: 40px"></div><dialog>Hello</dialog>`));
      await settles(40);
      await screen.page.inFrame(() => document.querySelector("dialog").showModal());
      await settles(600);
      await screen.page.inFrame(() => document.querySelector("dialog").close());
      await settles(40);
    });

    it("stops growing when a script sizes the content by the frame", async () => {
      const grow = `$("p").style.height = document.documentElement.clientHeight + 10 + "px"; log.push(0);`;
      // With the frame's clock stopped, each growth counts as following its resize at once, however slow the machine.
      const stopClock = "performance.now = () => 0;";
      await screen.render(plain(`<p style="margin: 0"></p>`, `${stopClock} (onresize = () => { ${grow} })();`));
      await screen.page.waitInFrame(() => self.log.length > 2);
      await sleep(600);
      assert.ok((await height()) <= 100, `it grew to ${await height()}`);
      await screen.page.inFrame(() => delete performance.now);
    });

    it("follows content that is off screen", async () => {
      await screen.page.run(() => void (document.querySelector("#box").style.marginTop = "5000px"));
      await screen.render(plain(`<div id="grows" style="height: 70px"></div>`));
      await settles(70);
      await resize(170);
      await settles(170);
    });
  });
}
