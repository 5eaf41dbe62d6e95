// A project's files, by folder.
import { make } from "./dom.js";

export function drawTree(holder: HTMLElement, names: string[], open: (name: string) => void): void {
  const folders = new Map<string, HTMLElement>([["", holder]]);
  const folderOf = (path: string): HTMLElement => {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    if (!folders.has(folder))
      folders.set(folder, folderOf(folder).appendChild(make("details", {}, make("summary", {}, leafOf(folder)))));
    return folders.get(folder)!;
  };
  holder.replaceChildren();
  const sorted = names.toSorted();
  // Folders come before the files beside them.
  sorted.forEach(folderOf);
  for (const name of sorted)
    folderOf(name).append(make("button", { title: name, onclick: () => open(name) }, leafOf(name)));
}

export function markInTree(holder: HTMLElement, name: string): void {
  for (const button of holder.querySelectorAll("button")) button.ariaCurrent = String(button.title === name);
  const current = holder.querySelector("[aria-current=true]");
  for (const folder of holder.querySelectorAll("details")) folder.open ||= folder.contains(current);
}

const leafOf = (path: string) => path.split("/").at(-1)!;
