// Runs screen tests in each engine: one page for a file, and a new sandbox for each test.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { closeBrowser, engines, openPage } from "../harness/index.mjs";

/** With `VIV_WORKER=1`, every sandbox has its wasm in a worker. */
const DEFAULTS = process.env.VIV_WORKER ? { worker: true } : {};

/** `always` are options for every sandbox. */
export function screenSuite(define, always = {}) {
  for (const engine of engines) {
    describe(engine, () => {
      let page;
      before(async () => (page = await openPage(engine)));
      after(() => closeBrowser(engine));
      define((name, ...rest) => {
        const [body, options = {}] = rest.reverse();
        test(name, async () => {
          const screen = new Screen(page, engine);
          await screen.start({ ...always, ...options });
          await body(screen);
        });
      });
    });
  }
}

export class Screen {
  constructor(page, engine) {
    this.page = page;
    this.engine = engine;
    /** Calls a method of the page's sandbox. */
    this.sandbox = new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...args) =>
            page.run(([name, given]) => self.sandbox[name](...given), [method, args]),
      },
    );
  }

  start(options) {
    const all = { ...DEFAULTS, ...options };
    return this.page.run(async (given) => (await import("/repo/e2e/screen/page.js")).start(given), all);
  }

  render(source, options = {}) {
    return this.sandbox.render(source, options);
  }

  /** The first diagnostic of a render that must fail, with the source text that its range covers. */
  async refused(source) {
    const error = await this.render(source).then(
      () => assert.fail("The render succeeded."),
      (thrown) => thrown,
    );
    assert.equal(error.code, -32002, error.message);
    const [diagnostic] = error.data.diagnostics;
    return { ...diagnostic, text: slice(source.files?.[diagnostic.file] ?? source, diagnostic.range) };
  }

  text(selector = "#vivarium-root") {
    return this.page.inFrame((query) => document.querySelector(query)?.textContent ?? null, selector);
  }

  waitForText(selector, text) {
    return this.page.waitInFrame(
      ([query, wanted]) => document.querySelector(query)?.textContent === wanted,
      [selector, text],
    );
  }

  id(selector) {
    return this.page.inFrame((query) => document.querySelector(query).getAttribute("data-viv-id"), selector);
  }

  async ref(selector) {
    return (await this.sandbox.describeElements([await this.id(selector)]))[0].ref;
  }

  async context(selector) {
    return this.sandbox.createEditContext([await this.id(selector)]);
  }

  /** A click from inside the frame, for tests that are not about input. */
  press(selector) {
    return this.page.inFrame((query) => document.querySelector(query).click(), selector);
  }

  /** What the host has seen of `kind`, once there are at least `count`. */
  async seen(kind, count = 0) {
    await this.page.waitFor(([name, least]) => self.seen[name].length >= least, [kind, count]);
    return this.page.run((name) => self.seen[name], kind);
  }

  /** Lets the frame's timers and frames run for a while, and its messages arrive. */
  async idle() {
    await this.page.inFrame(() => new Promise((done) => setTimeout(() => requestAnimationFrame(() => done()), 80)));
    await this.sandbox.listIds();
  }

  openStream(options = {}) {
    return this.page.run(async (given) => (await import("/repo/e2e/screen/page.js")).openStream(given), options);
  }

  /** Resolves once the sandbox has dealt with the text. */
  async write(text) {
    const total = await this.page.run(async (chunk) => {
      await self.stream.writer.write(chunk);
      return (self.stream.written = (self.stream.written ?? 0) + chunk.length);
    }, text);
    await this.page.waitFor((length) => self.stream.progress.received === length, total);
  }

  endStream(text = "") {
    return this.page.run(async (chunk) => {
      await self.stream.writer.write(chunk);
      await self.stream.writer.close();
      return self.stream.outcome;
    }, text);
  }
}

export function slice(source, { start, end }) {
  return source.slice(start.offset, end.offset);
}

export const COUNTER = `import { useState } from "react";
export default function App() {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + 1)}>Count {count}</button>;
}`;
