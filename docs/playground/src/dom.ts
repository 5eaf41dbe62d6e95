// Small helpers for the page's own elements.

/** An element of index.html, checked to be of the given kind. */
export function byId<T extends HTMLElement = HTMLElement>(id: string, kind?: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement)))
    throw new Error(`index.html has no ${kind?.name ?? "element"} #${id}.`);
  return element as T;
}

export const button = (id: string) => byId(id, HTMLButtonElement);

/** What a button does, while it is enabled. */
export function action(id: string, act: () => unknown): void {
  button(id).onclick = () => button(id).ariaDisabled === "true" || act();
}

/** Not with `disabled`, which would take the focus from a button that has just been pressed. */
export function enable(id: string, isOn: boolean): void {
  button(id).ariaDisabled = String(!isOn);
}

/** Chooses the option with this value, or else the first. */
export function choose(select: HTMLSelectElement, value: string): void {
  select.value = value;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

/** Children are nodes or plain text, never markup: much of what the page shows comes from generated code. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Calls `listener` with the new state each time that a toggle button is pressed. */
export function onToggle(toggle: HTMLElement, listener: (on: boolean) => void): void {
  toggle.addEventListener("click", () => {
    const on = !isPressed(toggle);
    toggle.setAttribute("aria-pressed", String(on));
    listener(on);
  });
}

const isPressed = (toggle: HTMLElement) => toggle.getAttribute("aria-pressed") === "true";

/** Makes a tab list work by pointer and by arrow keys. Returns the way to mark a tab as chosen. */
export function tabs(list: HTMLElement, onChoose: (index: number) => void): (index: number) => void {
  const all = () => Array.from(list.querySelectorAll("button"));
  const mark = (chosen: number) => {
    for (const [index, tab] of all().entries()) {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
      if (index === chosen) list.scrollLeft = tab.offsetLeft - list.clientWidth / 3;
    }
  };
  list.addEventListener("click", ({ target }) => {
    const index = all().findIndex((tab) => tab === target);
    if (index < 0) return;
    mark(index);
    onChoose(index);
  });
  list.addEventListener("keydown", (event) => {
    const index = all().findIndex((tab) => tab === event.target);
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % all().length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all().at(next)?.focus();
    all().at(next)?.click();
  });
  mark(0);
  return mark;
}

export function setStatus(output: HTMLElement, state: "busy" | "waiting" | "shown" | "failed", text: string): void {
  output.dataset.state = state;
  output.textContent = text;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** JSON for people: it survives what structured clone carries and JSON does not. */
export function show(value: unknown, indent?: number): string {
  const plain = (_: string, item: unknown) => {
    if (typeof item === "bigint") return `${item}n`;
    return item instanceof Map || item instanceof Set ? [...item] : item;
  };
  try {
    return JSON.stringify(value, plain, indent) ?? "";
  } catch {
    return "(a value that refers to itself)";
  }
}
