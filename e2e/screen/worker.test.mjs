// With `worker: true` the wasm runs off the page's thread, and nothing else is different.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { closeBrowser, engines, openPage } from "../harness/index.mjs";
import { COUNTER, Screen } from "./suite.mjs";

const PROJECT = {
  entry: "App.tsx",
  files: {
    "App.tsx": `import { Label } from "./Label"; import Counter from "./Counter";
export default () => <main><Label>Stock ☕</Label><Counter /><a onClick={() => null.price}>Sell</a></main>;`,
    "Label.tsx": "export const Label = ({ children }) => <h1>{children}</h1>;",
    "Counter.tsx": COUNTER,
  },
};

/** In the page: notes every worker, and every use of WebAssembly on the page's own thread. */
function spy() {
  Object.assign(self, { workers: [], wasmUses: [] });
  self.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      self.workers.push(this);
    }
  };
  for (const name of ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]) {
    const real = WebAssembly[name];
    WebAssembly[name] = (...args) => (self.wasmUses.push(name), real(...args));
  }
}

/** In the page: all that a host can ask of the wasm, and what came of each. */
async function exercise(project) {
  const { sandbox, viv, seen } = self;
  const log = [];
  const note = async (work) => {
    const outcome = await work.catch(({ name, code, message, data }) => ({ name, code, message, data }));
    log.push(JSON.parse(JSON.stringify(outcome, (key, value) => (["timings", "ref"].includes(key) ? 0 : value))));
    return outcome;
  };
  const withFile = (name, text) => ({ ...project, files: { ...project.files, [name]: text } });

  await note(sandbox.render(project));
  const { id } = (await note(sandbox.listIds())).find(({ tag }) => tag === "h1");
  const context = await note(sandbox.createEditContext([id]));
  await note(viv.formatEditContext(new Proxy(context, {})));
  await note(viv.formatEditContext(context, { maxChars: 1 }));
  await note(sandbox.elementsAt(project.files["Label.tsx"].indexOf("<h1"), "Label.tsx"));
  await note(sandbox.applyEdit(id, { text: "Sold" }));
  await note(sandbox.applyEdit(id, { text() {} }));
  await note(sandbox.undo());
  await note(sandbox.render(withFile("Label.tsx", "export const Label = () => <h1>;")));
  await note(sandbox.render(withFile("Label.tsx", "export const Label = () => missing();")));
  await note(sandbox.render({ files: { "App.tsx": 1 } }));
  const blocked = `import { useEffect } from "react";
export function Label() { useEffect(() => void fetch("/orders").catch(() => {}), []); return <h1 />; }`;
  await note(sandbox.render(withFile("Label.tsx", blocked)));
  log.push(seen.faults.slice());
  const { "App.tsx": entry, ...files } = project.files;
  await note(sandbox.renderStream([entry.slice(0, 90), entry.slice(90)], { files }).then((it) => it.diagnostics));
  await note(sandbox.listIds());
  return log;
}

for (const engine of engines) {
  describe(engine, () => {
    after(() => closeBrowser(engine));

    async function open(t, site) {
      const screen = new Screen(await openPage(engine, site), engine);
      t.after(() => screen.page.close());
      await screen.page.run(spy);
      return screen;
    }
    const spied = ({ page }) => page.run(() => ({ workers: self.workers.length, wasmUses: self.wasmUses }));

    test("every result is the same, and the page's thread runs no wasm", async (t) => {
      const [inWorker, inPage] = [await open(t), await open(t)];
      await inPage.start({ worker: false });
      const expected = await inPage.page.run(exercise, PROJECT);
      assert.equal(expected[6].source.files["App.tsx"], PROJECT.files["App.tsx"].replace("Stock ☕", "Sold"));
      assert.equal(expected.at(-3)[0].file, "Label.tsx");
      assert.equal((await spied(inPage)).workers, 0);

      await inWorker.start({ worker: true });
      assert.ok(!inWorker.page.requests.some((path) => path.endsWith(".wasm")));
      assert.deepEqual(await inWorker.page.run(exercise, PROJECT), expected);
      assert.deepEqual(await spied(inWorker), { workers: 1, wasmUses: [] });
    });

    test("preload and every sandbox share one worker and one download", async (t) => {
      const screen = await open(t);
      await screen.page.run(async () => {
        const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
        await (await import("vivarium-oxc")).preload({ profile: await loadReactProfile(), worker: true });
      });
      const downloads = () => screen.page.requests.filter((path) => path.endsWith(".wasm")).length;
      assert.equal(downloads(), 1);
      for (const name of ["One", "Two"]) {
        await screen.start({ worker: true });
        await screen.render(`export default () => <p>${name}</p>`);
        assert.equal(await screen.text(), name);
      }
      assert.deepEqual([await spied(screen), downloads()], [{ workers: 1, wasmUses: [] }, 1]);
    });

    test("a worker that dies is replaced, and the screen keeps its state and its ids", async (t) => {
      const screen = await open(t);
      await screen.start({ worker: true });
      await screen.render(PROJECT);
      await screen.press("button");
      const id = await screen.id("h1");
      const deaths = [
        () => self.workers.at(-1).terminate(),
        () => void self.workers.at(-1).dispatchEvent(new ErrorEvent("error", { message: "Out of memory" })),
      ];
      for (const [round, die] of deaths.entries()) {
        await screen.page.run(die);
        await screen.sandbox.applyEdit(id, { text: `Life ${round}` });
        assert.equal(await screen.text("main"), `Life ${round}Count 1Sell`);
        assert.equal(await screen.id("h1"), id);
      }
      assert.ok((await spied(screen)).workers > deaths.length);
    });

    test("the wasm may be a URL, a Response, bytes or a module, and a wrong one is named", async (t) => {
      const screen = await open(t);
      const outcomes = await screen.page.run(async () => {
        const { start } = await import("/repo/e2e/screen/page.js");
        const bytes = await (await fetch("/dist/viv.wasm")).arrayBuffer();
        const right = ["dist/viv.wasm", await fetch("/dist/viv.wasm"), bytes, await WebAssembly.compile(bytes)];
        const all = [];
        for (const wasm of [...right, new URL("/none.wasm", location), await fetch("/none.wasm"), 7]) {
          await start({ profile: null, worker: true, wasm });
          const rendering = self.sandbox.render("export default (root) => { root.textContent = 'Text'; }");
          all.push(await rendering.then(({ revision }) => revision, String));
        }
        return all;
      });
      assert.deepEqual(outcomes.slice(0, 4), [1, 1, 1, 1]);
      assert.match(outcomes[4], /could not load http:.*\/none\.wasm: the answer was 404/);
      assert.match(outcomes[5], /the answer was 404/);
      assert.match(outcomes[6], /TypeError: `wasm` must be a URL/);
    });

    test("a profile's own transform runs on the page, once for each script", async (t) => {
      const screen = await open(t);
      const { calls, refusal } = await screen.page.run(async () => {
        const seen = [];
        const transform = (code) => {
          seen.push(code);
          if (code.includes("GOTO")) throw new Error("No jumps");
          return code.replace("SAY", "export default");
        };
        const { start } = await import("/repo/e2e/screen/page.js");
        await start({ worker: true, profile: { name: "words", transform } });
        const main = `import word from "./word.js"; import "./a.css"; SAY (root) => { root.textContent = word; }`;
        const render = (word) =>
          self.sandbox.render({ entry: "main.js", files: { "main.js": main, "a.css": "p {}", "word.js": word } });
        await render(`SAY "One"`);
        await render(`SAY "Two"`);
        return { refusal: await render("GOTO").catch(({ data }) => data.diagnostics[0]), calls: seen.slice(1) };
      });
      assert.equal(await screen.text(), "Two");
      assert.deepEqual(calls, [`SAY "One"`, `SAY "Two"`, "GOTO"]);
      assert.deepEqual([refusal.code, refusal.file], ["profile-transform", "word.js"]);
      assert.match(refusal.message, /No jumps/);
    });

    for (const [policy, cause] of [
      ["worker-src 'none'", /could not start its worker.*`blob:` in `worker-src`/],
      ["script-src 'self' blob: 'unsafe-inline'", /'wasm-unsafe-eval'/],
    ]) {
      test(`under ${policy}, the error names what to allow`, async (t) => {
        const screen = await open(t, { headers: { "Content-Security-Policy": policy } });
        await assert.rejects(screen.start({ worker: true }), cause);
        await assert.rejects(screen.render(COUNTER), cause);
      });
    }
  });
}
