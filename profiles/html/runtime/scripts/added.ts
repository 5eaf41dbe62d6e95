// The scripts and style sheets that a script adds. The policy refuses their text and their addresses alike, so the text
// goes through the host to be guarded, and an address leads to a file of the program or to a library.
import { cssOf, pathOf } from "../markup/files.js";
import { current, kernel } from "../page.js";
import { ADDRESS, runClassic, runLibrary } from "./run.js";

/** Scripts and links that were made by `createElement`, and have yet to load. Those from `innerHTML` never do. */
const waiting = new WeakSet<Element>();
let queue: Promise<void> = Promise.resolve();

export function noteCreated(element: Element): void {
  if (element instanceof HTMLScriptElement || element.localName === "link") waiting.add(element);
}

/** Keeps a script's address from the browser, unless it is one that the browser can load. Says whether it did. */
export function setAddress(element: Element, address: unknown): boolean {
  if (!(element instanceof HTMLScriptElement) || `${address}`.startsWith("blob:")) return false;
  element.setAttribute(ADDRESS, `${address}`);
  if (element.isConnected) noteInserted(element);
  return true;
}

export function noteInserted(element: Element): void {
  if (!waiting.has(element) || element.hasAttribute("src")) return;
  if (element instanceof HTMLScriptElement && !element.hasAttribute(ADDRESS) && !element.text) return;
  waiting.delete(element);
  void load(element);
}

/** Loads them in the order in which they came. */
export function load(element: Element): Promise<void> {
  const step = () => (element.localName === "link" ? loadSheet(element) : loadScript(element));
  return (queue = queue.then(step).catch(reportError));
}

/** Resolves when all that has been added so far has loaded. */
export function whenAdded(): Promise<void> {
  return queue;
}

async function loadScript(element: Element): Promise<void> {
  const type = element.getAttribute("type")?.trim() ?? "";
  if (!/^(|module|(text|application)\/(x-)?(java|ecma)script)$/i.test(type) || element.hasAttribute("nomodule")) return;
  const address = element.getAttribute(ADDRESS);
  if (address === null) return runText(element.textContent!, element);
  const text = fileAt(address);
  const library = text === undefined ? await libraryAt(address, "script") : "";
  if (text !== undefined) await runText(text, element);
  else if (library) runLibrary(library, address);
  element.dispatchEvent(new Event(library === null ? "error" : "load"));
}

async function runText(text: string, element: Element): Promise<void> {
  const [code] = await current.run.compile([text]);
  if (typeof code !== "string")
    throw new SyntaxError("A script that the page added does not parse as a classic script.");
  await runClassic(code, () => undefined, element);
}

/** The frame makes no real link, so what a script sets on one may be a plain property. */
async function loadSheet(link: Element): Promise<void> {
  const [rel, address] = ["rel", "href"].map((name) => String(Reflect.get(link, name) ?? link.getAttribute(name)));
  if (!/\bstylesheet\b/i.test(rel!)) return;
  const text = fileAt(address!);
  const library = text === undefined && (await libraryAt(address!, "style"));
  if (text === undefined && !library) return;
  // Inside the link, it goes when that does.
  link.append(Object.assign(document.createElement("style"), { textContent: text ?? cssOf(library as string) }));
}

function fileAt(address: string): string | undefined {
  const { files } = current.run;
  const path = pathOf(address);
  const folder = files[0]!.name.slice(0, files[0]!.name.lastIndexOf("/") + 1);
  return path ? files.find(({ name }) => name === folder + path)?.text : undefined;
}

async function libraryAt(address: string, as: "script" | "style"): Promise<string | null> {
  const library = await current.run.libraryAt(address, as);
  if (library) await kernel.load(library);
  else if (library === null) {
    const instead = "Use one of the profile's libraries, or put the code in the page.";
    kernel.report("blocked", `Loading ${address.slice(0, 200)} is blocked: there is no network. ${instead}`);
  }
  return library;
}
