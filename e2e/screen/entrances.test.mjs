// What a stream has already shown does not make its entrance again.
import assert from "node:assert/strict";
import { screenSuite } from "./suite.mjs";

/** Streams `start`, and waits until `isReady` holds in the frame. */
async function begin(screen, start, isReady, options) {
  await screen.openStream(options);
  await screen.write(start);
  await screen.page.waitInFrame(isReady);
}

const timeOf = (screen, selector) =>
  screen.page.inFrame((query) => document.querySelector(query).getAnimations()[0]?.currentTime ?? "ended", selector);

const HOUR = 3_600_000;
const SLOW = `className="animate-in fade-in" style={{ animationDuration: "${2 * HOUR}ms" }}`;

screenSuite((test) => {
  for (const fresh of [false, true]) {
    test(`CSS animations go on from where the draft had them, with fresh: ${fresh}`, async (screen) => {
      const start = `export default () => <main><h1 ${SLOW}>Done</h1><h2 ${SLOW}>Half way</h2><i className="block animate-spin" /><p>`;
      await begin(screen, start, () => !!document.querySelector("i"), { fresh });
      await screen.page.inFrame((time) => {
        document.querySelector("h1").getAnimations()[0].finish();
        document.querySelector("h2").getAnimations()[0].currentTime = time;
      }, HOUR);
      await screen.endStream(`Late</p><h3 ${SLOW}>New</h3></main>;`);

      assert.equal(await timeOf(screen, "h1"), "ended");
      assert.ok((await timeOf(screen, "h2")) >= HOUR);
      assert.ok((await timeOf(screen, "h3")) < HOUR);
      assert.equal(
        await screen.page.inFrame(() => document.querySelector("i").getAnimations()[0].playState),
        "running",
      );
    });
  }

  test("the screen that comes back after a failed stream does not fade in again", async (screen) => {
    await screen.render(`export default () => <h1 ${SLOW}>Before</h1>;`);
    await screen.page.inFrame(() => document.querySelector("h1").getAnimations()[0].finish());
    await begin(screen, "export default () => <main><p>Draft</p><p>", () => !!document.querySelector("p"));
    assert.ok((await screen.endStream("</main></main>")).error);
    assert.equal(await timeOf(screen, "h1"), "ended");
  });

  test("Motion's elements start where they end, unless they are new or repeat", async (screen) => {
    const slow = `transition={{ duration: 7200 }}`;
    const fades = `initial={{ opacity: 0 }} animate={{ opacity: 1 }} ${slow}`;
    const start = `import { motion } from "framer-motion";
      const item = { out: { opacity: 0 }, in: { opacity: 1, transition: { duration: 7200 } } };
      export default () => <main><motion.h1 ${fades}>Title</motion.h1>
        <motion.h2 initial={{ opacity: 0 }} whileInView={{ opacity: 1 }} ${slow}>In view</motion.h2>
        <motion.ul initial="out" animate="in"><motion.li variants={item}>Item</motion.li></motion.ul>
        <motion.b initial={{ opacity: 0 }} animate={{ opacity: 1 }} transition={{ duration: 7200, repeat: Infinity }}>Pulse</motion.b><p>`;
    await begin(screen, start, () => !!document.querySelector("b"));
    await screen.endStream(`Late</p><motion.h3 ${fades}>New</motion.h3></main>;`);
    await screen.idle();
    const isOpaque = (tags) => tags.map((tag) => getComputedStyle(document.querySelector(tag)).opacity === "1");
    assert.deepEqual(await screen.page.inFrame(isOpaque, ["h1", "h2", "li", "b", "h3"]), [
      true,
      true,
      true,
      false,
      false,
    ]);
  });

  test("a chart's bars do not grow again", async (screen) => {
    const start = `import { Bar, BarChart, ResponsiveContainer } from "recharts";
      const data = [{ sold: 4 }];
      export default () => <main><ResponsiveContainer height={200}><BarChart data={data}>
        <Bar dataKey="sold" animationDuration={${HOUR}} /></BarChart></ResponsiveContainer><p>`;
    await begin(screen, start, () => !!document.querySelector(".recharts-bar"));
    await screen.endStream("Late</p></main>;");
    await screen.page.waitInFrame(() => document.querySelector(".recharts-rectangle")?.getBBox().height > 150);
  });
});
