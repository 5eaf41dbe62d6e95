// The margins of intersection observers.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { plain } from "../screen.mjs";

const marker = (id, top) => `<p id="${id}" style="position: absolute; top: ${top}px; width: 9px; height: 9px"></p>`;

export function observerSuite(screen) {
  describe("an observer's margin", () => {
    /** Scrolls the host page so that its viewport, 700 px high, starts this far down the frame. */
    const look = (top) =>
      screen.page.run((by) => scrollBy(0, window.sandbox.iframe.getBoundingClientRect().top + by), top);
    const seen = (expected) => screen.becomes(() => screen.page.inFrame(() => self.seen), expected);
    const watching = (margins, markup) =>
      plain(
        markup,
        `self.seen = {};
        for (const rootMargin of ${JSON.stringify(margins)}) {
          const inView = new Set();
          const observer = new IntersectionObserver((entries, own) => {
            for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target.id);
            self.seen[rootMargin] = [...inView].sort().join(" ");
            log.push(...entries.map(({ target }) => own === observer && own.root === null && target.id));
          }, { rootMargin });
          for (const each of root.querySelectorAll("p")) observer.observe(each);
        }`,
      );

    it("grows and shrinks the frame's viewport", async () => {
      await screen.mount();
      await look(0);
      await screen.render(
        watching(
          ["400px", "0px", "-20% 0px"],
          marker("a", 300) + marker("b", 550) + marker("c", 800) + marker("d", 1100),
        ),
      );
      await seen({ "400px": "a b c", "0px": "a b", "-20% 0px": "a" });
    });

    it("works for framer-motion", async () => {
      await screen.render(`import { motion } from "framer-motion";
        const Card = ({ top, margin }) => <motion.p style={{ position: "absolute", top, left: 300 }} viewport={{ margin }}
          whileInView={{ opacity: 0.5 }} onViewportEnter={() => log.push(top)}>Card</motion.p>;
        export default () => <><Card top={550} margin="-100px" /><Card top={800} margin="400px" /></>;`);
      await screen.logs([800]);
      await screen.page.inFrame(() => scrollTo(0, 200));
      await screen.logs([800, 550]);
    });

    it("goes around what the person sees of a frame as high as its content", async () => {
      await screen.mount({ height: "auto" });
      await look(0);
      const markers = marker("a", 300) + marker("b", 900) + marker("c", 2300) + marker("d", 2900);
      await screen.render(watching(["400px"], `<div style="height: 4000px">${markers}</div>`));
      await seen({ "400px": "a b" });
      await look(1400);
      await seen({ "400px": "c" });
      const heardOf = await screen.page.inFrame(() => self.log);
      assert.deepEqual([...new Set(heardOf)], ["a", "b", "c", "d"]);
      assert.equal(heardOf.filter((id) => id === "d").length, 1);
    });
  });
}
