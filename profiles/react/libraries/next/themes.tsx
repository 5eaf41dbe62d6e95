// `next-themes`, on the class that the host's theme also sets.
import { type ReactNode, useLayoutEffect, useSyncExternalStore } from "react";
import type { Kernel } from "../../../../bridge/protocol/guest.js";

const root = document.documentElement;
let systemTheme = "light";
(require("vivarium/kernel") as Kernel).use({ theme: (_, { mode = "light" }) => void (systemTheme = mode) });

const read = () => (root.classList.contains("dark") ? "dark" : "light");

function subscribe(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(root, { attributeFilter: ["class"] });
  return () => observer.disconnect();
}

function setTheme(given: string | ((theme: string) => string)): void {
  const theme = typeof given === "function" ? given(read()) : given;
  root.classList.toggle("dark", (theme === "system" ? systemTheme : theme) === "dark");
  root.style.colorScheme = read();
}

/** An app that is made for one mode says so here. */
export function ThemeProvider({
  children,
  forcedTheme,
  defaultTheme,
}: {
  children?: ReactNode;
  forcedTheme?: string;
  defaultTheme?: string;
}) {
  const wanted = forcedTheme ?? defaultTheme;
  useLayoutEffect(() => void (wanted === "dark" && setTheme(wanted)), [wanted]);
  return children;
}

export function useTheme() {
  const theme = useSyncExternalStore(subscribe, read);
  return { theme, resolvedTheme: theme, systemTheme, themes: ["light", "dark", "system"], setTheme };
}
