// Joins class names, and lets a later Tailwind class replace an earlier one that it conflicts with.
import { type ClassValue, clsx } from "clsx";
import { twMerge } from "tailwind-merge";

export function cn(...classes: ClassValue[]): string {
  return twMerge(clsx(classes));
}
