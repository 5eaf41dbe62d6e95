// Picking in a menu that is open, from a button of the host page. WebKit's driver moves the focus whenever it enters
// a frame, so these tests learn all that they need through the sandbox.
import assert from "node:assert/strict";
import { until } from "../harness/process.mjs";
import { screenSuite } from "./suite.mjs";

const from = (file, names) => `import { ${names} } from "@/components/ui/${file}";`;
const choose = 'api.invoke("log.add", "chosen")';

/** Each has the id `open`, which opens it, and `item`, which logs and closes it. */
const MENUS = {
  "a dropdown menu": `${from("dropdown-menu", "DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuTrigger")}
    export default ({ api }) => <DropdownMenu><DropdownMenuTrigger data-viv-id="open">Order</DropdownMenuTrigger>
      <DropdownMenuContent><DropdownMenuItem>Print</DropdownMenuItem>
        <DropdownMenuItem data-viv-id="item" onSelect={() => ${choose}}>Refund</DropdownMenuItem></DropdownMenuContent></DropdownMenu>;`,
  "a select": `${from("select", "Select, SelectContent, SelectItem, SelectTrigger, SelectValue")}
    export default ({ api }) => <Select onValueChange={() => ${choose}}><SelectTrigger data-viv-id="open"><SelectValue placeholder="Order" /></SelectTrigger>
      <SelectContent><SelectItem value="Print">Print</SelectItem><SelectItem data-viv-id="item" value="Refund">Refund</SelectItem></SelectContent></Select>;`,
  "a menu bar": `${from("menubar", "Menubar, MenubarContent, MenubarItem, MenubarMenu, MenubarTrigger")}
    export default ({ api }) => <Menubar><MenubarMenu><MenubarTrigger data-viv-id="open">Order</MenubarTrigger>
      <MenubarContent><MenubarItem data-viv-id="item" onSelect={() => ${choose}}>Refund</MenubarItem></MenubarContent></MenubarMenu></Menubar>;`,
  "a popover": `${from("popover", "Popover, PopoverClose, PopoverContent, PopoverTrigger")}
    export default ({ api }) => <Popover><PopoverTrigger data-viv-id="open">Order</PopoverTrigger>
      <PopoverContent><PopoverClose data-viv-id="item" onClick={() => ${choose}}>Refund</PopoverClose></PopoverContent></Popover>;`,
  "a list that closes when its field loses the focus": `import { useState } from "react";
    export default function Search({ api }) {
      const [open, setOpen] = useState(false);
      return <div className="relative w-48"><input data-viv-id="open" onFocus={() => setOpen(true)} onBlur={() => setOpen(false)} />
        {open && <ul className="absolute top-full bg-white"><li data-viv-id="item" onMouseDown={() => ${choose}}>Refund</li></ul>}</div>;
    }`,
};

/** Code for the screen, which writes on its elements where they are once they have come to rest. */
const SURVEY = `
  setInterval(() => {
    for (const node of document.querySelectorAll("[data-viv-id]")) {
      const { x, y, width, height } = node.getBoundingClientRect();
      const place = JSON.stringify([x + width / 2, y + height / 2, innerWidth]);
      node.dataset.at = node.lastPlace === place && y >= 0 && !document.getAnimations().length ? place : "";
      node.lastPlace = place;
    }
  }, 50);
  addEventListener("pointermove", () => console.log("pointer"), { once: true });`;

/** Adds a button that turns selection mode on, and a field, to the host page. */
const addControls = () => {
  document.getElementById("controls")?.remove();
  const controls = Object.assign(document.createElement("div"), { id: "controls" });
  controls.style.cssText = "position:fixed;right:0;bottom:0;z-index:1";
  controls.innerHTML = '<button id="pick">Pick</button><input id="field">';
  controls.firstChild.onclick = () => (self.picking = self.sandbox.setSelectionMode(true));
  self.picking = undefined;
  document.body.append(controls);
};

async function pressHost({ page }, id) {
  const { x, y, width, height } = await page.run((name) => document.getElementById(name).getBoundingClientRect(), id);
  await page.click(x + width / 2, y + height / 2);
  if (id === "pick") await page.waitFor(async () => self.picking && (await self.picking, true));
}

async function pressFrame({ page }, id) {
  const [x, y] = await page.waitFor(async (name) => {
    const [element] = await self.sandbox.describeElements([name]);
    const place = JSON.parse(element?.attributes["data-at"] || "null");
    return place?.[2] === self.sandbox.iframe.clientWidth && place;
  }, id);
  // Until a new frame has been painted, Chromium sends input that is meant for it to the host page.
  await until(async () => {
    await page.move(x + 1, y);
    await page.move(x, y);
    return page.run(() => self.seen.lines.some(({ text }) => text === "pointer"));
  }, "the pointer to reach the frame");
  await page.click(x, y);
}

const isClosed = async () => !(await self.sandbox.describeElements(["item"]))[0];

async function open(screen, source) {
  await screen.page.run(addControls);
  await screen.render(source + SURVEY);
  await pressFrame(screen, "open");
  await screen.page.waitFor(async () => !!(await self.sandbox.describeElements(["item"]))[0]?.attributes["data-at"]);
}

/** Waits out the second that a host has after a press. Timers of one length fire in the order of their making. */
async function outlastGrace(screen) {
  await screen.page.run(() => new Promise((done) => setTimeout(done, 1000)));
  await screen.sandbox.listIds();
}

screenSuite((test) => {
  test("a list that outlasted selection mode closes at a press elsewhere in the frame", async (screen) => {
    const source = Object.values(MENUS).at(-1);
    await open(
      screen,
      source.replace("</div>", '<p data-viv-id="aside" className="absolute left-64 top-0">Aside</p></div>'),
    );
    await pressHost(screen, "pick");
    await pressFrame(screen, "item");
    await screen.seen("picks", 1);
    await screen.sandbox.setSelectionMode(false);
    await pressFrame(screen, "aside");
    await screen.page.waitFor(isClosed);
  });

  for (const [name, source] of Object.entries(MENUS)) {
    test(`${name} stays open to be picked and edited, and works afterwards`, async (screen) => {
      const { page, sandbox } = screen;
      await open(screen, source);
      await pressHost(screen, "pick");
      await outlastGrace(screen);
      // As when the host opens a panel beside the frame.
      await page.run(() => void (self.sandbox.iframe.style.width = "90%"));
      await pressFrame(screen, "item");
      const [[picked]] = await screen.seen("picks", 1);
      assert.equal(picked.text, "Refund");

      // Many hosts end the mode at the first pick, and the person then types the new text.
      await sandbox.setSelectionMode(false);
      await pressHost(screen, "field");
      await outlastGrace(screen);
      assert.equal(
        (await sandbox.applyEdit(picked.ref, { text: "Return" })).source,
        source.replace(">Refund<", ">Return<") + SURVEY,
      );
      assert.equal((await sandbox.describeElements([picked.ref]))[0].text, "Return");
      await sandbox.undo();
      assert.equal((await sandbox.describeElements([picked.ref]))[0].text, "Refund");
      assert.deepEqual([await page.run(() => document.activeElement.id), await screen.seen("calls")], ["field", []]);

      await pressFrame(screen, "item");
      assert.deepEqual(await screen.seen("calls", 1), ["chosen"]);
      await page.waitFor(isClosed);
      await pressFrame(screen, "open");
      await page.waitFor(async () => !!(await self.sandbox.describeElements(["item"]))[0]);
    });

    if (name === "a popover") continue;
    test(`${name} still closes after a press on the host page that picks nothing`, async (screen) => {
      await open(screen, source);
      await pressHost(screen, "field");
      await screen.page.waitFor(isClosed);
      assert.equal(await screen.page.run(() => document.activeElement.id), "field");
    });
  }

  test("a screen with nothing open hears at once that it has lost the focus", async (screen) => {
    await screen.page.run(addControls);
    await screen.render(`import { useEffect } from "react";
      export default function Game({ api }) {
        const log = (event) => api.invoke("log.add", [event.target === window, event.isTrusted]);
        useEffect(() => addEventListener("blur", log), []);
        return <input data-viv-id="name" onBlur={log} />;
      }${SURVEY}`);
    await pressFrame(screen, "name");
    await pressHost(screen, "field");
    assert.deepEqual(await screen.seen("calls", 2), [
      [false, true],
      [true, true],
    ]);
  });
});
