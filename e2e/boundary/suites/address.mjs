// `location`: an address that works as a base, follows the history and the routers, and reloads.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { plain } from "../screen.mjs";

const HOME = "https://app.invalid/";

const RELOADS = [
  "location.reload()",
  "window.location.reload()",
  "document.location.reload()",
  "(window as any)?.location?.reload()",
  "const { location: place } = window; place.reload()",
  "history.go(0)",
  "location.href = location.href",
  "window.location = window.location.pathname",
  `location.assign("/")`,
  "location.replace(document.URL)",
];

const ROUTES = `[{ path: "*", element: <Page /> }]`;
/** For each: the app, and what it puts before a path. */
const ROUTERS = {
  BrowserRouter: [`export default () => <R.BrowserRouter><Page /></R.BrowserRouter>;`, ""],
  HashRouter: [`export default () => <R.HashRouter><Page /></R.HashRouter>;`, "#/"],
  createBrowserRouter: [
    `const router = R.createBrowserRouter(${ROUTES}); export default () => <R.RouterProvider router={router} />;`,
    "",
  ],
  "no router above the hooks": [`export default Page;`, ""],
};

export function addressSuite(screen) {
  describe("the address", () => {
    const shows = (text) =>
      screen.becomes(() => screen.page.inFrame(() => document.querySelector("h1")?.textContent), text);
    before(() => screen.mount());

    it("is a base for URLs, and tells nothing of the host's", async () => {
      await screen.render(
        plain(
          `<a href="docs?page=2">Docs</a>`,
          `
        const bases = [location, location.href, location.origin, window.location.href, self.location.origin,
          document.location, document.baseURI, document.URL, import.meta.url, $("a").href];
        log.push(...new Set(bases.map((base) => new URL("/invite?code=42", base).href)));
        log.push(\`\${location.protocol}//\${location.host}\${location.pathname}\`, $("a").search, location === window.location);`,
        ),
      );
      await screen.logs([`${HOME}invite?code=42`, HOME, "?page=2", true]);
    });

    it("follows the history, stays through an edit, and starts at home for a fresh render", async () => {
      const edit = (source) => screen.page.run((text) => window.sandbox.render(text), source);
      const app = (more = "") =>
        `export default () => <h1>{location.pathname + location.search + location.hash}</h1>; ${more}`;
      await screen.render(
        app(`history.pushState(null, "", "/shop/"); history.pushState(null, "", "lamps?sort=price#top");`),
      );
      await shows("/shop/lamps?sort=price#top");
      await assert.rejects(edit(app(`history.pushState(null, "", "/lost"); throw new Error("no");`)));
      await edit(app(`addEventListener("popstate", () => self.log.push(location.href));`));
      await shows("/shop/lamps?sort=price#top");
      await screen.page.inFrame(() => history.back());
      await screen.logs([`${HOME}shop/`]);
      await screen.render(app());
      await shows("/");
    });

    it("moves to a fragment without loading again", async () => {
      await screen.render(
        plain(
          `<p id="end">End</p>`,
          `
        addEventListener("hashchange", (event) => log.push(event.newURL, document.querySelector(":target").id));
        location.href = location.href + "#end";`,
        ),
      );
      await screen.logs([`${HOME}#end`, "end"]);
    });

    it("starts the screen again on each kind of reload, with its storage, and adds nothing to undo", async () => {
      await screen.mount();
      await screen.render(`import { useState } from "react";
        localStorage.loads = Number(localStorage.loads ?? 0) + 1;
        const reloads = [${RELOADS.map((code) => `() => { ${code}; }`)}];
        export default function Game() {
          const [points, setPoints] = useState(0);
          return <><h1>{points} {localStorage.loads}</h1><button id="score" onClick={() => setPoints(1)}>Score</button>
            <button id="again" onClick={reloads[localStorage.loads - 1]}>Again</button></>;
        }`);
      for (let loads = 1; loads <= RELOADS.length; loads++) {
        await screen.page.clickIn("#score");
        await shows(`1 ${loads}`);
        await screen.page.clickIn("#again");
        await shows(`0 ${loads + 1}`);
      }
      assert.deepEqual(await screen.faults(), []);
      assert.equal(await screen.page.run(() => window.sandbox.canUndo), false);
    });

    it("stops a screen that reloads as it starts, and leaves it showing", async () => {
      await screen.show(plain("<h1>Again</h1>", "location.reload();"));
      await screen.reports(/keeps reloading itself/);
      await shows("Again");
      await screen.mount();
    });

    it("loads again with a new query, and takes any other address as a link", async () => {
      await screen.render(`export default () => <><h1>{new URLSearchParams(location.search).get("page") ?? "1"}</h1>
        <button id="next" onClick={() => (location.search = "page=2")}>Next</button>
        <button id="mail" onClick={() => (window.location.href = "mailto:ada@app.invalid")}>Mail</button>
        <button id="away" onClick={() => location.assign("/signup")}>Sign up</button></>;`);
      await screen.page.clickIn("#next");
      await shows("2");
      await screen.page.clickIn("#mail");
      await screen.reports(/Opening mailto:ada@app.invalid needs the capability "links.open"/);
      await screen.page.clickIn("#away");
      await screen.reports(/There is no page at \/signup\./);
      await shows("2");
    });

    for (const [name, [app, prefix]] of Object.entries(ROUTERS)) {
      it(`agrees with ${name}, which stays where it is through a reload`, async () => {
        await screen.show(`import * as R from "react-router-dom";
          const loads = (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1);
          function Page() {
            const { pathname, search } = R.useLocation();
            const navigate = R.useNavigate();
            return <><h1>{loads} {pathname + search} {window.location.href}</h1><R.Link id="link" to="/a?x=1">A</R.Link>
              <a id="plain" href={location.origin + "/b"}>B</a><button id="again" onClick={() => navigate(0)}>Again</button>
              <button id="load" onClick={() => (location.href = "/?done")}>Home</button></>;
          }
          ${app}`);
        await screen.page.clickIn("#link");
        await shows(`1 /a?x=1 ${HOME}${prefix}a?x=1`);
        await screen.page.clickIn("#plain");
        await shows(`1 /b ${HOME}${prefix}b`);
        await screen.page.clickIn("#again");
        await shows(`2 /b ${HOME}${prefix}b`);
        await screen.page.clickIn("#load");
        await shows(prefix ? `3 / ${HOME}?done#/` : `3 /?done ${HOME}?done`);
        assert.deepEqual(await screen.faults(), []);
      });
    }
  });
}
