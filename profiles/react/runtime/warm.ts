// Engines compile a function when it is first called, and a first render calls hundreds of React's. A frame that is
// waiting for its source calls them ahead of it, on a tree that is laid out, which loads the fonts, and gone before a paint.
import { createElement as h, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { locator } from "./places.js";

function Sample({ turn }: { turn: number }) {
  const [text, setText] = useState("");
  const rows = useMemo(() => [turn, 2, 3], [turn]);
  useEffect(() => () => {}, [turn]);
  return h(
    "div",
    { ref: useRef(null), style: { order: turn } },
    h("input", { value: text, onChange: () => setText("") }),
    h("select", { defaultValue: "a" }, h("option", null, "a")),
    rows.map((row) =>
      h("button", { key: row, onClick() {} }, h("svg", { viewBox: "0 0 1 1" }, h("path")), h("b", null, row), row),
    ),
  );
}

export function warmUp(container: HTMLElement): void {
  document.body.append(container);
  const root = createRoot(container);
  for (const turn of [0, 1]) flushSync(() => root.render(h(Sample, { turn })));
  container.querySelectorAll("*").forEach(locator());
  container.getBoundingClientRect();
  root.unmount();
  container.remove();
}
