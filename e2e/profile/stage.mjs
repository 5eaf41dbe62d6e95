// What the tests of the primitives have in common: a screen for each engine, and ways to fill and work it.
import assert from "node:assert/strict";
import { after, afterEach, before, describe } from "node:test";
import { engines } from "../harness/index.mjs";
import { openScreen } from "./screen.mjs";

/** Runs `define(stage)` for each engine. The stage has its `screen` and `page` once the tests start. */
export function onEachStage(name, define) {
  for (const engine of engines) {
    describe(`${name} in ${engine}`, () => {
      const stage = createStage();
      before(async () => {
        stage.screen = await openScreen(engine);
        stage.page = stage.screen.page;
      });
      afterEach(() => stage.screen.assertClean());
      after(() => stage.page.close());
      define(stage);
    });
  }
}

export function createStage() {
  const stage = {
    /** Renders primitives, with `said` and `say` for state, and leaves the focus just before them. */
    async show(jsx, { head = "", body = "" } = {}) {
      const tags = new Set(Array.from(jsx.matchAll(/<([A-Z]\w*)/g), (found) => found[1]));
      const names = [...tags].filter((name) => !new RegExp(`(function|const) ${name}\\b`).test(head));
      const diagnostics = await stage.screen.render(`
        import { useState } from "react";
        import { ${names} } from "@/components/ui";
        ${head}
        export default function App() {
          const [said, say] = useState("");
          ${body}
          return <div className="p-8"><input id="start" />${jsx}<output>{String(said)}</output></div>;
        }`);
      assert.deepEqual(diagnostics, []);
      await stage.page.clickIn("#start");
    },
    async keys(...names) {
      for (const name of names) await stage.page.press(name);
    },
    focused: (selector, text = "") =>
      stage.page.waitInFrame(
        ({ selector, text }) =>
          document.activeElement.matches(selector) && document.activeElement.textContent.includes(text),
        { selector, text },
      ),
    /** Waits until that is exactly what was said. */
    said: (text) => stage.page.waitInFrame((text) => document.querySelector("output").textContent === text, text),
    /** The rectangle of each, once nothing is moving. */
    boxes: (...selectors) =>
      stage.page.waitInFrame((selectors) => {
        const elements = selectors.map((selector) => document.querySelector(selector));
        const moving = document.getAnimations().some(({ playState }) => playState === "running");
        return (
          !moving && elements.every(Boolean) && elements.map((element) => element.getBoundingClientRect().toJSON())
        );
      }, selectors),
  };
  return stage;
}
