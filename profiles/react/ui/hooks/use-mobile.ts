// Whether the frame is narrower than Tailwind's `md`.
import { useSyncExternalStore } from "react";

const wide = matchMedia("(min-width: 768px)");

function subscribe(listener: () => void): () => void {
  wide.addEventListener("change", listener);
  return () => wide.removeEventListener("change", listener);
}

export function useIsMobile(): boolean {
  return useSyncExternalStore(subscribe, () => !wide.matches);
}

export { useIsMobile as useMobile };
