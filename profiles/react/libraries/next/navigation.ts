import { use, useMemo } from "react";
import { go, navigate, usePlace } from "../location.js";
import { type Href, toPath } from "./href.js";
import { raise, RouteContext, routing } from "./route.js";

const PARAMS = {};
const router = {
  push: (href: Href) => navigate(toPath(href)),
  replace: (href: Href) => navigate(toPath(href), { replace: true }),
  back: () => go(-1),
  forward: () => go(1),
  refresh: () => void dispatchEvent(new Event("vivarium:refresh")),
  prefetch() {},
};

export const useRouter = () => router;
export const usePathname = () => usePlace().pathname;
export const useParams = () => use(RouteContext)?.params ?? PARAMS;
export const useSelectedLayoutSegments = () => use(RouteContext)?.below ?? [];
export const useSelectedLayoutSegment = () => useSelectedLayoutSegments()[0] ?? null;

export function useSearchParams(): URLSearchParams {
  const { search } = usePlace();
  return useMemo(() => new URLSearchParams(search), [search]);
}

/** It may be called during a render, when no other component may be updated. */
export function redirect(href: string): void {
  queueMicrotask(() => router.replace(href));
  // An app's code counts on this not returning. A lone page has no router to catch it.
  if (routing.isOn) raise({ to: href }, `redirect() was called, to go to ${href}.`);
}

export const permanentRedirect = redirect;

export function notFound(): never {
  raise({}, "notFound() was called, and there is no other page to show. Render a message instead.");
}
