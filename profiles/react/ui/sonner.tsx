// Toasts by sonner: `toast("Saved")`, `toast.error(…)`. They show with or without a `<Toaster />`.
import type { CSSProperties } from "react";
import { Toaster as Base, toast as show, type ToasterProps } from "sonner";
import { fallbackToaster } from "./shared/fallback.js";

export { useSonner } from "sonner";

const COLORS = {
  "--normal-bg": "var(--viv-popover)",
  "--normal-text": "var(--viv-popover-foreground)",
  "--normal-border": "var(--viv-border)",
} as CSSProperties;

function Themed({ style, ...props }: ToasterProps) {
  const theme = document.documentElement.classList.contains("dark") ? "dark" : "light";
  return <Base theme={theme} {...props} style={{ ...COLORS, ...style }} />;
}

const fallback = fallbackToaster(() => <Themed />);

export function Toaster(props: ToasterProps) {
  fallback.useClaim();
  return <Themed {...props} />;
}

function shown<Show extends (...args: never[]) => unknown>(call: Show): Show {
  return ((...args) => {
    const result = call(...args);
    queueMicrotask(fallback.ensure);
    return result;
  }) as Show;
}

export const toast: typeof show = Object.assign(
  shown(show),
  Object.fromEntries(Object.entries(show).map(([name, call]) => [name, shown(call as typeof show)])),
);
