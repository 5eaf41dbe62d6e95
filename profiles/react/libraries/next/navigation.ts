import { useMemo } from "react";
import { go, navigate, usePlace } from "../location.js";
import { type Href, toPath } from "./href.js";

const PARAMS = {};
const router = {
  push: (href: Href) => navigate(toPath(href)),
  replace: (href: Href) => navigate(toPath(href), { replace: true }),
  back: () => go(-1),
  forward: () => go(1),
  refresh() {},
  prefetch() {},
};

export const useRouter = () => router;
export const usePathname = () => usePlace().pathname;
export const useParams = () => PARAMS;

export function useSearchParams(): URLSearchParams {
  const { search } = usePlace();
  return useMemo(() => new URLSearchParams(search), [search]);
}

/** It may be called during a render, when no other component may be updated. */
export const redirect = (href: string) => queueMicrotask(() => router.replace(href));

export function notFound(): never {
  throw new Error("notFound() was called, and there is no other page to show. Render a message instead.");
}
