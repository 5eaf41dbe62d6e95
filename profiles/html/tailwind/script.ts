// What a page expects of cdn.tailwindcss.com: the global `tailwind`, its `config`, plugins and `text/tailwindcss` styles.
import aspectRatio from "@tailwindcss/aspect-ratio";
import containerQueries from "@tailwindcss/container-queries";
import forms from "@tailwindcss/forms";
import typography from "@tailwindcss/typography";
import colors from "tailwindcss/src/public/colors.js";
import plugin from "tailwindcss/src/public/create-plugin.js";
import defaultConfig from "tailwindcss/src/public/default-config.js";
import defaultTheme from "tailwindcss/src/public/default-theme.js";
import resolveConfig from "tailwindcss/src/public/resolve-config.js";
import type { Kernel } from "../../../bridge/protocol/guest.js";
import { Styler } from "./styler.js";

const PLUGINS: Record<string, unknown> = {
  forms,
  typography,
  "aspect-ratio": aspectRatio,
  "container-queries": containerQueries,
};

const asked = new Set<unknown>();
const styles = document.getElementsByTagName("style");
const state: { config: { plugins?: unknown[] } } = { config: {} };

const styler = new Styler({
  config: () => ({
    presets: [{ theme: (require("vivarium/kernel") as Kernel).brand()?.theme ?? {} }],
    ...state.config,
    plugins: [...(state.config?.plugins ?? []), ...asked],
  }),
  css: () =>
    Array.from(styles, (style) => (style.getAttribute("type") === "text/tailwindcss" ? style.textContent : "")).join(
      "",
    ),
  // The CDN's sheet arrives once the head is parsed, so it follows the page's own.
  place(sheet) {
    let next = sheet.nextElementSibling;
    while (next && !next.matches("style[data-viv-at],style[data-viv-library]")) next = next.nextElementSibling;
    if (next || !sheet.isConnected) document.head?.append(sheet);
  },
});

/** A page may change any part of the configuration at any time. */
function watched<T extends object>(value: T): T {
  return new Proxy(value, {
    get(target, key) {
      const found: unknown = Reflect.get(target, key);
      const isFixed = Reflect.getOwnPropertyDescriptor(target, key)?.writable === false;
      return found && typeof found === "object" && !isFixed ? watched(found) : found;
    },
    set(target, key, next) {
      styler.restart();
      return Reflect.set(target, key, next);
    },
  });
}

Object.assign(globalThis, {
  tailwind: watched(Object.assign(state, { colors, plugin, defaultConfig, defaultTheme, resolveConfig })),
});

/** The page has loaded it from this address. */
export function loadedFrom(address: string): void {
  const names = new URLSearchParams(address.split("?")[1]).get("plugins")?.split(",") ?? [];
  for (const name of names.map((text) => text.trim().split("@")[0]!))
    if (Object.hasOwn(PLUGINS, name)) asked.add(PLUGINS[name]);
  if (names.length > 0) styler.restart();
}
