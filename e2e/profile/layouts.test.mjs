// The primitives that arrange others: cards, fields, groups and resizable panels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachStage } from "./stage.mjs";

onEachStage("layouts", (stage) => {
  const { show, keys, focused, said, boxes } = stage;
  const style = (...args) => stage.screen.style(...args);

  for (const order of ["last", "first"]) {
    test(`a card's action is in the header's top corner when it is written ${order}`, async () => {
      const parts = [
        `<CardTitle>a</CardTitle><CardDescription id="text">b</CardDescription>`,
        `<CardAction><Button>c</Button></CardAction>`,
      ];
      await show(
        `<Card><CardHeader id="header">${(order === "last" ? parts : parts.reverse()).join("")}</CardHeader></Card>`,
      );
      const [header, title, text, action] = await boxes("#header", "h3", "#text", "button");
      assert.deepEqual(
        [action.top - header.top, header.right - action.right, title.top - header.top].map(Math.round),
        [24, 24, 24],
      );
      assert.ok(text.top >= title.bottom && text.right <= action.left);
    });
  }

  test("a card's padding follows its size, its variable and the source's classes", async () => {
    await show(`<Card size="sm"><CardContent id="small" /></Card><Card><CardContent id="bare" className="p-0" /></Card>
      <Card className="[--card-spacing:10px]"><CardHeader /><CardContent id="set" /></Card>`);
    const paddings = await Promise.all(["#small", "#bare", "#set"].map((id) => style(id, "paddingTop", "paddingLeft")));
    assert.deepEqual(paddings, [
      ["16px", "16px"],
      ["0px", "0px"],
      ["0px", "10px"],
    ]);
  });

  test("a dialog is as high as its content, and in the middle", async () => {
    await show(
      `<Dialog><DialogTrigger>a</DialogTrigger><DialogContent><DialogTitle className="h-10">b</DialogTitle></DialogContent></Dialog>`,
    );
    await keys("Tab", "Enter");
    const [dialog, backdrop] = await boxes("[role=dialog]", ".fixed:not([role])");
    assert.deepEqual([dialog.height, dialog.top + dialog.bottom].map(Math.round), [
      40 + 2 * 25,
      Math.round(backdrop.height),
    ]);
  });

  test("a label around a field is a card that chooses it", async () => {
    await show(`<RadioGroup onValueChange={say}><FieldLabel id="card" htmlFor="a"><Field orientation="horizontal">
      <FieldContent><FieldTitle id="title">Ants</FieldTitle></FieldContent><RadioGroupItem id="a" value="a" /></Field></FieldLabel></RadioGroup>`);
    const [width, before] = await style("#card", "borderTopWidth", "borderTopColor");
    await stage.page.clickIn("#title");
    await said("a");
    assert.equal(width, "1px");
    assert.notDeepEqual(await style("#card", "borderTopColor"), [before]);
  });

  test("a responsive field is a row only where its group is wide", async () => {
    await show(`{["w-80", "w-[600px]"].map((width, at) => <FieldGroup key={at} className={width}>
      <Field id={"field" + at} orientation="responsive" /></FieldGroup>)}`);
    assert.deepEqual(
      [await style("#field0", "flexDirection"), await style("#field1", "flexDirection")],
      [["column"], ["row"]],
    );
  });

  test("FieldError says each message once, and is not there without one", async () => {
    await show(`<FieldError errors={[undefined]} /><FieldError errors={[{ message: "a" }, { message: "a" }]} />
      <FieldError errors={[{ message: "b" }, "c"]} />`);
    const alerts = await stage.page.inFrame(() =>
      Array.from(document.querySelectorAll("[role=alert]"), (alert) => [
        alert.textContent,
        alert.querySelectorAll("li").length,
      ]),
    );
    assert.deepEqual(alerts, [
      ["a", 0],
      ["bc", 2],
    ]);
  });

  test("a button group has round corners only at its ends, also when it ends in a select in a form", async () => {
    await show(`<form><ButtonGroup><Button id="a" variant="outline">a</Button><Input id="b" />
      <Select name="c"><SelectTrigger id="c" /></Select></ButtonGroup></form>`);
    await stage.screen.sees("select[aria-hidden]");
    const corners = await Promise.all(
      ["#a", "#b", "#c"].map((id) => style(id, "borderTopLeftRadius", "borderTopRightRadius")),
    );
    assert.deepEqual(corners, [
      ["6px", "0px"],
      ["0px", "0px"],
      ["0px", "6px"],
    ]);
  });

  test("an input group puts its addons in their places, and a click on one focuses the field", async () => {
    await show(`<form onSubmit={(event) => (event.preventDefault(), say("sent"))}><InputGroup><InputGroupInput id="field" />
      <InputGroupAddon id="before">$</InputGroupAddon>
      <InputGroupAddon align="inline-end"><InputGroupButton id="go" onClick={() => say("pressed")}>Go</InputGroupButton></InputGroupAddon></InputGroup>
      <InputGroup><InputGroupTextarea /><InputGroupAddon id="above" align="block-start">a</InputGroupAddon></InputGroup></form>`);
    const [before, field, button, above, area] = await boxes("#before", "#field", "#go", "#above", "textarea");
    assert.ok(before.right <= field.left + 0.1 && field.right <= button.left + 0.1 && above.bottom <= area.top + 0.1);
    await stage.page.clickIn("#before");
    await focused("#field");
    await stage.page.clickIn("#go");
    await said("pressed");
  });

  test("avatars in a group overlap, the count takes their size, and a badge is not cut off", async () => {
    await show(
      `<AvatarGroup><Avatar id="a" size="lg"><AvatarBadge /></Avatar><Avatar id="b" size="lg" /><AvatarGroupCount id="count" /></AvatarGroup>`,
    );
    const [a, b, count] = await boxes("#a", "#b", "#count");
    assert.deepEqual([a.width, a.right - b.left, count.width], [48, 8, 48]);
    assert.deepEqual([await style("#a", "overflowX"), await style("#b", "overflowX")].flat(), ["visible", "hidden"]);
  });

  test("an icon with no size gets one, whatever its name, and one with a size keeps it", async () => {
    await show(`<Button><Bin id="a" /><Bin id="b" className="size-7" /><Bin id="c" size={20} /></Button>`, {
      head: `import { Trash2 } from "lucide-react"; const Bin = Trash2;`,
    });
    assert.deepEqual(
      (await boxes("#a", "#b", "#c")).map(({ width }) => width),
      [16, 28, 20],
    );
  });

  test("a variant that does not exist is the default", async () => {
    await show(
      `<Empty><EmptyContent><Item id="item" variant="fancy" size="constructor" asChild><a href="#a">a</a></Item></EmptyContent></Empty>`,
    );
    assert.deepEqual(await style("a#item[data-variant=default][data-size=default]", "paddingTop"), ["16px"]);
  });

  test("an attachment's trigger covers it, but not its actions", async () => {
    await show(`<Attachment id="file"><AttachmentContent><AttachmentTitle>a.pdf</AttachmentTitle></AttachmentContent>
      <AttachmentActions><AttachmentAction id="remove" onClick={() => say("removed")} /></AttachmentActions>
      <AttachmentTrigger onClick={() => say("opened")} /></Attachment>`);
    await stage.page.clickIn("#file");
    await said("opened");
    await stage.page.clickIn("#remove");
    await said("removed");
  });

  test("a message at the end has its bubble there, inside its avatar", async () => {
    await show(`<Message id="row" align="end"><MessageAvatar id="face" /><MessageContent><Bubble><BubbleContent id="said">a</BubbleContent>
      </Bubble></MessageContent></Message>`);
    const [row, face, bubble] = await boxes("#row", "#face", "#said");
    assert.deepEqual([row.right - face.right, face.left - bubble.right].map(Math.round), [0, 8]);
  });

  /** Two panels that share 600 pixels. */
  const panels = (group, first, second = "") => `<div id="box" className="h-40 w-[601px]"><ResizablePanelGroup ${group}>
    <ResizablePanel id="a" ${first} /><ResizableHandle /><ResizablePanel id="b" ${second} /></ResizablePanelGroup></div>`;
  const width = (pixels) =>
    stage.page.waitInFrame((pixels) => document.getElementById("a").offsetWidth === pixels, pixels);

  for (const [size, pixels] of [
    [`"30%"`, 180],
    [`"30"`, 180],
    ["{30}", 180],
    [`"150px"`, 150],
    [`"10rem"`, 160],
    ["{240}", 240],
  ]) {
    test(`a panel's size may be ${size}`, async () => {
      await show(panels(`orientation="horizontal"`, `defaultSize=${size}`));
      await width(pixels);
    });
  }

  test("a limit in pixels holds when the group changes size", async () => {
    await show(panels("", `defaultSize="50%" minSize="120px"`));
    await keys("Tab", "Home");
    await width(120);
    await stage.page.inFrame(() => void (document.getElementById("box").style.width = "301px"));
    await stage.screen.sees("#a[data-panel-size='40.0']");
    await width(120);
  });

  test("a group tells its layout by id, and after a drag", async () => {
    await show(
      panels(
        `onLayoutChanged={(layout, how) => say(Math.round(layout.a) + " " + how.isUserInteraction)}`,
        `defaultSize="30%"`,
      ),
    );
    await said("30 false");
    const { x, y } = await stage.page.pointIn("[role=separator]");
    await stage.page.drag(x, y, x + 120, y);
    await said("50 true");
  });

  test("onResize and a panel's handle speak as the version that its sizes are from", async () => {
    await show(panels(`direction="horizontal"`, `defaultSize={30} onResize={(size) => say(JSON.stringify(size))}`));
    await said("30");
    await show(
      `<button id="grow" onClick={() => panel.current.resize("300px")} >a</button>` +
        panels(
          "",
          `defaultSize="30%" panelRef={panel} onResize={(size, id) => say([id, size.asPercentage, size.inPixels])}`,
        ),
      { head: `import { usePanelRef } from "react-resizable-panels";`, body: `const panel = usePanelRef();` },
    );
    await stage.page.clickIn("#grow");
    await said("a,50,300");
  });

  test("a panel that mounts late takes its place, with no `order`", async () => {
    await show(`<button id="add" onClick={() => say("added")}>a</button><div className="h-40 w-[601px]"><ResizablePanelGroup>
      {said && <><ResizablePanel id="a" defaultSize="30%" /><ResizableHandle /></>}<ResizablePanel /></ResizablePanelGroup></div>`);
    await stage.page.clickIn("#add");
    await width(180);
    await stage.page.inFrame(() => document.querySelector("[role=separator]").focus());
    await keys("ArrowRight");
    await width(240);
  });

  test("the package has version 4's names, under which a number is pixels", async () => {
    await stage.screen.render(`import { Group, Panel, Separator } from "react-resizable-panels";
      export default () => <Group style={{ width: 600 }}><Panel id="a" defaultSize={90} /><Separator /><Panel /></Group>`);
    await width(90);
  });

  test("a size that is none says so", async () => {
    await assert.rejects(show(panels("", `defaultSize="wide"`)), /A panel's size is .* got "wide"/);
    await stage.screen.faults();
  });
});
