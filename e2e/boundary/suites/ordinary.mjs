// Storage, history, dialogs, images and the rest of what works with nothing granted.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { listen } from "../../harness/index.mjs";
import { plain } from "../screen.mjs";

export function ordinarySuite(screen) {
  describe("ordinary code", () => {
    let listener;
    before(async () => {
      listener = await listen();
      await screen.mount({ react: true });
    });
    after(() => listener.close());
    const dialog = () => screen.page.inFrame(() => document.querySelector("[role=alertdialog] p")?.textContent ?? null);
    const answer = (button) =>
      screen.page.clickIn(`[role=alertdialog] button:${button === "OK" ? "last" : "first"}-of-type`);

    it("has storage and cookies that behave as the browser's do, and outlive a revision", async () => {
      const exercise = `(store) => {
        store.clear();
        store.setItem("a", 1); store.b = { x: 1 }; store.setItem("getItem", "key"); store.setItem("__proto__", "p");
        const seen = [store.length, store.a, store.getItem("b"), store.getItem("getItem"), store.getItem("__proto__"),
          store.getItem("none"), typeof store.none, "a" in store, store.key(9), store instanceof Storage];
        store.removeItem("getItem"); store.removeItem("__proto__"); delete store.b;
        try { store.setItem("big", "x".repeat(6e6)); } catch (error) { seen.push(error.name); }
        return [...seen, JSON.stringify(store), store.key(0)];
      }`;
      const real = await screen.page.run(`() => (${exercise})(localStorage)`);
      await screen.render(
        plain(
          "",
          `log.push(...[localStorage, sessionStorage].map(${exercise}));
        const expired = ["c=; max-age=0", "d=4; expires=Thu, 01 Jan 1970 00:00:00 GMT"];
        for (const text of ["a=1; path=/", "b=x=y", "c=3", "a=2", ...expired]) {
          document.cookie = text;
        }`,
        ),
      );
      await screen.logs([real, real]);
      await screen.render(plain("", `log.push(localStorage.a, document.cookie);`));
      await screen.logs(["1", "a=2; b=x=y"]);
    });

    it("has a history and # links of its own, which leave the host's alone", async () => {
      const length = () => screen.page.run(() => history.length);
      const before = await length();
      await screen.render(
        plain(
          `<a href="#end">end</a><p style="height: 2000px"></p><p id="end">here</p>`,
          `
        addEventListener("hashchange", () => log.push("hash " + location.hash));
        addEventListener("popstate", (event) => event.state && log.push(event.state));
        history.pushState({ page: 1 }, "", "/one?x=1");
        history.pushState({ page: 2 }, "", "/two");
        log.push(history.state);`,
        ),
      );
      await screen.page.clickIn("a");
      await screen.page.waitInFrame(() => scrollY > 1000 && document.querySelector(":target")?.id === "end");
      await screen.logs([{ page: 2 }, "hash #end"]);
      await screen.page.inFrame(() => history.go(-2));
      await screen.logs([{ page: 2 }, "hash #end", { page: 1 }, "hash "]);
      assert.equal(await length(), before);
      await screen.page.inFrame(() => void (location.hash = "#/typed"));
      await screen.logs([{ page: 2 }, "hash #end", { page: 1 }, "hash ", "hash #/typed"]);
      assert.deepEqual(await screen.faults(), []);
    });

    it("routes with react-router, by its links, plain links and history.back", async () => {
      await screen.render(`import { BrowserRouter, Routes, Route, Link } from "react-router-dom";
        export default () => <BrowserRouter><Link id="link" to="/a">A</Link> <a id="plain" href="/b">B</a>
          <Routes>{["/", "/a", "/b"].map((path) => <Route key={path} path={path} element={<h1>{path}</h1>} />)}</Routes>
        </BrowserRouter>;`);
      const shows = (path) =>
        screen.becomes(() => screen.page.inFrame(() => document.querySelector("h1").textContent), path);
      await shows("/");
      await screen.page.clickIn("#link");
      await shows("/a");
      await screen.page.clickIn("#plain");
      await shows("/b");
      await screen.page.inFrame(() => history.back());
      await shows("/a");
      assert.deepEqual(await screen.faults(), []);
    });

    it("shows alert as text, and reports it", async () => {
      await screen.render(plain("", `alert("<b>Saved</b>"); log.push("went on");`));
      await screen.becomes(dialog, "<b>Saved</b>");
      await screen.reports(/alert\(\)/, "warning");
      assert.deepEqual(await screen.page.run(() => window.sandbox.listIds()), []);
      await answer("OK");
      await screen.becomes(dialog, null);
      await screen.logs(["went on"]);
    });

    it("answers confirm and prompt with cancel, and again with what the person then says", async () => {
      await screen.render(`export default () => <button id="go" onClick={() => {
        if (!confirm("Rename?")) return log.push(false);
        log.push(prompt("Name", "old"));
      }}>Rename</button>;`);
      await screen.page.clickIn("#go");
      await answer("Cancel");
      await screen.logs([false]);
      await screen.page.clickIn("#go");
      await answer("OK");
      await screen.becomes(dialog, "Name");
      await screen.page.type("new");
      await screen.page.press("Enter");
      await screen.logs([false, false, null, "new"]);
      await screen.page.clickIn("#go");
      await screen.logs([false, false, null, "new", false]);
      await screen.reports(/confirm\(\).*returned false/, "warning");
      await screen.reports(/prompt\(\).*returned null/, "warning");
    });

    it("gives confirm its answer even from a menu item that has gone by then", async () => {
      await screen.render(`import { DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuTrigger }
          from "@/components/ui/dropdown-menu";
        const remove = () => confirm("Delete?") && confirm("Really?") && log.push("deleted");
        export default () => <DropdownMenu><DropdownMenuTrigger id="more">More</DropdownMenuTrigger>
          <DropdownMenuContent><DropdownMenuItem onClick={remove}>Delete</DropdownMenuItem></DropdownMenuContent>
        </DropdownMenu>;`);
      await screen.page.clickIn("#more");
      await screen.page.clickIn("[role=menuitem]");
      await screen.page.waitInFrame(() => !document.querySelector("[role=menu]"));
      await answer("OK");
      await screen.becomes(dialog, "Really?");
      await answer("OK");
      await screen.logs(["deleted"]);
    });

    it("takes an answer over a modal that traps the focus, and leaves the modal open", async () => {
      await screen.render(`import { Dialog, DialogContent, DialogTitle } from "@/components/ui/dialog";
        export default () => <Dialog defaultOpen onOpenChange={() => log.push("closed")}><DialogContent>
          <DialogTitle>Edit</DialogTitle>
          <form onSubmit={(event) => { event.preventDefault(); log.push(prompt("Why?")); }}>
            <button id="save">Save</button></form>
        </DialogContent></Dialog>;`);
      await screen.page.clickIn("#save");
      await screen.becomes(dialog, "Why?");
      await screen.page.type("typo");
      await answer("OK");
      await screen.logs([null, "typo"]);
      await screen.page.clickIn("#save");
      await screen.becomes(dialog, "Why?");
      await screen.page.press("Escape");
      await screen.becomes(dialog, null);
      await screen.logs([null, "typo", null]);
    });

    it("draws placeholder and blocked images as boxes of the right size", async () => {
      const { url } = listener;
      const images = [
        [`src="/api/placeholder/200/120"`, [200, 120]],
        [`src="/api/placeholder/64/64" className="w-8 h-8"`, [32, 32]],
        [`src="/api/placeholder/800/400"`, [400, 200]],
        [`src="/api/placeholder/100/50" className="w-full"`, [400, 200]],
        [`src="/api/placeholder/120/40" className="h-5"`, [60, 20]],
        [`src="/placeholder.svg?height=30&width=90"`, [90, 30]],
        [`src="${url}/placehold/60x40/png?text=Hi"`, [60, 40]],
        [`src="${url}/picsum/id/237/70/50"`, [70, 50]],
        [`src="${url}/pravatar/48?img=3"`, [48, 48]],
        [`src="${url}/photo-1506?w=80&h=60&fit=crop" loading="lazy"`, [80, 60]],
        [`src="/logo.png" width={50} height={20}`, [50, 20]],
        [`src="${url}/team.jpg"`, [400, 300]],
      ];
      const tags = images.map(([props]) => `<img ${props} alt="Some long words" />`).join("");
      await screen.render(`export default () => <div className="w-[400px]">${tags}</div>;`);
      const sizes = () =>
        screen.page.inFrame(() => [...document.images].map((each) => [each.offsetWidth, each.offsetHeight]));
      assert.deepEqual(
        await sizes(),
        images.map(([, size]) => size),
      );
      await screen.reports(/Loading from http:\/\/127\.0\.0\.1:\d+ is blocked.*SVG or CSS/);
    });

    it("calls an image's fallback once, not for ever", async () => {
      await screen.render(`export default () => <img src="${listener.url}/a.png" onError={(event) => {
        log.push("failed");
        event.target.src = "${listener.url}/b.png";
        if (log.length > 1) setTimeout(() => log.push("later"), 200);
      }} />;`);
      await screen.logs(["failed", "failed", "later"]);
    });

    it("lets web fonts and placeholders fail quietly", async () => {
      await screen.render(`export default () => <div>
        <link rel="preconnect" href="${listener.url}" />
        <link rel="stylesheet" precedence="default" href="${listener.url}/fonts/css2?family=Inter" />
        <style>{\`@import url("${listener.url}/fonts/css2?family=Lora");
          @font-face { font-family: Own; src: url(${listener.url}/own.woff2) }
          p { font-family: Own, serif; width: 41px }\`}</style>
        <p>Text</p><img src="/api/placeholder/9/9" onLoad={() => log.push("loaded")} />
      </div>;`);
      await screen.page.waitInFrame(() => document.querySelector("p").offsetWidth === 41 && self.log.length);
      await screen.page.inFrame(() => document.fonts.ready.then(() => alert("done")));
      await screen.reports(/alert/, "warning");
      assert.deepEqual(
        (await screen.faults()).map(({ kind }) => kind),
        ["warning"],
      );
      assert.deepEqual(listener.http, []);
    });

    it("draws on a canvas and makes sound", async () => {
      await screen.render(
        plain(
          "<canvas></canvas>",
          `
        const pen = $("canvas").getContext("2d");
        pen.fillStyle = "#f00"; pen.fillRect(0, 0, 9, 9);
        const audio = new OfflineAudioContext(1, 441, 44100);
        const tone = audio.createOscillator();
        tone.connect(audio.destination); tone.start();
        const samples = (await audio.startRendering()).getChannelData(0);
        log.push([...pen.getImageData(1, 1, 1, 1).data], Math.max(...samples) > 0.9);
        log.push(typeof new AudioContext().createGain);`,
        ),
      );
      await screen.logs([[255, 0, 0, 255], true, "function"]);
    });

    it("reads a chosen file, and previews it where the host allows inline images", async () => {
      const source = plain(
        `<input type="file"><img><img>`,
        `
        $("input").onchange = async ({ target: { files: [file] } }) => {
          const reader = new FileReader();
          await new Promise((resolve) => { reader.onload = resolve; reader.readAsDataURL(file); });
          const [first, second] = root.querySelectorAll("img");
          [first.src, second.src] = [URL.createObjectURL(file), reader.result];
          const width = (img) => img.decode().then(() => img.offsetWidth, () => "box");
          log.push(file.name, await width(first), await width(second));
        };
        const chosen = new DataTransfer();
        const canvas = Object.assign(document.createElement("canvas"), { width: 7 });
        chosen.items.add(new File([await (await fetch(canvas.toDataURL())).blob()], "me.png", { type: "image/png" }));
        $("input").files = chosen.files;
        $("input").dispatchEvent(new Event("change"));`,
      );
      await screen.render(source);
      await screen.logs(["me.png", "box", "box"]);
      await screen.reports(/inlineSources\.images/);
      await screen.show(source, { inlineSources: { images: true } });
      await screen.logs(["me.png", 7, 7]);
      assert.deepEqual(await screen.faults(), []);
    });
  });
}
