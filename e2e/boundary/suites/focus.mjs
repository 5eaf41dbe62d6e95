// The keyboard stays where the person put it.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { hostPage, TELL } from "../host-page.mjs";
import { plain } from "../screen.mjs";

const MARKUP = `<label for="name">Name</label><input id="name" value="Ada"><textarea>text</textarea>
  <form><input required></form><svg tabindex="0"></svg><dialog><input></dialog>
  <div id="tip" popover><input autofocus></div><button popovertarget="tip">Tip</button><a href="#name">Up</a>`;

const TAKERS = {
  focus: `$("#name").focus()`,
  "focus on a drawing": `$("svg").focus()`,
  "window.focus": `window.focus()`,
  select: `$("#name").select(); $("textarea").select()`,
  showModal: `$("dialog").showModal()`,
  "show and close": `$("dialog").show(); $("dialog").close()`,
  showPopover: `$("#tip").showPopover()`,
  "a click on a popover's button": `$("button").click()`,
  "a click on a label": `$("label").click()`,
  "a form that is not valid": `$("form").requestSubmit()`,
  "a # link": `$("a").click()`,
  "location.hash": `location.hash = "name"`,
  alert: `alert("Hello")`,
  prompt: `prompt("Name?", "Ada")`,
};

const form = (title, effect = "tell();") => `import { useEffect } from "react"; ${TELL}
  export default function Form() {
    useEffect(() => { document.title = "${title}"; ${effect} }, []);
    return <form><h1>${title}</h1><input key="${title}" autoFocus /></form>;
  }`;

const DIALOG = `import { Dialog, DialogContent, DialogTitle } from "@/components/ui/dialog"; ${TELL}
  export default () => <><button>Behind</button><Dialog defaultOpen><DialogContent onOpenAutoFocus={() => tell()}>
    <DialogTitle>Welcome</DialogTitle><input /></DialogContent></Dialog></>;`;

export function focusSuite(screen) {
  describe("the host's focus", () => {
    const host = hostPage(screen);
    const active = () => screen.page.inFrame(() => document.activeElement.id);
    const assertUndisturbed = async () => {
      await screen.page.type("hi");
      await screen.becomes(host.state, { focus: "host", typed: "hi", scrollY: 0 });
    };
    before(async () => {
      // WebKit holds a frame back by itself, but only until the person has first been in it.
      await screen.show(plain("<input>"));
      await screen.page.clickIn("input");
      await screen.page.type("a");
    });

    for (const [name, code] of Object.entries(TAKERS)) {
      it(`is not taken by ${name}`, async () => {
        await host.enter();
        await screen.render(
          plain(
            MARKUP,
            `${TELL} const take = () => { ${code} };
          take(); setTimeout(() => { take(); tell(); });`,
          ),
        );
        await host.told();
        await assertUndisturbed();
      });
    }

    it("is not taken by a render, an edit, a stream or a render that fails", async () => {
      const failing = form("Broken", `document.querySelector("input").focus(); throw new Error("no");`);
      const steps = [
        () => screen.render(form("First")),
        () => screen.page.run((source) => window.sandbox.render(source), form("Second")),
        () =>
          screen.page.run(async (source) => {
            async function* chunks() {
              for (const chunk of source.match(/[^]{1,40}/g))
                yield await new Promise((go) => setTimeout(go, 20, chunk));
            }
            await window.sandbox.renderStream(chunks());
          }, form("Third")),
        () => screen.render(DIALOG),
      ];
      for (const step of steps) {
        await host.enter();
        await step();
        await host.told();
        await assertUndisturbed();
      }
      await host.enter();
      await screen.render(failing).catch(() => {});
      await assert.rejects(screen.render(plain("<input>", `$("input").focus(); throw new Error("no");`)), /no/);
      await assertUndisturbed();
    });

    it("leaves the rest of what those calls do", async () => {
      await host.enter();
      await screen.render(
        plain(
          MARKUP,
          `${TELL}
        $("#name").select(); $("a").click(); $("#tip").showPopover();
        const seen = [$("#name").selectionStart, $("#name").selectionEnd, $("#tip").matches(":popover-open")];
        $("dialog").showModal();
        tell([...seen, $("dialog").matches(":modal"), $("form").reportValidity(), !!document.querySelector("[inert]")]);`,
        ),
      );
      assert.deepEqual(await host.told(), [0, 3, true, true, false, false]);
    });

    it("moves as usual once the person is in the frame, and no longer when they have left", async () => {
      await host.enter();
      await screen.render(
        plain(
          `<button>Go</button><input id="next">`,
          `${TELL}
        $("button").onpointerdown = (event) => event.preventDefault();
        $("button").onclick = () => setTimeout(() => { setInterval(() => $("#next").focus(), 10); tell(); });
        $("#next").oninput = () => tell($("#next").value);`,
        ),
      );
      await screen.page.clickIn("button");
      await host.told();
      await screen.page.type("x");
      assert.equal(await host.told(), "x");
      await host.enter();
      await assertUndisturbed();
    });

    it("goes to what asked for it when the person comes, unless they choose something else", async () => {
      const game = plain(
        `<p>Use the keys</p><input id="other"><div id="board" tabindex="-1">Board</div>`,
        `$("#board").focus();`,
      );
      for (const [pressed, focused] of [
        ["p", "board"],
        ["#other", "other"],
      ]) {
        await host.enter();
        await screen.render(game);
        await screen.page.clickIn(pressed);
        await screen.becomes(active, focused);
      }
    });
  });
}
