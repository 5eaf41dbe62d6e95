// The page of `viv dev`: the screen, its problems, and the edit context of what was clicked.
import type { Sandbox } from "../../../bridge/host/index.js";
import type { Problem } from "../terminal.js";
import { openSandbox, show } from "./screen.js";
import type { Screen, Update } from "./shared.js";

const MAX_PROBLEMS = 50;

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const selecting = element<HTMLInputElement>("select");
const copy = element<HTMLButtonElement>("copy");
const status = element("status");
const problems = element("problems");

let current: { sandbox: Sandbox; settings: string } | undefined;
let updates = Promise.resolve();

const events = new EventSource("/events");
events.onerror = () => (status.textContent = "viv dev has stopped. Waiting for it to start again");
events.onmessage = ({ data }: MessageEvent<string>) => {
  updates = updates
    .then(() => update(JSON.parse(data) as Update))
    .catch((error: Error) => report({ severity: "error", code: "page", message: error.message }));
};
selecting.onchange = () => void current?.sandbox.setSelectionMode(selecting.checked);
copy.onclick = () => void navigator.clipboard.writeText(element("context").textContent);

async function update(next: Update): Promise<void> {
  document.title = element("title").textContent = next.title;
  problems.replaceChildren();
  let shown = false;
  if ("failure" in next) report({ severity: "error", code: "file", message: next.failure });
  else {
    const sandbox = await sandboxFor(next);
    shown = await show(sandbox, next, report);
    await sandbox.setSelectionMode(selecting.checked);
    // The ranges of an earlier context are those of the earlier text.
    if (shown) await showContext(sandbox);
  }
  status.textContent = `${shown ? "Updated" : "Not updated"} at ${new Date().toLocaleTimeString()}`;
}

async function sandboxFor({ settings }: Screen): Promise<Sandbox> {
  if (current?.settings === JSON.stringify(settings)) return current.sandbox;
  current?.sandbox.destroy();
  element("screen").style.cssText = `color-scheme: ${settings.theme}; background: Canvas`;
  const sandbox = await openSandbox(settings, { height: "100%" }, report);
  current = { sandbox, settings: JSON.stringify(settings) };
  sandbox.onSelectionChanged(() => void showContext(sandbox));
  sandbox.onSelectionCleared(() => void showContext(sandbox));
  return sandbox;
}

async function showContext(sandbox: Sandbox): Promise<void> {
  const refs = (await sandbox.getSelection()).map(({ ref }) => ref);
  // An element can leave the screen between the click and the question.
  const context = refs.length > 0 ? await sandbox.createEditContext(refs).catch(() => undefined) : undefined;
  const excerpts = context?.selection.map(({ id }) => context.untrusted[id]?.excerpt);
  element("excerpt").textContent = excerpts?.filter(Boolean).join("\n\n") ?? "";
  element("context").textContent = context ? JSON.stringify(context, null, 2) : "";
  element("hint").hidden = Boolean(context);
  copy.disabled = !context;
}

function report({ severity, message, file, range, frame, help }: Problem): void {
  const place = [file, range?.start.line, range?.start.column].filter(Boolean).join(":");
  const bold = (text: string) => Object.assign(document.createElement("b"), { textContent: text });
  const entry = Object.assign(document.createElement("pre"), { className: severity });
  entry.append(
    bold(place ? `${place}: ${message}` : message),
    frame ? `\n${frame}` : "",
    bold(help ? `\n${help}` : ""),
  );
  const repeated = [...problems.children].some(({ textContent }) => textContent === entry.textContent);
  if (!repeated && problems.childElementCount < MAX_PROBLEMS) problems.append(entry);
}
