// `height: "auto"` in a real page: menus, dialogs and toasts, and roots that ask for a share of the height.
import assert from "node:assert/strict";
import { until } from "../harness/index.mjs";
import { screenSuite } from "./suite.mjs";

const AUTO = { height: "auto" };
const ui = (file, ...parts) => `import { ${parts.join(", ")} } from "@/components/ui/${file}";\n`;

const heightOf = (screen) => screen.page.run(() => self.sandbox.iframe.offsetHeight);
const reaches = (screen, px) => screen.page.waitFor((wanted) => self.sandbox.iframe.offsetHeight === wanted, px);

/** Waits until all of an element can be seen: inside the frame, inside the host's window, and with nothing cut off. */
async function isInSight(screen, selector) {
  let last;
  await until(async () => {
    const host = await screen.page.run(() => [self.sandbox.iframe.getBoundingClientRect().top, innerHeight]);
    last = await screen.page.inFrame(
      ([query, frameTop, windowHeight]) => {
        const element = document.querySelector(query);
        if (!element) return {};
        const { top, bottom } = element.getBoundingClientRect();
        const parts = [element, ...element.querySelectorAll("[role=presentation]")];
        const isCut = parts.some((part) => part.scrollHeight > part.clientHeight + 2);
        const isInFrame = top >= 0 && bottom <= document.documentElement.clientHeight;
        return { top, bottom, ok: !isCut && isInFrame && frameTop + top >= 0 && frameTop + bottom <= windowHeight };
      },
      [selector, ...host],
    );
    return last.ok;
  }).catch(() => assert.fail(`${selector} is not in sight: ${JSON.stringify(last)}`));
}

const ROWS = `["Ash", "Beech", "Cedar", "Elm", "Fir", "Oak", "Yew"]`;
const POPUPS = {
  "[role=listbox]": `${ui("select", "Select", "SelectContent", "SelectItem", "SelectTrigger", "SelectValue")}
    export default () => <div className="h-20 p-4"><Select><SelectTrigger id="open"><SelectValue placeholder="Tree" /></SelectTrigger>
      <SelectContent>{${ROWS}.map((row) => <SelectItem key={row} value={row}>{row}</SelectItem>)}</SelectContent></Select></div>;`,
  "[data-base-ui-portal] [role=listbox]": `${ui("combobox", "Combobox", "ComboboxContent", "ComboboxInput", "ComboboxItem", "ComboboxList")}
    export default () => <div className="flex h-20 items-end"><Combobox items={${ROWS}}><ComboboxInput id="open" />
      <ComboboxContent><ComboboxList>{(row) => <ComboboxItem key={row} value={row}>{row}</ComboboxItem>}</ComboboxList></ComboboxContent></Combobox></div>;`,
  "[role=menu]": `${ui("dropdown-menu", "DropdownMenu", "DropdownMenuContent", "DropdownMenuItem", "DropdownMenuTrigger")}
    export default () => <div className="flex h-20 items-end"><DropdownMenu><DropdownMenuTrigger id="open">Tree</DropdownMenuTrigger>
      <DropdownMenuContent>{${ROWS}.map((row) => <DropdownMenuItem key={row}>{row}</DropdownMenuItem>)}</DropdownMenuContent></DropdownMenu></div>;`,
  "[role=dialog]": `${ui("popover", "Popover", "PopoverContent", "PopoverTrigger")}
    export default () => <div className="h-20"><Popover><PopoverTrigger id="open">Tree</PopoverTrigger>
      <PopoverContent><div className="h-64" /></PopoverContent></Popover></div>;`,
};

/** A long report, with `opener` half way down. */
const report = (imports, opener) => `import { useRef, useState } from "react"; ${imports}
  export default function Report() {
    const [open, setOpen] = useState(false);
    const native = useRef();
    return <div><div className="h-[1500px]" /><div className="h-10">${opener}</div><div className="h-[2460px]" /></div>;
  }`;
const OPEN = `<button id="open" onClick={() => setOpen(true)}>Open</button>`;
const CART = `<div className={"fixed inset-y-0 right-0 flex w-64 items-end transition-transform " + (open ? "" : "translate-x-full")}>
  <p id="seen">Pay</p></div>`;
const OVERLAYS = {
  "a dialog": report(
    ui("dialog", "Dialog", "DialogContent", "DialogTitle"),
    `${OPEN}<Dialog open={open}><DialogContent><DialogTitle><span id="seen" className="block py-2">Share</span></DialogTitle></DialogContent></Dialog>`,
  ),
  "a sheet": report(
    ui("sheet", "Sheet", "SheetContent", "SheetTitle"),
    `${OPEN}<Sheet open={open}><SheetContent><SheetTitle><span id="seen" className="block">Cart</span></SheetTitle></SheetContent></Sheet>`,
  ),
  "a drawer": report(
    ui("drawer", "Drawer", "DrawerContent", "DrawerTitle"),
    `${OPEN}<Drawer open={open}><DrawerContent><DrawerTitle><span id="seen" className="block">Goal</span></DrawerTitle></DrawerContent></Drawer>`,
  ),
  "a modal of the source's own, with a field that takes the focus": report(
    "",
    `${OPEN}{open && <div style={{ position: "fixed", inset: 0, display: "grid", placeItems: "center", background: "#0008" }}>
      <div id="seen" className="bg-white p-8"><input autoFocus /></div></div>}`,
  ),
  "a modal that is always in the document": report(
    "",
    `${OPEN}<div className={"fixed inset-0 flex items-center justify-center " + (open ? "" : "invisible")}><p id="seen">Hello</p></div>`,
  ),
  "a cart that slides in from the side": report("", OPEN + CART),
  "a cart whose backdrop is always in the document": report(
    "",
    `${OPEN}<div className={"fixed inset-0 bg-black/50 " + (open ? "" : "pointer-events-none opacity-0")} />${CART}`,
  ),
  "a panel that slides up from below": report(
    "",
    `${OPEN}<div className={"fixed inset-x-0 bottom-0 h-40 transition-transform " + (open ? "" : "translate-y-full")}><p id="seen">Filters</p></div>`,
  ),
  "a native dialog": report(
    "",
    `<button id="open" onClick={() => native.current.showModal()}>Open</button><dialog id="seen" ref={native}><button>OK</button></dialog>`,
  ),
  "a toast": report(
    `import { toast, Toaster } from "sonner";`,
    `<button id="open" onClick={() => toast(<p id="seen">Saved</p>, { duration: Infinity })}>Open</button><Toaster />`,
  ),
  "an alert": report("", `<button id="open" onClick={() => alert("Saved")}>Open</button>`),
};

screenSuite((test) => {
  for (const [popup, source] of Object.entries(POPUPS)) {
    test(`the frame grows for all of ${popup}, which stays open, and shrinks back`, AUTO, async (screen) => {
      await screen.render(source);
      await reaches(screen, 80);
      await screen.page.clickIn("#open");
      await isInSight(screen, popup);
      assert.ok((await heightOf(screen)) < 450);
      await screen.page.press("Escape");
      await reaches(screen, 80);
    });
  }

  for (const [name, source] of Object.entries(OVERLAYS)) {
    test(`${name} opens in the part of a tall frame that is in sight`, AUTO, async (screen) => {
      await screen.render(source);
      await reaches(screen, 4000);
      await screen.page.run(() => scrollTo(0, 1300));
      // The frame hears of the host's scroll as its observers do.
      await screen.page.inFrame(
        () =>
          new Promise((done) => {
            const observer = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && done());
            observer.observe(document.querySelector("#open"));
          }),
      );
      await screen.page.clickIn("#open");
      await isInSight(screen, "#seen,[role=alertdialog]");
      assert.deepEqual(await screen.page.run(() => [scrollY, self.sandbox.iframe.offsetHeight]), [1300, 4000]);
      await screen.page.screenshot(
        `e2e/screenshots/height/${screen.engine}-${name.slice(0, 16).replaceAll(" ", "-")}.png`,
      );
    });
  }

  test("a dialog that is higher than a screen gets room, and a fixed header stays at the top", AUTO, async (screen) => {
    await screen.render(`export default () => <div className="h-10">
      <div className="fixed inset-0 grid place-items-center"><div role="dialog" className="h-[800px] w-64">Terms</div></div></div>;`);
    await reaches(screen, 832);

    await screen.render(
      `export default () => <div className="h-[3000px]"><nav className="fixed top-0">Home</nav><p /></div>;`,
      { fresh: true },
    );
    await reaches(screen, 3000);
    await screen.page.run(() => scrollTo(0, 1000));
    await screen.page.inFrame(() => void (document.querySelector("p").textContent = "changed"));
    await screen.idle();
    assert.equal(await screen.page.inFrame(() => document.querySelector("nav").getBoundingClientRect().top), 0);
    await screen.page.run(() => scrollTo(0, 0));
  });

  test(
    "a root that asks for a share of the height gets it of a screen, from its first effect on",
    AUTO,
    async (screen) => {
      const measured = (props) => `import { useLayoutEffect, useRef } from "react"; import "./plan.css";
      export default function Plan() {
        const root = useRef();
        useLayoutEffect(() => void (self.first = root.current.offsetHeight), []);
        return <div ref={root} ${props}><div style={{ position: "absolute", inset: 0 }}>Hall</div></div>;
      }`;
      const cases = [
        [`className="relative h-full overflow-hidden"`, 600],
        [`className="relative min-h-full"`, 600],
        [`className="absolute inset-0"`, 600],
        [`style={{ position: "relative", height: "100%" }}`, 600],
        [`className="plan"`, 600],
        [`className="wide"`, 40],
        [`className="relative h-10"`, 40],
      ];
      const css = `.plan { position: relative; height: 100% } .wide { height: 40px } @media (min-width: 5000px) { .wide { height: 100% } }`;
      for (const [props, px] of cases) {
        await screen.render(
          { files: { "App.tsx": measured(props), "plan.css": css }, entry: "App.tsx" },
          { fresh: true },
        );
        await reaches(screen, px);
        assert.equal(await screen.page.inFrame(() => self.first), px, props);
      }
    },
  );

  test("a frame starts though selection mode is set in the task that mounts it", AUTO, async (screen) => {
    const tags = await screen.page.run(async () => {
      const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
      const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
      const options = { ...PATIENT, profile: await loadReactProfile(), height: "auto" };
      const second = self.viv.mountSandbox(self.box, options);
      self.mounted.push(second);
      await Promise.all([second.setSelectionMode(true), second.render("export default () => <p>Hi</p>;")]);
      return (await second.listIds()).map(({ tag }) => tag);
    });
    assert.deepEqual(tags, ["p"]);
  });

  test("rows of one height that keep coming are all shown", AUTO, async (screen) => {
    await screen.render(`export default () => <ul />;`);
    await screen.page.inFrame(() => void (performance.now = () => 0));
    for (let rows = 1; rows <= 6; rows++) {
      await screen.page.inFrame(() =>
        document.querySelector("ul").insertAdjacentHTML("beforeend", '<li style="height: 30px"></li>'),
      );
      await reaches(screen, rows * 30);
    }
  });
});
