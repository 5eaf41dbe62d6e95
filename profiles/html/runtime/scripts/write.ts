// `document.write`. The real one would hand the frame's own document to the parser, so the frame has removed it.
import { noteMade } from "../elements/stamps.js";
import { parseFragment } from "../markup/parse.js";
import { load } from "./added.js";
import { ADDRESS } from "./run.js";

/** Longer text that leaves an element open is not tried again at each write, but waits for the script's end. */
const MAX_TRIED = 2000;
const END = "viv-end";

/** Where the text goes, and what there is of it that leaves an element open. */
let stream: { parent: Element; text: string; scripts: Promise<void>[] } | undefined;
let isReopened = false;

export function installWrite(): void {
  const write = (...texts: unknown[]) => {
    if (!stream && document.readyState !== "complete" && !isReopened) return;
    if (!stream) reopen();
    stream!.text += texts.join("");
    if (stream!.text.length <= MAX_TRIED || stream!.text.length === texts.join("").length) flush(false);
  };
  Object.assign(document, {
    write,
    writeln: (...texts: unknown[]) => write(...texts, "\n"),
    open: () => (stream || ((isReopened = false), reopen()), document),
    close: () => void (isReopened && (flush(true), (stream = undefined), (isReopened = false))),
  });
}

/** Runs a script that the parser waits for. What it writes comes after its element, and the scripts in that run next. */
export async function withWriting(element: Element, run: () => Promise<void>): Promise<void> {
  const parent = element.parentElement;
  const own = (stream = { parent: parent instanceof HTMLElement ? parent : document.body, text: "", scripts: [] });
  await run();
  do {
    await Promise.all(own.scripts.splice(0));
    flush(true);
  } while (own.scripts.length);
  stream = undefined;
}

/** Once a page has loaded, a write replaces it. */
function reopen(): void {
  if (!isReopened) {
    for (const node of document.head.querySelectorAll("[data-viv-at]")) node.remove();
    document.body.replaceChildren();
  }
  isReopened = true;
  stream = { parent: document.body, text: "", scripts: [] };
  queueMicrotask(() => (flush(true), (stream = undefined)));
}

function flush(isEnd: boolean): void {
  if (!stream?.text) return;
  const nodes = parseFragment(isEnd ? stream.text : `${stream.text}<!--${END}-->`);
  if (!isEnd) {
    if (!(nodes.lastChild instanceof Comment && nodes.lastChild.data === END)) return;
    nodes.lastChild.remove();
  }
  stream.text = "";
  noteMade(nodes);
  const scripts = Array.from(nodes.querySelectorAll("script"));
  for (const script of scripts) {
    if (script.hasAttribute("src")) script.setAttribute(ADDRESS, script.getAttribute("src")!);
    script.removeAttribute("src");
  }
  const isForHead = Array.from(nodes.childNodes).every((node) => /^(script|style|meta|title)$/i.test(node.nodeName));
  (stream.parent === document.head && !isForHead ? document.body : stream.parent).append(nodes);
  stream.scripts.push(...scripts.map(load));
}
