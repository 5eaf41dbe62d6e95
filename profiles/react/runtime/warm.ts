// Engines compile a function when it is first called, and a first render calls hundreds of React's. A frame that is
// waiting for its source calls them ahead of it, on a tree that is never in the document.
import { createElement as h, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { locator } from "./fibers.js";

function Sample({ turn }: { turn: number }) {
  const [text, setText] = useState("");
  const rows = useMemo(() => [turn, 2, 3], [turn]);
  useEffect(() => () => {}, [turn]);
  return h(
    "div",
    { ref: useRef(null), style: { order: turn } },
    h("input", { value: text, onChange: () => setText("") }),
    h("select", { defaultValue: "a" }, h("option", null, "a")),
    rows.map((row) => h("button", { key: row, onClick() {} }, h("svg", { viewBox: "0 0 1 1" }, h("path")), row)),
  );
}

export function warmUp(): void {
  const container = document.createElement("div");
  const root = createRoot(container);
  for (const turn of [0, 1]) flushSync(() => root.render(h(Sample, { turn })));
  container.querySelectorAll("*").forEach(locator());
  root.unmount();
}
