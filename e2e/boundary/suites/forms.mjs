import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { plain } from "../screen.mjs";

const LOG_SUBMITS = `root.addEventListener("submit", (event) => {
  event.preventDefault();
  log.push(new URLSearchParams(new FormData(event.target, event.submitter)).toString());
});`;

export function formSuite(screen) {
  describe("forms", () => {
    before(() => screen.mount({ react: true }));
    const click = (selector) => screen.page.clickIn(selector);
    const enter = async (selector, text) => {
      await click(selector);
      await screen.page.type(text);
      await screen.page.press("Enter");
    };

    it("submit once by button, by Enter and by requestSubmit, and only when valid", async () => {
      const markup = `<form id="f"><input name="action" required><button name="by" value="one"><b>Send</b></button>
        <button id="skip" formnovalidate>Draft</button></form>
        <input id="far" type="submit" form="f" name="far" value="yes">`;
      await screen.render(
        plain(
          markup,
          `${LOG_SUBMITS} $("input").oninvalid = (event) => { event.preventDefault(); log.push("invalid"); };`,
        ),
      );
      await click("b");
      await screen.page.inFrame(() => document.forms[0].requestSubmit());
      await click("#skip");
      await enter("input", "a");
      await click("b");
      await click("#far");
      // A script can overtake a click that is still on its way to the frame.
      await screen.page.waitInFrame(() => self.log.length >= 6);
      await screen.page.inFrame(() => document.forms[0].requestSubmit());
      await screen.logs([
        "invalid",
        "invalid",
        "action=",
        "action=a&by=one",
        "action=a&by=one",
        "action=a&far=yes",
        "action=a",
      ]);
      assert.deepEqual(await screen.faults(), []);
    });

    it("follow the browser's rules for Enter and for buttons that do not submit", async () => {
      const markup = `<form><input id="two" name="a"><input name="b"></form>
        <form><input id="off" name="c"><button disabled>Send</button></form>
        <form><textarea name="d"></textarea>
          <button id="other" type="button">x</button><button id="held">x</button></form>
        <form><input id="own" name="e"></form><form><input id="lone" name="f"><input type="checkbox"></form>`;
      const script = `$("#held").onclick = () => false; $("#own").onkeydown = (event) => event.key !== "Enter";`;
      await screen.render(plain(markup, LOG_SUBMITS + script));
      for (const field of ["#two", "#off", "textarea", "#own"]) await enter(field, "x");
      await click("#other");
      await click("#held");
      await enter("#lone", "x");
      await screen.logs(["f=x"]);
    });

    it("submit inside a modal that stops clicks, and run React's form actions", async () => {
      await screen.render(`import { useActionState } from "react";
        export default function App() {
          const [count, add] = useActionState(async (n, data) => (log.push("action " + data.get("name")), n + 1), 0);
          return <div onClick={(event) => event.stopPropagation()}>
            <form onSubmit={(event) => { event.preventDefault(); log.push("handler"); }}>
              <button id="plain">Go</button></form>
            <form action={add}><input name="name" /><button>Add</button>
              <button id="own" formAction={() => { log.push("own action"); }}>Other</button></form>
            <output>{count}</output>
          </div>;
        }`);
      await click("#plain");
      await enter("input", "Ada");
      await screen.page.waitInFrame(() => document.querySelector("output").textContent === "1");
      await click("#own");
      await screen.logs(["handler", "action Ada", "own action"]);
      assert.deepEqual(await screen.faults(), []);
    });

    it("close a dialog, and keep the screen when nothing prevents a submission", async () => {
      const markup = `<dialog open><form method="dialog"><button id="yes" value="yes">Yes</button></form></dialog>
        <form><button id="stay">Go</button></form><form action="/signup"><button id="away">Go</button></form>`;
      await screen.render(plain(markup, `$("dialog").onclose = (event) => log.push(event.target.returnValue);`));
      for (const button of ["#yes", "#stay", "#away"]) await click(button);
      await screen.reports(/form cannot be sent.*preventDefault/);
      await screen.logs(["yes"]);
    });
  });
}
