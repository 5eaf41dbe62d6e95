// Toasts by sonner: `toast("Saved")`, `toast.error(…)`. They show with or without a `<Toaster />`.
import type { CSSProperties, MouseEvent, ReactNode } from "react";
import { Toaster as Base, toast as show, type ToasterProps } from "sonner";
import { directed } from "./shared/direction.js";
import { fallbackToaster } from "./shared/fallback.js";

export { useSonner } from "sonner";

const COLORS = {
  "--normal-bg": "var(--viv-popover)",
  "--normal-text": "var(--viv-popover-foreground)",
  "--normal-border": "var(--viv-border)",
} as CSSProperties;

const Placed = directed(Base);

function Themed({ style, ...props }: ToasterProps) {
  const theme = document.documentElement.classList.contains("dark") ? "dark" : "light";
  return <Placed theme={theme} {...props} style={{ ...COLORS, ...style }} />;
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

/** A toast as Base UI describes one. */
interface Notice {
  id?: string | number;
  title?: ReactNode;
  description?: ReactNode;
  type?: "success" | "info" | "warning" | "error" | "loading";
  /** In milliseconds. With 0 it stays. */
  timeout?: number;
  actionProps?: { children?: ReactNode; onClick?: (event: MouseEvent<HTMLButtonElement>) => void };
}

function add({ id, title, description, type, timeout, actionProps }: Notice) {
  return (show[type!] ?? show)(title ?? description, {
    ...(id !== undefined && { id }),
    description: title && description,
    duration: timeout === 0 ? Infinity : timeout,
    action: actionProps && { label: actionProps.children, onClick: (event) => actionProps.onClick?.(event) },
  });
}

const calls = { ...show, add, close: show.dismiss };

export const toast = Object.assign(
  shown(show),
  Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, shown(call)])) as typeof calls,
);
