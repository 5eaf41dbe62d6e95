// What the build made, as the asset `index` lists it, and the other specifiers that each module answers to.

export interface Manifest {
  /** `exports` has spaces between the names. `version` is that of the npm package, if it is one. */
  libraries: Record<string, { exports: string; assets: string[]; version?: string }>;
  icons: Record<string, IconSet>;
}

/** It has `shards` or `starts`. */
export interface IconSet {
  asset: string;
  /** The names in each shard, with spaces between them. */
  shards?: string[];
  /** The first name in each shard, of a set that is sorted and too large to list. */
  starts?: string[];
  version?: string;
}

export const PRIMITIVES = "@/components/ui";

const ALIASES: Record<string, string[]> = {
  [`${PRIMITIVES}/sonner`]: ["sonner"],
  "@/hooks/use-toast": [...spellings(`${PRIMITIVES}/use-toast`), "@/components/hooks/use-toast"],
  "@/hooks/use-mobile": spellings(`${PRIMITIVES}/use-mobile`),
  "@heroicons/react/24/outline": ["@heroicons/react/outline"],
  "@heroicons/react/20/solid": ["@heroicons/react/solid", "@heroicons/react/16/solid"],
  "framer-motion": ["motion/react"],
  "react-router-dom": ["react-router", "react-router/dom"],
  "next/headers": ["next/cache", "next/server", "server-only"],
  "next/font/local": ["geist/font", "geist/font/sans", "geist/font/mono"],
  "next/script": ["analytics", "speed-insights"].flatMap((name) =>
    ["", "/next", "/react"].map((end) => `@vercel/${name}${end}`),
  ),
  "next/image": ["next/legacy/image"],
  "three/examples/jsm/controls/OrbitControls": ["three/addons/controls/OrbitControls"],
  "chart.js": ["chart.js/auto"],
  clsx: ["classnames"],
  lodash: ["lodash-es"],
};

export function aliasesOf(specifier: string): string[] {
  const own = specifier.startsWith("@/") ? spellings(specifier).slice(1) : [];
  // `@/components/ui/AlertDialog`
  const name = specifier
    .slice(PRIMITIVES.length + 1)
    .replace(/(?:^|-)(\w)/g, (_, first: string) => first.toUpperCase());
  if (specifier.startsWith(`${PRIMITIVES}/`)) own.push(`${PRIMITIVES}/${name}`);
  return [...own, ...(ALIASES[specifier] ?? [])];
}

/** A file that is taken out of its project still imports its neighbours by a relative path. */
function spellings(specifier: string): string[] {
  const path = specifier.slice(2);
  const paths = path.startsWith("components/") ? [path, path.slice("components/".length)] : [path];
  const relative = paths.flatMap((end) => ["./", "../", "../../"].map((start) => start + end));
  return [specifier, path, `~/${path}`, `/${path}`, `@${path}`, ...relative];
}

/** Whether a library is only for a project's own start and configuration, and so is not offered to a model. */
export const isForProjects = (specifier: string) => /^(vivarium\/|@?tailwindcss)|@\d+$/.test(specifier);
