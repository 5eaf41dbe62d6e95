export type Href = string | { pathname?: string; query?: Record<string, string>; hash?: string };

export function toPath(href: Href | undefined): string {
  if (typeof href !== "object" || !href) return href ?? "";
  const search = String(new URLSearchParams(href.query));
  return (href.pathname ?? "") + (search && `?${search}`) + (href.hash?.replace(/^#?/, "#") ?? "");
}
