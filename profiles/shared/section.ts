// One part of a system prompt.

/** Nothing, if it has no lines. */
export function section(title: string, lead: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${title}`, lead, lines.join("\n")].filter(Boolean).join("\n\n") : "";
}
