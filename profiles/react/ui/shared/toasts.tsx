// The list behind `useToast` and `<Toaster />`.
import { type ComponentProps, type ReactNode, useSyncExternalStore } from "react";
import { Toast, ToastClose, ToastDescription, ToastProvider, ToastTitle, ToastViewport } from "../toast.js";
import { fallbackToaster } from "./fallback.js";

export type Notice = Omit<ComponentProps<typeof Toast>, "title"> & {
  title?: ReactNode;
  description?: ReactNode;
  action?: ReactNode;
};

const MOST = 3;
const listeners = new Set<() => void>();
let notices: (Notice & { id: string })[] = [];
let count = 0;

function publish(next: typeof notices): void {
  notices = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useNotices = () => useSyncExternalStore(subscribe, () => notices);

/** With no id, every toast. */
export function dismiss(id?: string): void {
  publish(notices.map((notice) => (id === undefined || notice.id === id ? { ...notice, open: false } : notice)));
}

export function toast(given: Notice | string) {
  const id = String(++count);
  const notice = typeof given === "string" ? { title: given } : given;
  publish([...notices.filter(({ open }) => open).slice(1 - MOST), { ...notice, id, open: true }]);
  queueMicrotask(fallback.ensure);
  return {
    id,
    dismiss: () => dismiss(id),
    update: (change: Notice) => publish(notices.map((old) => (old.id === id ? { ...old, ...change, id } : old))),
  };
}

export function Notices() {
  return (
    <ToastProvider>
      {useNotices().map(({ id, title, description, action, onOpenChange, ...props }) => (
        <Toast
          key={id}
          {...props}
          onOpenChange={(open) => {
            onOpenChange?.(open);
            if (!open) dismiss(id);
          }}
        >
          <div className="grid gap-1">
            {title && <ToastTitle>{title}</ToastTitle>}
            {description && <ToastDescription>{description}</ToastDescription>}
          </div>
          {action}
          <ToastClose />
        </Toast>
      ))}
      <ToastViewport />
    </ToastProvider>
  );
}

export const fallback = fallbackToaster(() => <Notices />);
