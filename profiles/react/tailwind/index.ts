// Styling in the frame: Tailwind's base styles, the theme, and the utilities that are in use.
import { base } from "libraries:tailwind-printed";
import type { Kernel, Theme } from "../../../bridge/protocol/guest.js";
import { defaultRules, hostProperties, readUsage } from "./theme.js";
import { Utilities } from "./utilities.js";
import { watchClasses } from "./watch.js";

const kernel = require("vivarium/kernel") as Kernel;
const DIRECTIVE = /@(tailwind|apply|layer|theme|utility|screen|custom-variant|import)\b|\b(theme|screen)\(/;
const PAGE = "body{background-color:var(--viv-background);color:var(--viv-foreground)}";

// These come first in the document, so a source's own styles win a tie, as they do in an app.
const [page, tokens, sheet] = [0, 1, 2].map(() => kernel.adopt(document.createElement("style")));
page!.textContent = `@layer base,components;@layer base{${base}${PAGE}}`;
document.head.prepend(page!, tokens!, sheet!);

const utilities = new Utilities(sheet!);
const catchUp = watchClasses((classes) => utilities.add(classes));
const stopWarming = utilities.warm();

let theme: Theme = {};
let usage = readUsage([]);
let properties = new Map<string, string>();

function applyTokens(): void {
  const rules = `@layer base{${defaultRules(usage)}}`;
  if (tokens!.textContent !== rules) tokens!.textContent = rules;
  const { style } = document.documentElement;
  const next = hostProperties(theme, usage);
  for (const name of properties.keys()) if (!next.has(name)) style.removeProperty(name);
  for (const [name, value] of next) style.setProperty(name, value);
  properties = next;
}

kernel.use({
  prepare(texts) {
    stopWarming();
    usage = readUsage(texts);
    applyTokens();
  },
  committed: catchUp,
  theme(next) {
    theme = next;
    const root = document.documentElement;
    if (root.classList.contains("dark") !== (next.mode === "dark")) root.classList.toggle("dark");
    root.style.colorScheme = next.mode ?? "";
    applyTokens();
  },
  css(text) {
    if (!DIRECTIVE.test(text)) return text;
    // Version 4's way to name a colour.
    const named = text.includes("@theme") ? Array.from(text.matchAll(/--color-([\w-]+)\s*:(?!\s*var\(--\1\))/g)) : [];
    const aliased = text.includes("@theme") ? Array.from(text.matchAll(/--color-([\w-]+)\s*:\s*var\(--\1\)/g)) : [];
    const color = (variable: string) => `color-mix(in srgb, var(${variable}) calc(<alpha-value> * 100%), transparent)`;
    utilities.addColors(
      Object.fromEntries([
        ...named.map(([, name]) => [name, color(`--color-${name}`)]),
        ...aliased.filter(([, name]) => !(name! in usage.defined)).map(([, name]) => [name, color(`--${name}`)]),
      ]),
    );
    try {
      return utilities.compiler.sheet(text, (name) =>
        kernel.report("warning", `@apply skipped "${name}", which is not a Tailwind class. tailwind.config is not run.`),
      );
    } catch (error) {
      kernel.report("warning", `Tailwind could not process a CSS file, so it is used as it is: ${error}`);
      return text;
    }
  },
});
