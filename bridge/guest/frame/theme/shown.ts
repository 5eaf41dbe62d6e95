// The theme that the screen is shown in. It is the host's, unless that would leave the screen unreadable.
import type { FrameHooks, Theme } from "../../../protocol/guest.js";
import { frame, hooks } from "../state.js";

export let shown: Theme = {};

/** Applies the host's theme, which is new. Until the measuring in index.ts has come, that is shown as it is. */
export function takeTheme(): void {
  const host = frame.setup.theme;
  if (frame.chooseTheme) frame.chooseTheme();
  else show(host.force ? { ...host, mode: host.force } : host);
}

export function show(theme: Theme): void {
  if (theme === shown) return;
  shown = theme;
  applyTheme();
}

/** Writes the theme to the page, over whatever a screen has set there. */
export function applyTheme(): void {
  const { classList, style } = document.documentElement;
  // The renderer of pages makes it a default that they can override.
  if (!frame.pages) {
    classList.toggle("dark", shown.mode === "dark");
    style.colorScheme = shown.mode ?? "";
  }
  hooks.forEach(tellTheme);
}

export function tellTheme(hook: FrameHooks): void {
  hook.theme?.(shown, frame.setup.theme);
}
