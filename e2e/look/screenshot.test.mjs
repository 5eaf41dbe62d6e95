// A sandbox's screenshot is what the browser shows.
import assert from "node:assert/strict";
import { screenSuite } from "../screen/suite.mjs";
import { differenceFromBrowser } from "./pictures.mjs";

const SCREEN = `import { Bar, BarChart } from "recharts";
import { Dialog, DialogContent, DialogTitle, DialogTrigger } from "@/components/ui/dialog";
const paint = (canvas) => { const context = canvas?.getContext("2d"); if (context) (context.fillStyle = "teal"), context.fillRect(0, 0, 150, 100); };
export default () => (
  <main className="bg-amber-100" style={{ height: 1500 }}>
    <h1 className="sticky top-0 bg-blue-800 p-4 text-2xl text-white">Sales</h1>
    <div className="flex">
      <BarChart width={200} height={150} data={[{ n: 1 }, { n: 2 }]}><Bar dataKey="n" fill="crimson" isAnimationActive={false} /></BarChart>
      <canvas ref={paint} width="200" height="150" />
      <div id="list" className="h-[150px] w-32 overflow-hidden"><div className="h-[150px] bg-black" /><div className="h-[150px] bg-lime-400" /></div>
    </div>
    <Dialog><DialogTrigger>Open</DialogTrigger><DialogContent aria-describedby={undefined}><DialogTitle>Details</DialogTitle></DialogContent></Dialog>
    <p id="end" className="h-10 w-20 bg-fuchsia-600" style={{ marginTop: 1000 }} />
  </main>
);`;

/** A scroll bar, which a screenshot lacks, is up to 2% of the frame. */
const ALIKE = 0.03;

/** Its size, and the colour of its middle. */
const shoot = (screen, options) =>
  screen.page.run(async (given) => {
    const blob = await sandbox.screenshot(given);
    const image = await createImageBitmap(blob);
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(image, -image.width >> 1, -image.height >> 1);
    return [blob.type, image.width, image.height, context.getImageData(0, 0, 1, 1).data.join()];
  }, options);

async function expectAlike(screen, options) {
  await screen.sandbox.settled({ timeoutMs: 60_000 });
  const share = await differenceFromBrowser(screen.page, options);
  assert.ok(share < ALIKE, `${share} of it differs`);
}

screenSuite((test) => {
  test("it has charts, canvas, scroll and an open dialog, under the strictest policy", async (screen) => {
    await screen.render(SCREEN);
    await screen.page.inFrame(() => (scrollTo(0, 30), void document.querySelector("#list").scrollTo(0, 100)));
    await expectAlike(screen);
    await screen.press("button");
    await screen.waitForText("h2", "Details");
    await expectAlike(screen);
    assert.deepEqual(await screen.seen("faults"), []);
  });

  test("it takes the full page or one element, at a scale, and moves nothing", async (screen) => {
    await screen.render(SCREEN);
    assert.deepEqual(await shoot(screen, { ref: await screen.id("#end"), scale: 2 }), [
      "image/png",
      160,
      80,
      "192,38,211,255",
    ]);
    assert.deepEqual((await shoot(screen, { fullPage: true })).slice(2), [1500, "254,243,199,255"]);
    assert.equal(await screen.page.inFrame(() => scrollY), 0);
    await assert.rejects(screen.sandbox.screenshot({ scale: 100 }), /Lower the scale/);
    await assert.rejects(screen.sandbox.screenshot({ ref: "viv:gone[0]" }), { code: -32003 });
  });

  test("a page has its fonts, and its own dialog", { profile: "html" }, async (screen) => {
    await screen.render(`<link rel="stylesheet" href="https://cdnjs.cloudflare.com/ajax/libs/font-awesome/6.5.0/css/all.min.css">
      <body style="background: #cde"><i class="fa-solid fa-heart" style="font-size: 200px; color: red"></i>
      <dialog style="width: 200px; height: 100px; background: navy"></dialog></body>`);
    await expectAlike(screen, { ref: await screen.id("i") });
    await screen.page.inFrame(() => document.querySelector("dialog").showModal());
    await expectAlike(screen);
  });
});
