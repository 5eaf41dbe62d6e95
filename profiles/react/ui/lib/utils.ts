// Joins class names, and lets a later Tailwind class replace an earlier one that it conflicts with.
import { type ClassValue, clsx } from "clsx";
import { extendTailwindMerge } from "tailwind-merge";
import { VERSION_4 } from "../shared/utils.js";

const merge = extendTailwindMerge(VERSION_4);

export function cn(...classes: ClassValue[]): string {
  return merge(clsx(classes));
}
