// Draws outlines over elements. It lives in a closed shadow root outside the body, so no screen's style or query reaches it.
import { adopt, beforePaint, type Entry, placeOf } from "../core.js";

export type Mark = "selected" | "highlighted" | "hovered";

const CSS =
  "div{position:fixed;box-sizing:border-box;border:2px solid #2563eb;border-radius:2px;box-shadow:0 0 0 1px #fff9}" +
  ".hovered{border-width:1px;background:#2563eb1f}.highlighted{border:2px dashed #d97706;background:#f59e0b26}" +
  "span{position:fixed;padding:1px 6px;border-radius:3px;background:#1e3a8a;color:#fff;" +
  "font:500 11px/17px system-ui,sans-serif;white-space:nowrap;max-width:90vw;overflow:hidden;text-overflow:ellipsis}";
const LABEL_HEIGHT = 21;

const marks: Record<Mark, Entry[]> = { selected: [], highlighted: [], hovered: [] };
let host: HTMLElement | undefined;
let layer: HTMLElement;
let isDrawing = false;
let drawn = "";

export function setMarks(mark: Mark, entries: Entry[]): void {
  marks[mark] = entries;
  if (!host && !entries.length) return;
  host ??= createHost();
  // Shown again, a popover goes above any dialog that has opened since.
  host.remove();
  Node.prototype.appendChild.call(document.documentElement, host);
  host.showPopover?.();
  draw();
  if (!isDrawing) follow();
}

function createHost(): HTMLElement {
  const element = adopt(document.createElement("viv-overlay"));
  element.popover = "manual";
  element.ariaHidden = "true";
  element.style.cssText =
    "all:initial!important;position:fixed!important;z-index:2147483647!important;pointer-events:none!important";
  layer = document.createElement("section");
  element
    .attachShadow({ mode: "closed" })
    .append(Object.assign(document.createElement("style"), { textContent: CSS }), layer);
  return element;
}

/** Elements scroll, animate and remount, so their boxes are read on every frame while there are any. */
function follow(): void {
  isDrawing = Object.values(marks).some((entries) => entries.length);
  if (!isDrawing) return host!.remove();
  beforePaint(() => {
    draw();
    follow();
  });
}

function draw(): void {
  const labelled = marks.hovered[0] ?? marks.selected.at(-1);
  const parts: { tag: string; className: string; style: string; textContent: string }[] = [];
  for (const [className, entries] of Object.entries(marks)) {
    for (const entry of entries) {
      const { left = 0, top = 0, width = 0, height = 0 } = entry.node?.getBoundingClientRect() ?? {};
      if (!width && !height) continue;
      parts.push({
        tag: "div",
        className,
        style: `left:${left}px;top:${top}px;width:${width}px;height:${height}px`,
        textContent: "",
      });
      if (entry !== labelled) continue;
      const y = top >= LABEL_HEIGHT ? top - LABEL_HEIGHT : Math.min(top + height + 2, innerHeight - LABEL_HEIGHT);
      const x =
        left > innerWidth - 200 ? `right:${Math.max(0, innerWidth - left - width)}` : `left:${Math.max(0, left)}`;
      const textContent = [placeOf(entry)?.component, `<${entry.node!.localName}>`].join(" ").trim();
      parts.push({ tag: "span", className: "", style: `${x}px;top:${Math.max(0, y)}px`, textContent });
    }
  }
  const picture = JSON.stringify(parts);
  if (picture === drawn) return;
  drawn = picture;
  layer.replaceChildren(
    ...parts.map(({ tag, ...properties }) => Object.assign(document.createElement(tag), properties)),
  );
}
