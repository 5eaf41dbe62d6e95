// Mermaid diagrams: a whole source, or fences in Markdown. They are drawn before the page is touched.
import type { Drawing } from "../../mermaid/draw.js";
import { STAMP, setSite } from "../elements/stamps.js";
import { current, type Diagram, kernel, type Page } from "../page.js";
import { isShownDark } from "./theme.js";

/** What is on the screen for each diagram's site. */
let shown = new Map<number, { text: string; isDark: boolean; drawing: Drawing }>();

/** Draws the diagrams that are new, and gives the function that puts them all in place. */
export async function prepareDiagrams(page: Page, siteKeys: readonly number[]): Promise<() => void> {
  const isDark = isShownDark();
  const next: typeof shown = new Map();
  const steps: (() => void)[] = [];
  for (const diagram of page.diagrams) {
    const key = siteKeys[diagram.site]!;
    const holder = () => document.querySelector(`[${STAMP}="${key}"]`);
    const old = shown.get(key);
    try {
      const drawing = old?.text === diagram.text && old.isDark === isDark ? old.drawing : await draw(diagram, isDark);
      next.set(key, { text: diagram.text, isDark, drawing });
      steps.push(() => {
        const siteOf = (part: Element, above: number) => diagram.sites[(drawing.lines.get(part) ?? 0) - 1] ?? above;
        const visit = (part: Element, site: number) => {
          setSite(part, siteKeys[site]!);
          for (const child of part.children) visit(child, siteOf(child, site));
        };
        visit(drawing.svg, diagram.site);
        if (drawing.svg.parentNode !== holder()) holder()?.replaceChildren(drawing.svg);
      });
    } catch (thrown) {
      const error = current.run.blame(new SyntaxError((thrown as Error).message), {
        file: 0,
        line: diagram.line + ((thrown as { line?: number }).line ?? 1),
      });
      if (page.kind === "mermaid") throw error;
      // A document is worth reading without one of its diagrams, and a draft's may only be unfinished.
      if (current.run.partial) continue;
      steps.push(() => {
        holder()?.replaceChildren(Object.assign(document.createElement("pre"), { textContent: diagram.text }));
        kernel.report("error", error.message, error);
      });
    }
  }
  return () => {
    shown = next;
    for (const step of steps) step();
    // The theme has changed meanwhile.
    if (isDark !== isShownDark()) redrawDiagrams();
  };
}

export function redrawDiagrams(): void {
  if (!shown.size) return;
  const { page, run } = current;
  prepareDiagrams(page, run.files[0]!.siteKeys).then((place) => page === current.page && place(), reportError);
}

function draw({ text }: Diagram, isDark: boolean): Promise<Drawing> {
  return (current.run.require("vivarium/mermaid") as typeof import("../../mermaid/draw.js")).draw(text, isDark);
}
