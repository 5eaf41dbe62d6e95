// What Tailwind looks for in a source's text. A file is scanned once, for as long as it stays as it is.
import { readUsage, type Usage } from "./theme.js";

export const DIRECTIVE = /@(tailwind|apply|layer|theme|utility|screen|custom-variant|import)\b|\b(theme|screen)\(/;

export interface Scan {
  text: string;
  usage: Usage;
  isVersion4: boolean;
  /** Worked out only while the frame lacks the compiler. */
  needsCompiler?: boolean;
}

let last = new Map<string, Scan>();

export function scanAll(texts: string[]): Scan[] {
  last = new Map(texts.map((text) => [text, last.get(text) ?? scan(text)]));
  return Array.from(last.values());
}

function scan(text: string): Scan {
  return { text, usage: readUsage(text), isVersion4: /@import\s+(url\()?["']tailwindcss["']/.test(text) };
}
