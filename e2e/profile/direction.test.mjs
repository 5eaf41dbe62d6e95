// The primitives from right to left, wherever the source says so.
import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { onEachStage } from "./stage.mjs";

const STEPPED = {
  Tabs: [
    `<Tabs defaultValue="a" onValueChange={say}><TabsList><TabsTrigger value="a" /><TabsTrigger value="b" />
      <TabsTrigger value="c" /></TabsList></Tabs>`,
    ["ArrowLeft"],
    "b",
  ],
  Slider: [`<Slider defaultValue={[10]} onValueChange={say} />`, ["ArrowLeft"], "11"],
  Calendar: [
    `<Calendar mode="single" defaultMonth={new Date(2020, 0)} onSelect={(day) => say(day.getDate())} />`,
    ["Tab", "Tab", "ArrowLeft", "Enter"],
    "2",
  ],
  Resizable: [
    `<ResizablePanelGroup onLayout={say}><ResizablePanel /><ResizableHandle /><ResizablePanel /></ResizablePanelGroup>`,
    ["ArrowLeft"],
    "60,40",
  ],
  Carousel: [
    `<Carousel className="mx-12" setApi={(api) => api.on("select", () => say(api.selectedScrollSnap()))}>
      <CarouselContent><CarouselItem><button>a</button></CarouselItem><CarouselItem>b</CarouselItem></CarouselContent>
    </Carousel>`,
    ["ArrowLeft"],
    "1",
  ],
};

const three = (tag) => ["a", "b", "c"].map((value) => `<${tag} value="${value}">${value}</${tag}>`).join("");
const ROVING = {
  RadioGroup: `<RadioGroup className="flex">${three("RadioGroupItem").replace(/value=("\w")/g, "id=$1 $&")}</RadioGroup>`,
  ToggleGroup: `<ToggleGroup>${three("ToggleGroupItem").replace(/value=("\w")/g, "id=$1 $&")}</ToggleGroup>`,
  Menubar: `<Menubar>{["a", "b", "c"].map((id) => <MenubarMenu key={id}><MenubarTrigger id={id}>{id}</MenubarTrigger>
    </MenubarMenu>)}</Menubar>`,
};

onEachStage("right to left", (stage) => {
  const { keys, focused, said, boxes } = stage;
  const show = (jsx, options) => stage.show(`<div dir="rtl">${jsx}</div>`, options);
  const turnPage = (dir) => stage.page.inFrame((dir) => void (document.documentElement.dir = dir), dir);
  afterEach(() => turnPage(""));

  const SWITCH = `<Switch defaultChecked />`;
  for (const [where, jsx, end] of [
    ["an ancestor", `<label dir="rtl">${SWITCH}</label>`, "left"],
    ["a style", `<label style={{ direction: "rtl" }}>${SWITCH}</label>`, "left"],
    ["a provider", `<DirectionProvider direction="rtl">${SWITCH}</DirectionProvider>`, "left"],
    ["an island of left to right", `<div dir="rtl"><label dir="ltr">${SWITCH}</label></div>`, "right"],
  ]) {
    test(`a switch that is on has its thumb at the ${end}, under ${where}`, async () => {
      await stage.show(jsx);
      const [track, thumb] = await boxes("[role=switch]", "[role=switch] span");
      assert.equal(Math.round(Math.abs(thumb[end] - track[end])), 2);
      assert.ok(thumb.left > track.left && thumb.right < track.right);
    });
  }

  test("a switch's thumb is in its place from the start", async () => {
    await stage.show(`<p dir="rtl" onTransitionRun={(event) => say(event.propertyName)}>${SWITCH}</p>`);
    await boxes("[role=switch]");
    assert.equal(await stage.screen.text("output"), "");
  });

  for (const [name, [jsx, presses, expected]] of Object.entries(STEPPED)) {
    test(`${name} goes forward on the left arrow`, async () => {
      await show(jsx);
      await keys("Tab", ...presses);
      await said(expected);
    });

    test(`${name} follows a page that turns after it has mounted`, async () => {
      await stage.show(jsx);
      await turnPage("rtl");
      await stage.screen.gone("[dir=ltr]");
      await keys("Tab", ...presses);
      await said(expected);
    });
  }

  for (const [name, jsx] of Object.entries(ROVING)) {
    test(`${name} runs leftwards, and so does its focus`, async () => {
      await show(jsx);
      const [a, b] = await boxes("#a", "#b");
      assert.ok(b.right <= a.left);
      await keys("Tab", "ArrowLeft");
      await focused("#b");
    });
  }

  for (const name of ["Dialog", "AlertDialog", "Sheet", "Drawer", "Popover", "Tooltip", "HoverCard"]) {
    test(`${name} takes the direction through its portal, and on to the primitives in it`, async () => {
      const trigger = /Dialog|Sheet|Drawer/.test(name) ? "" : `<${name}Trigger>a</${name}Trigger>`;
      await show(`<${name} open={said === "open"}>${trigger}<${name}Content id="content"><Tabs id="inner" /></${name}Content></${name}>
        <button id="open" onClick={() => say("open")}>b</button>`);
      await stage.page.clickIn("#open");
      await stage.screen.sees("#content[dir=rtl] #inner[dir=rtl]");
    });
  }

  test("a dialog's title is at the right, and its close button at the left", async () => {
    await show(`<Dialog><DialogTrigger>a</DialogTrigger><DialogContent><DialogHeader><DialogTitle><b>Title</b></DialogTitle>
      </DialogHeader></DialogContent></Dialog>`);
    await keys("Tab", "Enter");
    const [dialog, title, close] = await boxes("[role=dialog]", "h2 b", "[aria-label=Close]");
    assert.ok(dialog.right - title.right < 30 && close.left - dialog.left < 30);
  });

  test("a submenu opens on the left arrow, to the left, with its mark at the right", async () => {
    await show(`<DropdownMenu><DropdownMenuTrigger>Open</DropdownMenuTrigger><DropdownMenuContent><DropdownMenuSub>
      <DropdownMenuSubTrigger>More</DropdownMenuSubTrigger><DropdownMenuSubContent>
      <DropdownMenuCheckboxItem checked>Tick</DropdownMenuCheckboxItem></DropdownMenuSubContent></DropdownMenuSub>
      </DropdownMenuContent></DropdownMenu>`);
    await keys("Tab", "Enter");
    await focused("[role=menuitem]", "More");
    await keys("ArrowLeft");
    await focused("[role=menuitemcheckbox]");
    const [more, item, mark] = await boxes("[role=menuitem]", "[role=menuitemcheckbox]", "[role=menuitemcheckbox] svg");
    assert.ok(item.right <= more.left);
    assert.equal(Math.round(item.right - mark.right), 8);
    assert.deepEqual(await stage.screen.style("[role=menuitem] svg", "transform"), ["matrix(-1, 0, 0, 1, 0, 0)"]);
  });

  for (const [name, jsx] of Object.entries({
    Select: `<Select><SelectItem value="a">Ants</SelectItem></Select>`,
    Combobox: `<Combobox><ComboboxInput /><ComboboxContent><ComboboxList><ComboboxItem value="a">Ants</ComboboxItem>
      </ComboboxList></ComboboxContent></Combobox>`,
  })) {
    test(`the list of a ${name} runs from the right`, async () => {
      await show(jsx);
      await stage.page.clickIn("[role=combobox]");
      await stage.screen.sees("[role=option]");
      assert.deepEqual(await stage.screen.style("[role=option]", "direction"), ["rtl"]);
    });
  }

  test("what sits at the start of a part is at its right", async () => {
    await show(`<Alert id="alert"><svg id="icon" /><AlertTitle>a</AlertTitle></Alert>
      <Progress id="bar" value={25} /><ScrollArea id="area">a</ScrollArea>
      <InputGroup id="group"><InputGroupInput /><InputGroupAddon id="addon">a</InputGroupAddon></InputGroup>
      <Table><TableHeader><TableRow><TableHead id="head"><b>a</b></TableHead></TableRow></TableHeader></Table>
      <SidebarProvider id="app" className="min-h-0"><Sidebar id="side" /><SidebarInset /></SidebarProvider>`);
    for (const pair of [
      ["#alert", "#icon"],
      ["#bar", "#bar > div"],
      ["#group", "#addon"],
      ["#head", "#head b"],
      ["#app", "#side"],
    ]) {
      const [outer, inner] = await boxes(...pair);
      assert.ok(outer.right - inner.right < 20 && inner.left - outer.left > 100, pair.join());
    }
    assert.deepEqual(await stage.screen.style("#side", "borderLeftWidth", "borderRightWidth"), ["1px", "0px"]);
    assert.deepEqual(await stage.screen.style("#area", "direction"), ["rtl"]);
  });

  test("a one-time code still reads from the left", async () => {
    await show(`<InputOTP maxLength={2}><InputOTPSlot id="a" index={0} /><InputOTPSlot id="b" index={1} /></InputOTP>`);
    const [a, b] = await boxes("#a", "#b");
    assert.ok(a.right <= b.left);
  });

  test("useDirection follows the page, and a provider", async () => {
    await stage.show(
      `<p id="page"><Told /></p><p id="provided"><DirectionProvider dir="rtl"><Told /></DirectionProvider></p>`,
      {
        head: `import { useDirection } from "@/components/ui/direction"; function Told() { return useDirection(); }`,
      },
    );
    assert.deepEqual([await stage.screen.text("#page"), await stage.screen.text("#provided")], ["ltr", "rtl"]);
    await turnPage("rtl");
    await stage.screen.sees("#page", "rtl");
  });

  test("a source's left and right replace a primitive's start and end", async () => {
    await stage.show(`<Carousel><CarouselContent id="row" className="-ml-1"><CarouselItem id="slide" className="pl-1" />
      </CarouselContent><CarouselPrevious id="back" className="left-2" /></Carousel>`);
    const { style } = stage.screen;
    assert.deepEqual(
      [await style("#row", "marginLeft"), await style("#slide", "paddingLeft"), await style("#back", "left")].flat(),
      ["-4px", "4px", "8px"],
    );
  });
});
