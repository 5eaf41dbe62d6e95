import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { openScreen } from "./screen.mjs";
import { createStage } from "./stage.mjs";

let screen;
let page;
const stage = createStage();
const { show, keys, focused } = stage;
before(async () => {
  ({ page } = screen = await openScreen());
  Object.assign(stage, { screen, page });
});
afterEach(() => screen.assertClean());
after(() => page.close());

test("the primitives that stay in the page all draw", async () => {
  await screen.render(readFileSync(new URL("fixtures/gallery.tsx", import.meta.url), "utf8"));
  await page.waitInFrame(() => document.querySelectorAll(".recharts-bar-rectangle path").length === 8);
  assert.deepEqual(await screen.style(".recharts-bar-rectangle path", "fill"), ["rgb(46, 104, 229)"]);
  await screen.sees(".recharts-legend-wrapper", "WebShop");
  await page.clickIn("[aria-label='Toggle sidebar'][aria-expanded]");
  await page.waitInFrame(() => document.querySelector("[data-collapsible=icon]")?.offsetWidth === 48);
});

const CONTROLS = {
  Button: [`<Button onClick={() => say("pressed")}>a</Button>`, ["Enter"], "pressed"],
  Checkbox: [`<Checkbox onCheckedChange={say} />`, [" "], "true"],
  Switch: [`<Switch onCheckedChange={say} />`, [" "], "true"],
  Toggle: [`<Toggle onPressedChange={say}>a</Toggle>`, [" "], "true"],
  Slider: [`<Slider defaultValue={[10, 20]} step={5} onValueChange={say} />`, ["Tab", "ArrowRight"], "10,25"],
  "Slider with a bare number": [`<Slider value={3} onValueChange={say} />`, ["ArrowRight"], "4"],
  RadioGroup: [`<RadioGroup onValueChange={say}><RadioGroupItem value="a" /></RadioGroup>`, [" "], "a"],
  ToggleGroup: [
    `<ToggleGroup onValueChange={say}><ToggleGroupItem value="a">a</ToggleGroupItem></ToggleGroup>`,
    [" "],
    "a",
  ],
  Tabs: [
    `<Tabs defaultValue="a" onValueChange={say}><TabsList><TabsTrigger value="a" /><TabsTrigger value="b" />
      </TabsList></Tabs>`,
    ["ArrowRight"],
    "b",
  ],
  Accordion: [
    `<Accordion onValueChange={say}><AccordionItem value="a"><AccordionTrigger /></AccordionItem></Accordion>`,
    ["Enter"],
    "a",
  ],
  Collapsible: [
    `<Collapsible onOpenChange={say}><CollapsibleTrigger>a</CollapsibleTrigger></Collapsible>`,
    ["Enter"],
    "true",
  ],
  Pagination: [`<PaginationNext onClick={() => say("next")} />`, ["Enter"], "next"],
  InputOTP: [`<InputOTP maxLength={2} onComplete={say}><InputOTPSlot index={0} /></InputOTP>`, ["4", "2"], "42"],
  "Select with options": [
    `<Select onValueChange={say}><option>a</option><option>b</option></Select>`,
    ["ArrowDown"],
    "b",
  ],
  Command: [
    `<Command><CommandInput /><CommandList>{["ant", "bee"].map((v) => <CommandItem key={v} onSelect={say}>
      {v}</CommandItem>)}</CommandList></Command>`,
    ["ArrowDown", "Enter"],
    "bee",
  ],
  Calendar: [
    `<Calendar mode="single" defaultMonth={new Date(2020, 0)}
      onSelect={(day) => say(day.toDateString())} initialFocus />`,
    ["Tab", "Tab", "ArrowDown", "Enter"],
    "Jan 08 2020",
  ],
  Resizable: [
    `<ResizablePanelGroup direction="horizontal" onLayout={say}><ResizablePanel /><ResizableHandle />
      <ResizablePanel /></ResizablePanelGroup>`,
    ["ArrowRight"],
    "60,40",
  ],
  Carousel: [
    `<Carousel className="mx-12" setApi={(api) => api.on("select", () => say("moved"))}>
      <CarouselContent><CarouselItem><button>a</button></CarouselItem><CarouselItem>b</CarouselItem></CarouselContent>
        </Carousel>`,
    ["ArrowRight"],
    "moved",
  ],
};

for (const [name, [jsx, presses, said]] of Object.entries(CONTROLS)) {
  test(`${name} works by keyboard`, async () => {
    await show(jsx);
    await keys("Tab", ...presses);
    await screen.sees("output", said);
  });
}

for (const name of ["Dialog", "AlertDialog", "Sheet", "Drawer", "Popover"]) {
  test(`${name} opens by keyboard, takes the focus and gives it back`, async () => {
    const title = name === "Popover" ? "" : `<${name}Title>Title</${name}Title>`;
    const button = name === "AlertDialog" ? "AlertDialogCancel" : "Button";
    await show(
      `<${name}><${name}Trigger>Open</${name}Trigger><${name}Content>${title}<${button}>In</${button}>
        </${name}Content></${name}>`,
    );
    await keys("Tab", "Enter");
    await focused("[role*=dialog] button", "In");
    await keys("Escape");
    await screen.gone("[role*=dialog]");
    await focused("button", "Open");
  });
}

for (const name of ["DropdownMenu", "Menubar"]) {
  test(`${name} works by keyboard, into a submenu`, async () => {
    const menu = `<${name}Trigger>Open</${name}Trigger><${name}Content><${name}Sub>
      <${name}SubTrigger>More</${name}SubTrigger>
      <${name}SubContent><${name}CheckboxItem onCheckedChange={say}>Tick</${name}CheckboxItem></${name}SubContent>
        </${name}Sub></${name}Content>`;
    await show(
      name === "Menubar" ? `<Menubar><MenubarMenu>${menu}</MenubarMenu></Menubar>` : `<${name}>${menu}</${name}>`,
    );
    await keys("Tab", "Enter");
    await focused("[role=menuitem]", "More");
    await keys("ArrowRight");
    await focused("[role=menuitemcheckbox]");
    await keys("Enter");
    await screen.sees("output", "true");
  });
}

test("Select works by keyboard, and takes an item whose value is empty", async () => {
  await show(`<Select defaultValue="a" onValueChange={(value) => say(JSON.stringify(value))}><SelectTrigger>
    <SelectValue /></SelectTrigger>
    <SelectContent><SelectItem value="a">Ants</SelectItem><SelectItem value="">All</SelectItem></SelectContent>
      </Select>`);
  await keys("Tab", "Enter");
  await focused("[role=option]", "Ants");
  await keys("ArrowDown");
  await focused("[role=option]", "All");
  await keys("Enter");
  await screen.sees("output", '""');
  await screen.sees("[role=combobox]", "All");
});

test("Select takes bare items, and a label outside a group", async () => {
  await show(`<Select value="a"><SelectLabel>Insects</SelectLabel><SelectItem value="a">Ants</SelectItem></Select>`);
  await screen.sees("[role=combobox]", "Ants");
  await keys("Tab", "Enter");
  await screen.sees("[role=listbox]", "InsectsAnts");
  await keys("Escape");
  await screen.gone("[role=listbox]");
});

test("ContextMenu opens on the context menu event", async () => {
  await show(`<ContextMenu><ContextMenuTrigger id="area">a</ContextMenuTrigger>
    <ContextMenuContent><ContextMenuItem onSelect={() => say("chosen")}>b</ContextMenuItem></ContextMenuContent>
      </ContextMenu>`);
  await page.inFrame(() =>
    document.getElementById("area").dispatchEvent(new MouseEvent("contextmenu", { bubbles: true })),
  );
  await page.clickIn("[role=menuitem]");
  await screen.sees("output", "chosen");
});

test("primitives answer to the paths that a file had in its own project", async () => {
  await screen.render(`import { Card } from "./components/ui/card"; import { Button } from "../ui/button.jsx";
    import { ScrollArea } from "@/components/ui/ScrollArea"; import { cn } from "../../lib/utils";
    export default () => <Card className={cn("found")}><ScrollArea><Button>in</Button></ScrollArea></Card>`);
  await screen.sees(".found button", "in");
});

test("a primitive may be imported from its sibling's path", async () => {
  const diagnostics = await screen.render(`import { Alert, AlertDialog, Button } from "@/components/ui/alert";
    export default () => <Alert><AlertDialog /><Button>in</Button></Alert>`);
  assert.match(diagnostics.join(), /AlertDialog.*alert-dialog/);
  await screen.sees("[role=alert] button", "in");
});

test("a toast from a first effect shows", async () => {
  await screen.mount();
  await screen.render(`import { toast } from "@/components/ui"; import { useEffect } from "react";
    export default function App() { useEffect(() => void toast({ title: "Hello", duration: 1e6 }), []); return null; }`);
  await screen.sees("ol li", "Hello");
});

test("Tooltip, with no provider, and HoverCard show on focus", async () => {
  await show(`<Tooltip><TooltipTrigger>a</TooltipTrigger><TooltipContent>Hint</TooltipContent></Tooltip>
    <HoverCard openDelay={0}><HoverCardTrigger href="#">b</HoverCardTrigger>
      <HoverCardContent id="card">Card</HoverCardContent></HoverCard>`);
  await keys("Tab");
  await screen.sees("[role=tooltip]", "Hint");
  await keys("Tab");
  await screen.sees("#card");
});

test("a form ties its errors to its fields, and submits by Enter", async () => {
  await show(
    `<Form {...form}><form onSubmit={form.handleSubmit(({ mail }) => say(mail))}>
      <FormField control={form.control} name="mail" render={({ field }) =>
        <FormItem><FormLabel>Mail</FormLabel><FormControl><Input {...field} /></FormControl><FormMessage />
          </FormItem>} />
    </form></Form>`,
    {
      head: `import { useForm } from "react-hook-form"; import { zodResolver } from "@hookform/resolvers/zod";
        import * as z from "zod";`,
      body: `const form = useForm({ resolver: zodResolver(z.object({ mail: z.string().email("Not mail") })),
        defaultValues: { mail: "" } });`,
    },
  );
  await keys("Tab", "Enter");
  await screen.sees("[role=alert]", "Not mail");
  await focused("input[aria-invalid=true][aria-describedby*=error]");
  await page.type("a@b.co");
  await keys("Enter");
  await screen.sees("output", "a@b.co");
});

const TOASTS = {
  "@/hooks/use-toast": ["@/components/ui/toaster", `toast({ title: "Saved", duration: 1e6 })`],
  sonner: ["@/components/ui/sonner", `toast.success("Saved", { duration: 1e6 })`],
};

for (const [from, [toaster, call]] of Object.entries(TOASTS)) {
  for (const mounted of [false, true]) {
    test(`a toast from ${from} shows once, ${mounted ? "with" : "without"} a Toaster`, async () => {
      await screen.mount();
      await screen.render(`import { toast } from "${from}"; import { Toaster } from "${toaster}";
        export default () => <><button id="go" onClick={() => ${call}}>Go</button>${mounted ? "<Toaster />" : ""}</>`);
      await page.clickIn("#go");
      await screen.sees("ol li", "Saved");
      assert.equal(await page.inFrame(() => document.querySelectorAll("ol li").length), 1);
    });
  }
}

test("a className replaces the primitive's own, and a ref reaches the element", async () => {
  await show(
    `<Button className="bg-red-500 px-1" ref={(node) => void (node && say(node.tagName))}>a</Button>
      <CardContent id="c" className="p-1" />`,
  );
  assert.deepEqual(await screen.style("#start + button", "backgroundColor", "paddingLeft"), [
    "rgb(239, 68, 68)",
    "4px",
  ]);
  assert.deepEqual(await screen.style("#c", "paddingBottom"), ["4px"]);
  await screen.sees("output", "BUTTON");
});

test("a source's own primitive can be built on the packages under ours", async () => {
  const files = {
    "App.tsx": `import { Button } from "@/components/ui/button"; export default () => <Button asChild>
      <a id="own">a</a></Button>`,
    "components/ui/button.tsx": `import { Slot } from "@radix-ui/react-slot";
      import { cva } from "class-variance-authority";
      import { cn } from "@/lib/utils";
      export const Button = ({ asChild, ...props }) => <Slot className={cn("p-1", cva("p-3")())} {...props} />`,
  };
  await screen.render({ files, entry: "App.tsx" });
  assert.deepEqual(await screen.style("#own", "paddingTop"), ["12px"]);
});
