// The inside of the baseline's frame.
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { styling } from "./styling.js";

let root;

addEventListener("message", async ({ data: code }) => {
  const start = performance.now();
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  try {
    const [{ default: App }] = await Promise.all([import(url), styling.prepare([code])]);
    const loaded = performance.now();
    root?.unmount();
    root = createRoot(document.getElementById("root"), {
      onUncaughtError: (error) => parent.postMessage({ done: false, message: String(error) }, "*"),
    });
    flushSync(() => root.render(createElement(App)));
    styling.committed();
    parent.postMessage({ done: true, libraries: loaded - start, commit: performance.now() - loaded }, "*");
  } catch (error) {
    parent.postMessage({ done: false, message: String(error) }, "*");
  } finally {
    URL.revokeObjectURL(url);
  }
});

parent.postMessage({ done: true }, "*");
