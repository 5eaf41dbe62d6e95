import { type ClassValue, clsx } from "clsx";
import { extendTailwindMerge } from "tailwind-merge";

/** Reads Tailwind 4's `w-(--size)` and `p-0!` as version 3's `w-[var(--size)]` and `!p-0`. */
export const VERSION_4: Parameters<typeof extendTailwindMerge>[0] = {
  experimentalParseClassName({ className, parseClassName }) {
    const parsed = parseClassName(className.replace(/-\((--[\w-]+)\)/, "-[var($1)]").replace(/!$/, ""));
    return className.endsWith("!") ? { ...parsed, hasImportantModifier: true } : parsed;
  },
};

// The primitives say start and end, and sources mostly say left and right, which has to replace them.
const merge = extendTailwindMerge({
  ...VERSION_4,
  extend: {
    conflictingClassGroups: {
      px: ["ps", "pe"],
      pl: ["ps"],
      pr: ["pe"],
      mx: ["ms", "me"],
      ml: ["ms"],
      mr: ["me"],
      "inset-x": ["start", "end"],
      left: ["start"],
      right: ["end"],
      "border-w-x": ["border-w-s", "border-w-e"],
      "border-w-l": ["border-w-s"],
      "border-w-r": ["border-w-e"],
    },
  },
});

/** Joins a primitive's classes and its caller's, which come last and replace those that they conflict with. */
export function cn(...classes: ClassValue[]): string {
  return merge(clsx(classes));
}
