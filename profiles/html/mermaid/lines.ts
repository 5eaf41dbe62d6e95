// Finds the line behind each part of a drawing. Mermaid keeps no places, so a part is known by its names and its text.
import type { Statement } from "./statements.js";

/** The elements that stand for one thing in the text, in every kind of diagram. */
const NODES = "g.node,g.cluster,g.statediagram-cluster,g.timeline-node,g.mindmap-node,[data-et=participant]";
const EDGES = "path[data-edge],path[data-et=edge]";
const LABELS = "text,foreignObject";

export function findLines(svg: SVGSVGElement, all: Statement[]): Map<Element, number> {
  const lines = new Map<Element, number>();
  const statements = all.map(({ text, line }) => ({ line, words: wordsOf(text) }));
  // The first names the kind of diagram, and may hold the rest of it.
  const body = [...statements.slice(1), ...statements.slice(0, 1)];
  const having = (...phrases: string[]) => body.filter(({ words }) => phrases.every((each) => words.includes(each)));
  /** How often each text has been placed, so that repeats go to their lines in turn. */
  const uses = new Map<string, number>();
  const next = (...phrases: string[]) => {
    const [found, count] = [having(...phrases), uses.get(phrases.join()) ?? 0];
    uses.set(phrases.join(), count + 1);
    return found[count % found.length];
  };
  const place = (part: Element | null, statement: { line: number } | undefined) => {
    if (part && statement && !lines.has(part)) lines.set(part, statement.line);
  };

  for (const node of svg.querySelectorAll(NODES)) {
    const [name, label] = [wordsOf(nameOf(node, svg)), textOf(node.querySelector(LABELS))];
    const declares = (word: string) => having(` ${word}${name}`)[0];
    const declaration = ["class", "state", "participant", "actor", "subgraph"].map(declares).find(Boolean);
    place(node, (name !== label && having(name, label)[0]) || declaration || having(label)[0] || having(name)[0]);
  }

  for (const edge of svg.querySelectorAll(EDGES)) {
    const id = edge.getAttribute("data-id") ?? "";
    const label = svg.querySelector(`.edgeLabel [data-id="${CSS.escape(id)}"]`);
    const ends = endsOf(id).find((names) => having(...names).length) ?? [];
    const text = textOf(label);
    const statement = text.trim() ? (next(...ends, text) ?? next(text)) : ends.length ? next(...ends) : undefined;
    place(edge, statement);
    place(label?.closest(".edgeLabel") ?? null, statement);
  }

  for (const label of svg.querySelectorAll(LABELS)) {
    const holder = label.closest(`${NODES},.edgeLabel`);
    const text = textOf(label);
    // A class has a line for each member, besides its own.
    const isName = holder && lines.has(holder) && holder.querySelector(LABELS) === label;
    if (isName || !text.trim()) continue;
    const statement = next(text) ?? next(wordsOf(label.textContent.replace(/\[.*\]$/, "")));
    place(label, statement);
    const parent = label.parentElement!;
    // A note or a legend's entry is a group around one label, and a message's arrow follows its text.
    if (parent.matches("g") && parent.querySelectorAll(LABELS).length === 1) place(parent, statement);
    if (label.matches(".messageText")) place(label.nextElementSibling, statement);
  }

  // A slice has only its share written on it. They come in the order of the legend.
  const legend = svg.querySelectorAll("g.legend");
  svg.querySelectorAll("path.pieCircle").forEach((slice) => {
    const isLike = (entry: Element) => entry.querySelector("rect")?.style.fill === colorOf(slice);
    const line = lines.get(Array.from(legend).find(isLike)!);
    if (line) lines.set(slice, line);
  });
  return lines;
}

/** The letters and digits of a text, word by word, with a space at each end. */
function wordsOf(text: string): string {
  const plain = text.replace(/<\/?\w+ ?\/?>|\\n|\bfa[bsr]?:fa-[\w-]+/g, " ");
  return ` ${plain.match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? ""} `;
}

function textOf(label: Element | null): string {
  const walker = label && document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
  const texts: string[] = [];
  while (walker?.nextNode()) texts.push(walker.currentNode.nodeValue!);
  return wordsOf(texts.join(" "));
}

/** The name that the text gives a node. Its id may have the drawing's and a kind before that, and a number after. */
function nameOf(node: Element, svg: Element): string {
  const id = node.getAttribute("data-id") ?? node.id.replace(`${svg.id}-`, "");
  return id.replace(/^(?:flowchart|classId|state|entity)-(.*)-\d+$/, "$1");
}

/** Each way to read an edge's id, such as `L_A_B_0`, as the names of its two ends. */
function endsOf(id: string): string[][] {
  const parts = id
    .replace(/entity-(.*?)-\d+/g, "$1")
    .split("_")
    .slice(1, -1);
  return parts
    .slice(1)
    .map((_, at) => [parts.slice(0, at + 1), parts.slice(at + 1)].map((end) => wordsOf(end.join(" "))));
}

function colorOf(shape: Element): string {
  return Object.assign(document.createElement("p").style, { fill: shape.getAttribute("fill") }).fill;
}
