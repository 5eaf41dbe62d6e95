// The theme of this page and of the sandbox. It follows the system's until the person chooses.
import type { Theme } from "vivarium-oxc";
import { action, button, byId, choose } from "./dom.js";
import type { Store } from "./store.js";

/** Calls `onChange` with each new theme for the sandbox, and gives the first. */
export function setUpTheme(store: Store, onChange: (theme: Theme) => void): Theme {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const accent = byId("accent", HTMLSelectElement);
  const force = byId("force", HTMLSelectElement);
  const isDark = () => (store.kept.mode === "system" ? system.matches : store.kept.mode === "dark");

  const apply = (): Theme => {
    const mode = isDark() ? "dark" : "light";
    document.documentElement.style.colorScheme = mode;
    button("dark").ariaPressed = String(isDark());
    button("system").ariaPressed = String(store.kept.mode === "system");
    const color = accent.value;
    return {
      mode,
      force: store.kept.force || undefined,
      tokens: color ? { primary: color, "primary-foreground": "#fff", ring: color } : {},
    };
  };
  const set: Store["set"] = (name, value) => {
    store.set(name, value);
    onChange(apply());
  };

  choose(accent, store.kept.accent);
  choose(force, store.kept.force);
  accent.onchange = () => set("accent", accent.value);
  force.onchange = () => set("force", force.value as "" | "light" | "dark");
  action("dark", () => set("mode", isDark() ? "light" : "dark"));
  action("system", () => set("mode", store.kept.mode !== "system" ? "system" : isDark() ? "dark" : "light"));
  system.addEventListener("change", () => onChange(apply()));
  return apply();
}
