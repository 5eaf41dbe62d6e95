// One page API over the three drivers.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { until, within } from "./process.mjs";

/**
 * @typedef {["move", number, number] | ["down" | "up"] | ["text" | "keyDown" | "keyUp", string]} Step
 * @typedef {{ open(viewport: { width: number, height: number }): Promise<Tab>, stop(): void }} Browser
 * @typedef {object} Tab What a driver provides. The expressions give a promise of a string.
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(expression: string) => Promise<string>} evaluate
 * @property {(expression: string, nth: number) => Promise<string>} evaluateInFrame
 * @property {(steps: Step[]) => Promise<unknown>} act
 * @property {() => Promise<Buffer>} screenshot
 * @property {() => Promise<unknown>} close
 * @property {import("playwright-core").Page} [playwright]
 */

/**
 * @param {Tab} tab
 * @param {{ origin: string, requests: string[], close(): void }} server
 */
export function createPage(tab, server) {
  const act = async (...steps) => void (await within(tab.act(steps), "input"));
  let closing;
  const page = {
    origin: server.origin,
    requests: server.requests,
    playwright: tab.playwright,

    /** Calls `fn(arg)` in the host page. The argument and the result cross as JSON. */
    run: (fn, arg) => call(fn, arg, tab.evaluate),
    /** The same in the inner document of the nth sandbox. */
    inFrame: (fn, arg, nth = 0) => call(fn, arg, (expression) => tab.evaluateInFrame(expression, nth)),
    /** Repeat `run` and `inFrame` until the result is truthy, and return it. */
    waitFor: (fn, arg) => until(() => page.run(fn, arg), `${fn} with ${JSON.stringify(arg)}`),
    waitInFrame: (fn, arg, nth) => until(() => page.inFrame(fn, arg, nth), `${fn} with ${JSON.stringify(arg)}`),

    move: (x, y) => act(["move", x, y]),
    click: (x, y, { shift } = {}) => act(["move", x, y], ...holding(shift ? ["Shift"] : [], [["down"], ["up"]])),
    drag: (x, y, toX, toY) =>
      act(["move", x, y], ["down"], ["move", (x + toX) / 2, (y + toY) / 2], ["move", toX, toY], ["up"]),
    type: (text) => act(["text", text]),
    /** A key by its `KeyboardEvent.key` name, or a chord such as `"Shift+Tab"`. */
    press: (chord) => act(...holding(chord.split(/\+(?=.)/), [])),

    /** Waits for an element of the nth sandbox, brings it into view, and gives its middle on the host page. */
    async pointIn(selector, nth = 0) {
      const inner = await page.waitInFrame(middleOf, selector, nth);
      return page.run(onHostPage, { ...inner, nth });
    },
    async clickIn(selector, nth = 0, options = {}) {
      // Until a new frame has been painted, Chromium sends input that is meant for it to the host page.
      // And a menu that has just opened is still on its way. Each try takes a frame, however slow the machine is.
      let tries = 0;
      const { x, y } = await until(async () => {
        const inner = await page.waitInFrame(middleOf, selector, nth);
        const point = await page.run(onHostPage, { ...inner, nth });
        await page.move(point.x + (tries++ % 2), point.y);
        await page.inFrame(afterMotion, selector, nth);
        const now = await page.inFrame(middleOf, selector, nth);
        return (tries > 12 || (now?.hovered && Math.hypot(now.x - inner.x, now.y - inner.y) < 2)) && point;
      });
      await page.click(x, y, options);
    },

    async screenshot(path) {
      const png = await within(tab.screenshot(), "a screenshot");
      if (path) await mkdir(dirname(path), { recursive: true }).then(() => writeFile(path, png));
      return png;
    },
    /** Opens a path of the page's own server, or a whole URL. */
    goto: async (path) => void (await within(tab.goto(new URL(path, server.origin).href), `${path} to load`)),
    reload: () => page.goto("/"),
    close: () => (closing ??= within(tab.close(), "the page to close").finally(server.close)),
  };
  return page;
}

/** @returns {Step[]} */
function holding(keys, steps) {
  return [...keys.map((key) => ["keyDown", key]), ...steps, ...keys.toReversed().map((key) => ["keyUp", key])];
}

async function call(fn, arg, evaluate) {
  const json = arg === undefined ? "" : `JSON.parse(${JSON.stringify(JSON.stringify(arg))})`;
  const expression = `(async () => JSON.stringify({ value: await (${fn})(${json}) }))().catch((error) =>
    JSON.stringify({ error: { name: error?.name, message: error?.message ?? String(error), code: error?.code,
      data: error?.data, pageStack: error?.stack } }))`;
  const { value, error } = JSON.parse(await within(evaluate(expression), String(fn).slice(0, 200)));
  if (error) throw Object.assign(new Error(error.message), error);
  return value;
}

/** Waits for a frame, and for the brief animations of an element and its ancestors, such as an entrance. */
async function afterMotion(selector) {
  const element = document.querySelector(selector);
  const isMoving = ({ effect, playState }) =>
    playState === "running" && effect.target?.contains(element) && effect.getComputedTiming().endTime <= 1000;
  for (let frames = 0; frames === 0 || (frames < 120 && document.getAnimations().some(isMoving)); frames++) {
    await new Promise((resolve) => requestAnimationFrame(resolve));
  }
}

function middleOf(selector) {
  const element = document.querySelector(selector);
  if (!element?.getClientRects().length) return null;
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (right < 0 || bottom < 0 || left > innerWidth || top > innerHeight) return null;
  return {
    hovered: !!document.querySelector(":hover"),
    x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  };
}

function onHostPage({ x, y, nth }) {
  const frame = document.querySelectorAll("iframe")[nth];
  const top = () => frame.getBoundingClientRect().top + frame.clientTop + y;
  if (top() < 0 || top() >= innerHeight) scrollBy({ top: top() - innerHeight / 2, behavior: "instant" });
  return { x: frame.getBoundingClientRect().left + frame.clientLeft + x, y: top() };
}
