// The floor: the component was compiled and bundled beforehand, and is drawn straight into the page.
// An edit compiles nothing: the same component renders again with the next revision's number.
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import App from "bench:subject";
import { styling } from "./styling.js";

export function open(container) {
  const root = createRoot(container);
  return {
    ready() {},
    async show(source, revision) {
      const start = performance.now();
      window.benchRevision = revision;
      if (revision === 0) await styling.prepare([source]);
      flushSync(() => root.render(createElement(App)));
      styling.committed();
      return { commit: performance.now() - start };
    },
  };
}
