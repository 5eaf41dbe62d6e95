import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachStage } from "./stage.mjs";

// Ten rows of 100 pixels in a viewport of 300. Every third starts a turn.
const HEAD = `import { useMessageScroller, useMessageScrollerVisibility } from "@/components/ui/message-scroller";
  function Outline() {
    self.commands = useMessageScroller();
    const { currentAnchorId, visibleMessageIds } = useMessageScrollerVisibility();
    return <p id="outline">{currentAnchorId} of {visibleMessageIds.join()}.</p>;
  }`;
const BODY = `const [rows, setRows] = useState(Array.from({ length: 10 }, (_, id) => ({ id, height: 100, turn: id % 3 === 0 })));
  self.add = (row, first) => setRows((rows) => (first ? [row, ...rows] : [...rows, row]));
  self.grow = (height) => setRows((rows) => rows.with(-1, { ...rows.at(-1), height }));`;

onEachStage("a message scroller", (stage) => {
  const show = (props = "") =>
    stage.show(
      `<MessageScrollerProvider ${props}><div className="h-[300px]"><MessageScroller><MessageScrollerViewport id="view">
        <MessageScrollerContent className="gap-0">{rows.map(({ id, height, turn }) =>
          <MessageScrollerItem key={id} messageId={"m" + id} scrollAnchor={turn} style={{ height }} />)}
        </MessageScrollerContent></MessageScrollerViewport><MessageScrollerButton id="latest" behavior="instant" />
      </MessageScroller></div><Outline /></MessageScrollerProvider>`,
      { head: HEAD, body: BODY },
    );
  const run = (fn) => stage.page.inFrame(fn);
  const at = (top) =>
    stage.page.waitInFrame((top) => Math.round(document.getElementById("view").scrollTop) === top, top);
  const outline = (text) => stage.screen.sees("#outline", text);

  test("it opens at the end, at the start, or at a last turn that does not fit", async () => {
    await show();
    await at(700);
    await show(`defaultScrollPosition="start"`);
    await outline("m0 of m0,m1,m2.");
    await stage.show(`<MessageScrollerProvider defaultScrollPosition="last-anchor"><MessageScroller className="h-[300px]">
      <MessageScrollerViewport id="view"><MessageScrollerContent className="gap-0"><MessageScrollerItem className="h-[500px]" />
      <MessageScrollerItem scrollAnchor className="h-[500px]" /></MessageScrollerContent></MessageScrollerViewport></MessageScroller></MessageScrollerProvider>`);
    await at(500 - 64);
  });

  test("a new turn goes near the top, and its reply is followed once it fills the view", async () => {
    await show("autoScroll scrollPreviousItemPeek={20}");
    await run(() => self.add({ id: 10, height: 50, turn: true }));
    await at(980);
    await run(() => self.add({ id: 11, height: 100 }));
    await outline("m10 of m9,m10,m11.");
    await at(980);
    await run(() => self.grow(500));
    await at(1250);
  });

  test("a reader who scrolled away is left there, until the button is pressed", async () => {
    await show("autoScroll");
    await stage.screen.sees("#latest[inert]");
    await run(() => void (document.getElementById("view").scrollTop = 200));
    await outline("m0 of m2,m3,m4.");
    await run(() => self.grow(400));
    await stage.page.waitInFrame(() => document.getElementById("view").scrollHeight === 1300);
    await stage.screen.sees("#latest[data-active=true]");
    await at(200);
    await stage.page.clickIn("#latest");
    await at(1000);
    await run(() => self.grow(600));
    await at(1200);
  });

  test("earlier messages load above without moving what is being read", async () => {
    await show(`defaultScrollPosition="start"`);
    await run(() => self.add({ id: -1, height: 250, turn: true }, true));
    await at(250);
  });

  test("it jumps to a message, and says when there is none", async () => {
    await show("scrollMargin={10}");
    assert.equal(await run(() => self.commands.scrollToMessage("m3")), true);
    await at(290);
    await run(() => self.commands.scrollToMessage("m5", { align: "center" }));
    await at(400);
    assert.equal(await run(() => self.commands.scrollToMessage(`no"such`)), false);
  });
});
