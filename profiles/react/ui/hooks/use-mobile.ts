// Whether the frame is narrower than Tailwind's `md`.
import { useMediaQuery } from "./use-media-query.js";

export function useIsMobile(): boolean {
  return !useMediaQuery("(min-width: 768px)");
}

export { useIsMobile as useMobile };
