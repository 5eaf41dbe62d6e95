// confirm and prompt, from wherever a person's gesture leads.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";

/** An app whose `change` takes effect only if the person agrees. */
const asking = (imports, jsx, ask = `confirm("Sure?")`) => `import { useState } from "react"; ${imports}
  export default function App() {
    const [value, setValue] = useState("a");
    const change = (next) => { const answer = ${ask}; if (answer) { setValue(next); log.push(answer === true ? next : answer); } };
    return <div className="p-8 pt-48">${jsx}</div>;
  }`;
const from = (file, names) => `import { ${names} } from "@/components/ui/${file}";`;

const MENU = [
  from("dropdown-menu", "DropdownMenu, DropdownMenuTrigger, DropdownMenuContent, DropdownMenuItem"),
  `<DropdownMenu><DropdownMenuTrigger id="go">More</DropdownMenuTrigger><DropdownMenuContent>
    <DropdownMenuItem id="item" onSelect={() => change("b")}>Delete</DropdownMenuItem></DropdownMenuContent></DropdownMenu>`,
];
const SELECT = [
  from("select", "Select, SelectTrigger, SelectValue, SelectContent, SelectItem"),
  `<Select value={value} onValueChange={change}><SelectTrigger id="go"><SelectValue /></SelectTrigger>
    <SelectContent><SelectItem value="a">A</SelectItem><SelectItem id="item" value="b">B</SelectItem></SelectContent></Select>`,
];

/** Each has its imports, its JSX, and what the person does: a selector to click, or a key to press. */
const PLACES = {
  "a menu's onSelect": [...MENU, ["#go", "#item"]],
  "a select's onValueChange": [...SELECT, ["#go", "#item"]],
  "a tab, which also changes when it is focused": [
    from("tabs", "Tabs, TabsList, TabsTrigger"),
    `<Tabs value={value} onValueChange={change}><TabsList><TabsTrigger value="a">A</TabsTrigger>
      <TabsTrigger id="go" value="b">B</TabsTrigger></TabsList></Tabs>`,
    ["#go"],
  ],
  "a switch that keeps its own state": [
    from("switch", "Switch"),
    `<Switch id="go" onCheckedChange={(on) => change(on ? "b" : "off")} />`,
    ["#go"],
  ],
  "a command, by Enter": [
    from("command", "Command, CommandInput, CommandList, CommandItem"),
    `<Command><CommandInput data-go /><CommandList><CommandItem value="b" onSelect={change}>B</CommandItem></CommandList></Command>`,
    ["[data-go]", "Enter"],
  ],
  "a dialog that is closed by Escape": [
    from("dialog", "Dialog, DialogContent, DialogTitle"),
    `<Dialog open={value === "a"} onOpenChange={() => change("b")}><DialogContent><DialogTitle>Edit</DialogTitle>
      <input id="go" /></DialogContent></Dialog>`,
    ["#go", "Escape"],
  ],
  "a form library's handler": [
    `import { useForm } from "react-hook-form";`,
    `<form onSubmit={useForm().handleSubmit(() => change("b"))}><button id="go">Save</button></form>`,
    ["#go"],
  ],
  "a plain select": [
    "",
    `<input id="go" /><select value={value} onChange={(event) => change(event.target.value)}><option>a</option><option>b</option></select>`,
    ["#go", "Tab", "b"],
  ],
  "a plain checkbox": [
    "",
    `<input id="go" type="checkbox" onChange={(event) => change(event.target.checked ? "b" : "off")} />`,
    ["#go"],
  ],
  "a key that goes on to type": [
    "",
    `<input id="go" onKeyDown={(event) => event.key === "Enter" && change("b")} />`,
    ["#go", "Enter"],
  ],
  "a press": ["", `<p id="go" onPointerUp={() => change("b")}>Press</p>`, ["#go"]],
  "a modal <dialog>": [
    "",
    `<dialog ref={(node) => { node?.open || node?.showModal(); }} className="m-auto"><button id="go" onClick={() => change("b")}>Go</button></dialog>`,
    ["#go"],
  ],
  "a callback whose result the source's own component uses": [
    `const Leave = ({ onAsk }) => <button id="go" onClick={() => onAsk() && log.push("b")}>Leave</button>;`,
    `<Leave onAsk={() => confirm("Sure?")} />`,
    ["#go"],
  ],
};

export function questionSuite(screen) {
  describe("a question", () => {
    const buttons = () =>
      screen.page.inFrame(() =>
        [...document.querySelectorAll("[role=alertdialog] button")].map((each) => each.textContent),
      );
    const isAsked = () => screen.becomes(buttons, ["Cancel", "OK"]);
    const isOver = () => screen.becomes(buttons, []);
    const hasFocus = (selector) =>
      screen.page.waitInFrame((wanted) => document.activeElement.matches(wanted), selector);
    const perform = async (steps) => {
      for (const step of steps) await (/^[#[]/.test(step) ? screen.page.clickIn(step) : screen.page.press(step));
    };
    before(() => screen.mount());

    for (const [name, [imports, jsx, steps]] of Object.entries(PLACES)) {
      it(`is answered from ${name}`, async () => {
        await screen.render(asking(imports, jsx));
        await perform(steps);
        await isAsked();
        await screen.logs([]);
        await screen.page.clickIn("[role=alertdialog] button:last-of-type");
        await screen.logs(["b"]);
        await isOver();
      });
    }

    it("keeps the keyboard while a menu closes, and then hands it to the menu's button", async () => {
      await screen.render(asking(MENU[0], `<input id="start" />${MENU[1]}`, `prompt("Name?")`));
      await perform(["#start", "Tab"]);
      for (const [key, logged] of [
        ["Escape", []],
        ["Enter", ["new"]],
      ]) {
        await screen.page.press("Enter");
        await hasFocus("#item");
        await screen.page.press("Enter");
        await isAsked();
        await screen.page.waitInFrame(() => !document.querySelector("[role=menu]"));
        await screen.page.type("new");
        await screen.page.press(key);
        await isOver();
        await screen.logs(logged);
        await hasFocus("#go");
      }
    });

    it("is answered from a select by the keyboard alone", async () => {
      await screen.render(asking(SELECT[0], `<input id="start" />${SELECT[1]}`));
      await perform(["#start", "Tab", "Enter"]);
      await hasFocus("[role=option]");
      await screen.page.press("End");
      await hasFocus("#item");
      await screen.page.press("Enter");
      await isAsked();
      await screen.page.press("Enter");
      await screen.logs(["b"]);
    });

    it("leaves Enter and Escape to an input method while it composes", async () => {
      await screen.render(asking("", `<button id="go" onClick={() => change("b")}>Name</button>`, `prompt("Name?")`));
      await screen.page.clickIn("#go");
      await isAsked();
      await screen.page.type("yama");
      const cancelled = await screen.page.inFrame(() =>
        ["Enter", "Escape"].flatMap((key) =>
          [{ isComposing: true }, { keyCode: 229 }].map((sign) => {
            const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...sign });
            return !document.activeElement.dispatchEvent(event);
          }),
        ),
      );
      assert.deepEqual(cancelled, [false, false, false, false]);
      await screen.page.type("da");
      await screen.page.press("Enter");
      await screen.logs(["yamada"]);
    });
  });
}
