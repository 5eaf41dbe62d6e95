// Engines compile a wasm function when it is first called, and optimise it once it has run for a while. So a
// transformer that is waiting for a source practises on this one.
import { takesPages } from "../../../../wasm/js/check.js";
import type { Graph } from "../../../../wasm/js/graph.js";
import type { Linker } from "../../../../wasm/js/linker.js";
import type { TransformProfile } from "../../../../wasm/js/types.js";
import { ignore } from "../../tasks.js";
import { sleep } from "../link/waiting.js";

/** Enough for the busiest functions to be optimised. */
const ROUNDS = 80;

/** The syntax that most components have. */
const SAMPLE = `"use client";
import React, { useEffect, useMemo, useState, type ReactNode } from "react";
/* An item of the list. */
interface Item { id: number; readonly name?: string; tags: string[]; kind: "a" | "b"; pick(id: number): void }
type Table<T> = Record<keyof Item, T | null> & { [key: string]: (row: [T, typeof ITEMS]) => unknown };
const ITEMS: Item[] = [{ id: -1.5, name: 'One\\n', tags: [], kind: "a" as const, "on": true, [1]: null }];
class Clock extends Date { step = 1; constructor() { super(); } tick() { return this.step++; } }
export const Row = React.memo(({ item, size = 2, ...rest }: { item: Item; children?: ReactNode }) => (
  <li {...rest} style={{ width: size * 2 + "px" }} hidden={!item.name || (size > 3 && size !== 4)}>
    {/* A label */}
    One &amp; two – {item.name?.trim() ?? <React.Fragment><b /></React.Fragment>}
  </li>
));
export default function App({ title }: { title: string }) {
  const [open, setOpen] = useState<boolean>(false);
  const sorted = useMemo(() => [...ITEMS].sort((a, b) => a.id! - b.id), []);
  useEffect(() => {
    let count = 0; // How many
    for (let at = 0; at < 3; at += 1) if (at % 2) continue; else break;
    for (const { id } of sorted) while (count < id) count = new Clock().tick();
    switch (typeof count) { case "number": break; default: throw new Error(title); }
    const load = async function () { try { await Promise.resolve(/a+/g); } catch (error) { return; } finally {} };
    return () => void load();
  }, [sorted]);
  return (
    <>
      <h1 className={\`a \${open ? "b" : ""}\`} aria-label="Title" onClick={() => setOpen((was) => !was)}>{title}</h1>
      {open && <ul>{sorted.map((item) => <Row key={item.id} item={item}>- {item.id}</Row>)}</ul>}
    </>
  );
}`;

/** The same for a page. */
const PAGE = `<!DOCTYPE html><html><head><meta charset="UTF-8"><style>p { color: red }</style></head>
<body><p class="a" onclick="draw(1)">One &amp; two</p><input id="b" value='c'><!-- d -->
<script>
const items = [{ id: 1, name: "One" }];
function draw(count) {
  for (let at = 0; at < count; at++) if (at % 2) document.body.append(document.createElement("p"));
  document.getElementById("b").innerHTML = items.map((item) => \`<li title="\${item.id}">\${item.name}</li>\`).join("") + "<hr>";
}
</script></body></html>`;

/** Each round is an edit of the one before. */
function practise(graph: Graph, round: number, sample = SAMPLE): void {
  const source = sample.replace("One &", round % 2 ? "<i /> &" : `${round} &`);
  graph.update({
    id: round,
    base: round ? round - 1 : undefined,
    source,
    filename: sample === PAGE ? "index.html" : "App.tsx",
  });
  graph.release(round - 1);
}

/** Runs one round now, and the rest in the thread's spare time. It stops as soon as there is a real source. */
export function warmUp(graph: Graph, linker: Linker, profiles: TransformProfile[]): void {
  const samples = profiles.map((profile) => (takesPages(profile) ? PAGE : SAMPLE));
  const run = async () => {
    for (let round = 0; round < ROUNDS && linker.links === round; round++) {
      practise(graph, round, samples[Math.floor(round / 2) % samples.length]);
      await sleep(0);
    }
  };
  // A profile that is at fault is reported by the render.
  void run()
    .catch(ignore)
    .then(() => graph.releaseAll());
}

/** For a page that did not preload: its first edit would otherwise compile the matcher. */
export function warmMatching(graph: Graph, linker: Linker): void {
  if (linker.links !== 1) return;
  for (const round of [0, 1]) practise(graph, round);
  graph.releaseAll();
}
