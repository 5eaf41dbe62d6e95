// Draws a Mermaid source, or a fence of it in Markdown, and says which line each of its parts comes from.
import mermaid from "mermaid";
import { explain } from "./errors.js";
import { findLines } from "./lines.js";
import { statementsOf } from "./statements.js";

export interface Drawing {
  svg: SVGSVGElement;
  /** From 1. An element that is not listed belongs to the nearest one above it that is. */
  lines: Map<Element, number>;
}

let count = 0;
/** Mermaid has one configuration, so the diagrams take turns. */
let turn: Promise<unknown> = Promise.resolve();

/** Rejects with an error that has the `line` of the mistake. */
export function draw(text: string, dark: boolean): Promise<Drawing> {
  const drawing = turn.then(() => drawNow(text, dark));
  turn = drawing.catch(() => {});
  return drawing;
}

async function drawNow(text: string, dark: boolean): Promise<Drawing> {
  mermaid.initialize({ startOnLoad: false, suppressErrorRendering: true, theme: dark ? "dark" : "default" });
  const id = `diagram-${++count}`;
  const { svg: markup } = await mermaid.render(id, text).catch(async (error: unknown) => {
    throw await explain(error, text);
  });
  const holder = document.createElement("template");
  holder.innerHTML = markup;
  const svg = document.adoptNode(holder.content.querySelector("svg")!);
  return { svg, lines: findLines(svg, statementsOf(text)) };
}
