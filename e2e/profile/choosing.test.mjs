// The combobox, the questionnaire, and the props that shadcn/ui has from Base UI.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachStage } from "./stage.mjs";

const list = (label = "item") => `<ComboboxEmpty>Nothing</ComboboxEmpty>
  <ComboboxList>{(item) => <ComboboxItem key={${label}} value={item}>{${label}}</ComboboxItem>}</ComboboxList>`;
const INSECTS = `items={["ant", "bee", "beetle"]} onValueChange={say}`;

const QUESTIONS = (props = "") => `<Questionnaire shortcuts="letters" ${props}
  onSubmit={(event) => (event.preventDefault(), say(new URLSearchParams(new FormData(event.currentTarget))))}>
  <QuestionnaireProgress />
  <QuestionnaireItem name="pet" required><QuestionnaireTitle>Pet</QuestionnaireTitle><QuestionnaireChoices>
    <QuestionnaireChoice value="cat">Cat</QuestionnaireChoice><QuestionnaireChoice value="dog">Dog</QuestionnaireChoice>
    <QuestionnaireInput id="other" /></QuestionnaireChoices><QuestionnaireError /></QuestionnaireItem>
  <QuestionnaireItem name="never" disabled><QuestionnaireChoice value="x" defaultChecked /></QuestionnaireItem>
  <QuestionnaireItem name="food" multiple><QuestionnaireTitle>Food</QuestionnaireTitle>
    <QuestionnaireChoice value="fish">Fish</QuestionnaireChoice><QuestionnaireChoice value="rice">Rice</QuestionnaireChoice>
  </QuestionnaireItem>
  <QuestionnaireActions><button id="reset" type="reset">Reset</button><QuestionnairePrevious id="back" /><QuestionnaireSkip id="skip" /><QuestionnaireNext id="next" />
    <QuestionnaireSubmit id="send" /></QuestionnaireActions></Questionnaire>`;

onEachStage("choosing", (stage) => {
  const { show, keys, focused, said } = stage;
  const sees = (...args) => stage.screen.sees(...args);
  const click = (selector) => stage.page.clickIn(selector);
  const options = (text) =>
    stage.page.waitInFrame(
      (text) => Array.from(document.querySelectorAll("[role=option]"), (option) => option.textContent).join() === text,
      text,
    );

  test("a combobox filters, chooses by keyboard and clears", async () => {
    await show(
      `<Combobox ${INSECTS}><ComboboxInput showClear /><ComboboxContent>${list()}</ComboboxContent></Combobox>`,
    );
    await keys("Tab", "b");
    await options("bee,beetle");
    await keys("z");
    await sees("[role=status]", "Nothing");
    await keys("Backspace");
    await options("bee,beetle");
    await keys("ArrowDown");
    await sees("[role=option][data-highlighted]", "bee");
    await keys("Enter");
    await said("bee");
    await click("[aria-label=Clear]");
    await said("null");
  });

  test("a combobox of objects shows and filters by `itemToStringValue`", async () => {
    await show(
      `<Combobox items={bugs} itemToStringValue={(bug) => bug.name} onValueChange={(bug) => say(bug.legs)}>
      <ComboboxInput /><ComboboxContent>${list("item.name")}</ComboboxContent></Combobox>`,
      { head: `const bugs = [{ name: "ant", legs: 6 }, { name: "spider", legs: 8 }];` },
    );
    await keys("Tab", "s");
    await options("spider");
    await click("[role=option]");
    await said("8");
    await stage.page.waitInFrame(() => document.querySelector("[role=combobox]").value === "spider");
  });

  test("a combobox with chips adds and removes", async () => {
    await show(
      `<Combobox multiple defaultValue={["ant"]} ${INSECTS}><ComboboxChips ref={anchor}>
      <ComboboxValue>{(all) => all.map((one) => <ComboboxChip key={one}>{one}</ComboboxChip>)}</ComboboxValue>
      <ComboboxChipsInput /></ComboboxChips><ComboboxContent anchor={anchor}>${list()}</ComboboxContent></Combobox>`,
      {
        head: `import { useComboboxAnchor } from "@/components/ui/combobox";`,
        body: `const anchor = useComboboxAnchor();`,
      },
    );
    await click("[role=combobox]");
    await click("[role=option]:last-child");
    await said("ant,beetle");
    await click("[aria-label=Remove]");
    await said("beetle");
  });

  for (const [kind, parts] of Object.entries({
    "a field": `<ComboboxInput id="open" /><ComboboxContent>${list()}</ComboboxContent>`,
    "a button": `<ComboboxTrigger id="open" render={<Button />}><ComboboxValue /></ComboboxTrigger>
      <ComboboxContent><ComboboxInput showTrigger={false} />${list()}</ComboboxContent>`,
  })) {
    test(`in a dialog, a combobox from ${kind} takes keys, clicks and the first Escape`, async () => {
      await show(`<Dialog><DialogTrigger>a</DialogTrigger><DialogContent id="dialog"><DialogTitle>b</DialogTitle>
        <Combobox ${INSECTS}>${parts}</Combobox></DialogContent></Dialog>`);
      await keys("Tab", "Enter");
      await focused("#open");
      await click("#open");
      await options("ant,bee,beetle");
      await focused("input[role=combobox]");
      await keys("t");
      await options("ant,beetle");
      await click("[role=option]:last-child");
      await said("beetle");
      await sees("#open[aria-expanded=false]");
      await click("#open");
      await sees("#open[aria-expanded=true]");
      await keys("Escape");
      await sees("#dialog[data-state=open] #open[aria-expanded=false]");
      await keys("Escape");
      await stage.screen.gone("#dialog");
    });
  }

  test("a questionnaire refuses to pass a required question, and is answered by keyboard", async () => {
    await show(QUESTIONS());
    await sees("[role=progressbar]", "Question 1 of 2");
    await click("#next");
    await sees("[role=alert]:not([hidden])", "Answer this question");
    await focused("[value=cat]");
    await keys("b", "Enter");
    await focused("fieldset", "Food");
    await keys("a", "b", "Enter");
    await said("pet=dog&food=fish&food=rice");
  });

  test("free text replaces a choice, and a skipped question is left out", async () => {
    await show(QUESTIONS());
    await click("[value=cat]");
    await click("#other");
    await keys("b", "a", "t", "Enter");
    await click("[value=fish]");
    await click("#skip");
    await said("pet=bat");
    await click("#back");
    await click("[value=dog]");
    await click("#next");
    await click("[value=rice]");
    await click("#send");
    await said("pet=dog&food=rice");
  });

  test("a questionnaire goes back to a question that was passed over, and resets", async () => {
    await show(QUESTIONS(`defaultItem="food"`));
    await click("[value=fish]");
    await click("#send");
    await focused("[value=cat]");
    await click("#reset");
    await sees("fieldset[data-active][data-status=unanswered]", "Food");
    await stage.screen.gone("[data-invalid], label[data-checked]");
    assert.equal(await stage.screen.text("output"), "");
  });

  test("`render` draws a part as another element, with the handlers of both", async () => {
    await show(`<Button id="link" nativeButton={false} render={<a href="#a" />}>a</Button>
      <Popover><PopoverTrigger render={<Button id="open" onClick={() => say("pressed")} />}>Open</PopoverTrigger>
      <PopoverContent side="inline-end"><PopoverHeader><PopoverTitle>Title</PopoverTitle></PopoverHeader></PopoverContent></Popover>`);
    await sees("a#link.bg-primary", "a");
    await stage.screen.gone("button button");
    await click("#open");
    await said("pressed");
    await sees("[role=dialog][data-side=right]", "Title");
  });

  const TOGGLES = `onValueChange={(value) => say(JSON.stringify(value))}><ToggleGroupItem value="a" /><ToggleGroupItem id="b" value="b" /></ToggleGroup>`;
  for (const [props, expected] of [
    [`defaultValue={["a"]}`, `["b"]`],
    [`multiple defaultValue={["a"]}`, `["a","b"]`],
    [`defaultValue="a"`, `"b"`],
  ]) {
    test(`a toggle group with ${props} gives ${expected}`, async () => {
      await show(`<ToggleGroup ${props} ${TOGGLES}`);
      await click("#b");
      await said(expected);
    });
  }

  test("a select's item with no value is its placeholder, and gives null", async () => {
    await show(
      `<Select items={items} onValueChange={say}><SelectTrigger><SelectValue /></SelectTrigger><SelectContent>
      {items.map((item) => <SelectItem key={item.label} value={item.value}>{item.label}</SelectItem>)}</SelectContent></Select>`,
      { head: `const items = [{ label: "Any", value: null }, { label: "Ants", value: "a" }];` },
    );
    await sees("[role=combobox][data-placeholder]", "Any");
    await keys("Tab", "Enter");
    await focused("[role=option]", "Any");
    await keys("Enter");
    await said("null");
  });

  test("a native select reports its choice", async () => {
    await show(`<NativeSelect size="sm" onChange={(event) => say(event.target.value)}><NativeSelectOption>a</NativeSelectOption>
      <NativeSelectOptGroup label="More"><NativeSelectOption>b</NativeSelectOption></NativeSelectOptGroup></NativeSelect>`);
    await keys("Tab", "b");
    await said("b");
  });

  test("a progress bar is named by its label, and shows its value", async () => {
    await show(`<Progress value={3} max={4}><ProgressLabel>Upload</ProgressLabel><ProgressValue /></Progress>`);
    await sees("[role=progressbar][aria-labelledby]", "Upload75%");
  });

  test("toast.add shows a toast, whose action runs", async () => {
    await show(
      `<button id="go" onClick={() => toast.add({ title: "Saved", type: "success", timeout: 0,
      actionProps: { children: "Undo", onClick: () => say("undone") } })}>a</button>`,
      { head: `import { toast } from "sonner";` },
    );
    await click("#go");
    await sees("li[data-type=success]", "Saved");
    await stage.boxes("li[data-mounted=true] button");
    await click("li button");
    await said("undone");
  });
});
