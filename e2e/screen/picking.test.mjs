// A click picks what the person sees, and its ref lasts.
import assert from "node:assert/strict";
import { until } from "../harness/process.mjs";
import { screenSuite, slice } from "./suite.mjs";

const PIXEL = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
const TEXT = '<h2 id="want">Harbour view</h2>';
const layer = (classes, inside = "", id = "layer") =>
  `<div id="${id}" className="absolute inset-0 ${classes}">${inside}</div>`;

/** What lies in a card. A click in the middle of `#at`, or else of `#want`, has to pick `#want`. */
const CARDS = {
  "a label that lets the pointer through": `<div className="h-10 bg-sky-200" /><b id="want" className="pointer-events-none absolute top-4">New</b>`,
  "a child of a box that does": `<p className="pointer-events-none"><i id="want">Closed</i></p>`,
  "the hollow of an icon over a field": `<input className="w-full" /><Circle id="want" className="pointer-events-none absolute left-4 top-4" />`,
  "the stroke of an icon": '<Plus id="want" size={48} />',
  "an image that lets the pointer through": `${TEXT.replace("want", "under")}<img id="want" src="${PIXEL}" className="pointer-events-none absolute inset-0 h-full w-full" />`,
  "text under an empty layer": TEXT + layer(""),
  "text under nested empty layers": TEXT + layer("", '<div className="h-full" />') + layer("pointer-events-none"),
  "text under an invisible control": `${TEXT}<input type="file" className="absolute inset-0 opacity-0" />`,
  "text under a link for screen readers": `${TEXT}<a href="#more" className="absolute inset-0"><span className="sr-only">More</span></a>`,
  "text under a stretched link": `${TEXT}<a href="#more" className="after:absolute after:inset-0">More</a>`,
  "text under a layer that has a button in its corner": TEXT + layer("text-right", "<button>x</button>"),
  "text under a ring": TEXT + layer("pointer-events-none ring-2"),
  "text under a tint": TEXT + layer("pointer-events-none bg-sky-500/20"),
  "text under a fading gradient": TEXT + layer("bg-gradient-to-t from-black/60 to-transparent"),
  "text under a canvas of confetti": `${TEXT}<canvas className="pointer-events-none absolute inset-0 h-full w-full" />`,
  "text under a drawing's empty part": `${TEXT}<svg className="absolute inset-0 h-full w-full"><rect width="100%" height="100%" fill="transparent" /></svg>`,
  "text in a grid cell that an empty box shares": `<div className="grid"><h2 id="want" className="[grid-area:1/1]">Pier</h2><div className="relative [grid-area:1/1]" /></div>`,
  "a heading's line over a picture": layer("bg-sky-200") + '<h2 id="want" className="relative">Pier</h2>',
  "a painted box under an empty layer": `<div id="want" className="h-6 bg-sky-500" />${layer("")}`,
  "a box without paint, between its children": `<div id="want" className="flex justify-between"><b>A</b><b>B</b></div>`,
  "a backdrop": TEXT.replace("want", "at") + layer("bg-black/20", "", "want"),
  "a backdrop that lets the pointer through":
    TEXT.replace("want", "at") + layer("pointer-events-none bg-black/60", "", "want"),
  "a frosted pane": TEXT.replace("want", "at") + layer("backdrop-blur-sm", "", "want"),
  "a glow with nothing beneath it": `<div className="h-6" />${layer("pointer-events-none bg-sky-500/20 blur-xl", "", "want")}`,
};

const SHADOWS = `import { useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
function Isolated({ mode, children }) {
  const host = useRef();
  const [shadow, setShadow] = useState();
  useEffect(() => void (shadow || setShadow((self[mode + "Root"] = host.current.attachShadow({ mode })))), []);
  return <section ref={host}>{shadow && createPortal(children, shadow)}</section>;
}
export default function App() {
  const [more, setMore] = useState(false);
  self.setMore = setMore;
  return <Isolated mode="open"><h3>Rooms</h3>
    <Isolated mode="closed"><b style={{ pointerEvents: "none" }}>Book</b>{more && <i>Full</i>}</Isolated></Isolated>;
}`;

const chart = (body) => `import { useState } from "react";
import { Bar, BarChart, Line, LineChart, Pie, PieChart, Rectangle, Tooltip, XAxis } from "recharts";
export default function App() {
  const [data, setData] = useState([{ day: "Mon", n: 3 }, { day: "Tue", n: 5 }, { day: "Wed", n: 4 }]);
  self.setData = setData;
  const size = { width: 320, height: 240, data };
  const series = { dataKey: "n", onAnimationEnd: () => (self.ended = true) };
  return <main><h1>Visits</h1>${body}</main>;
}`;

const CHARTS = {
  bar: [
    "path.recharts-rectangle:not(.recharts-tooltip-cursor)",
    '<BarChart {...size}><XAxis dataKey="day" /><Tooltip /><Bar {...series} activeBar={<Rectangle fill="red" />} /></BarChart>',
  ],
  "bar of the source's own shape": [
    ".own",
    '<BarChart {...size}><XAxis dataKey="day" /><Tooltip /><Bar {...series} shape={({ x, y, width, height }) => <rect className="own" {...{ x, y, width, height }} />} /></BarChart>',
  ],
  sector: [
    "path.recharts-sector",
    '<PieChart {...size}><Tooltip /><Pie {...series} data={data} nameKey="day" activeShape={{ fill: "red" }} /></PieChart>',
  ],
  dot: [
    ".recharts-line-dot",
    '<LineChart {...size}><XAxis dataKey="day" /><Tooltip /><Line {...series} /></LineChart>',
  ],
};

screenSuite((test) => {
  /** A function that does something, and gives the element that was picked by it. */
  const picker = (screen) => {
    let count = 0;
    return async (action) => (await action, (await screen.seen("picks", ++count)).at(-1)[0]);
  };

  test("a click picks what is seen", async (screen) => {
    const after = picker(screen);
    await screen.sandbox.setSelectionMode(true);
    const wrong = [];
    for (const [name, inside] of Object.entries(CARDS)) {
      await screen.render(`import { Circle, Plus } from "lucide-react";
        export default () => <div className="relative m-8 w-64 border bg-white p-4">${inside}</div>;`);
      const { tag, attributes } = await after(screen.page.clickIn(inside.includes('"at"') ? "#at" : "#want"));
      if (attributes.id !== "want") wrong.push(`${name}: <${tag} id=${attributes.id}>`);
    }
    assert.deepEqual(wrong, []);
  });

  test("a dialog's backdrop is picked, and so is the page behind a menu", async (screen) => {
    const after = picker(screen);
    await screen.sandbox.setSelectionMode(true);
    await screen.render(`import { Dialog, DialogContent, DialogTitle } from "@/components/ui/dialog";
      export default () => <><b>Behind</b><Dialog open><DialogContent><DialogTitle>Hi</DialogTitle></DialogContent></Dialog></>;`);
    assert.match((await after(screen.page.clickIn("b"))).attributes.class, /\bfixed inset-0\b/);
    await screen.render(`import { DropdownMenu, DropdownMenuContent, DropdownMenuTrigger } from "@/components/ui/dropdown-menu";
      export default () => <><b>Behind</b><DropdownMenu open><DropdownMenuTrigger /><DropdownMenuContent /></DropdownMenu></>;`);
    assert.equal((await after(screen.page.clickIn("b"))).text, "Behind");
  });

  test("elements in shadow roots are listed, picked, walked and edited", async (screen) => {
    const { page, sandbox } = screen;
    const after = picker(screen);
    await screen.render(SHADOWS);
    await page.waitInFrame(() => !!self.closedRoot?.firstChild);
    const ids = async () => (await sandbox.listIds()).map(({ id }) => id.replace("viv:section[0]", ""));
    assert.deepEqual(await ids(), ["", "/h3[0]", "/section[0]", "/section[0]/b[0]"]);

    await sandbox.setSelectionMode(true);
    await page.clickIn("section");
    await after();
    const { x, y } = await page.inFrame(() => self.closedRoot.firstChild.getBoundingClientRect());
    const frame = await page.run(() => self.sandbox.iframe.getBoundingClientRect());
    const word = await after(page.click(frame.x + x + 8, frame.y + y + 8));
    const context = await sandbox.createEditContext([word.ref]);
    assert.match(slice(SHADOWS, context.selection[0].range), /^<b .*Book<\/b>$/);
    assert.deepEqual(context.screen.elements.map(({ relation }) => relation).sort(), [
      "ancestor",
      "ancestor",
      "selected",
    ]);
    assert.deepEqual((await sandbox.elementsAt(SHADOWS.indexOf("Book")))[0].ref, word.ref);

    const steps = [];
    for (const key of ["Up", "Left", "Up", "Down"]) steps.push((await after(page.press(`Arrow${key}`))).text);
    assert.deepEqual(steps, ["Book", "Rooms", "RoomsBook", "Rooms"]);

    assert.equal((await sandbox.applyEdit(word.ref, { text: "Stay" })).source, SHADOWS.replace("Book", "Stay"));
    assert.equal((await sandbox.describeElements([word.ref]))[0].text, "Stay");
    await sandbox.applyEdit(word.ref, { remove: true });
    assert.deepEqual(await sandbox.describeElements([word.ref]), [null]);
    await page.inFrame(() => self.setMore(true));
    await page.waitInFrame(() => !!self.closedRoot.querySelector("i[data-viv-id]"));
  });

  for (const [name, [selector, body]] of Object.entries(CHARTS)) {
    test(`a ref to a chart's ${name} lasts through animation, hovering, new values and an edit`, async (screen) => {
      const { page, sandbox } = screen;
      const ids = (count) =>
        page.waitInFrame(
          ([query, length]) => {
            const found = Array.from(document.querySelectorAll(query), (node) => node.dataset.vivId);
            return found.length === length && found.every(Boolean) && found;
          },
          [selector, count],
        );
      // A line's dots are off the screen while it is drawn again.
      const refs = (count = 3) =>
        until(async () => {
          const found = await sandbox.describeElements(await ids(count));
          return found.every(Boolean) && found.map(({ ref }) => ref);
        }, "the shapes to be on the screen");
      const animated = () => page.waitInFrame(() => self.ended && !(self.ended = false));

      await screen.render(chart(body));
      const first = await refs();
      await animated();
      assert.deepEqual([await refs(), new Set(first).size], [first, 3]);

      await page.clickIn(selector);
      await page.waitInFrame(() => !!document.querySelector(".recharts-tooltip-item"));
      assert.deepEqual(await refs(), first);
      await page.clickIn("h1");

      await page.inFrame(() => self.setData((data) => data.map((each) => ({ ...each, n: each.n * each.n }))));
      await animated();
      assert.deepEqual(await refs(), first);
      await sandbox.applyEdit(await screen.id("h1"), { text: "Guests" });
      assert.deepEqual(await refs(), first);

      if (!/bar|sector/.test(name)) return;
      await page.inFrame(() => self.setData((data) => data.slice(1)));
      assert.deepEqual(await refs(2), first.slice(1));
    });
  }
});
