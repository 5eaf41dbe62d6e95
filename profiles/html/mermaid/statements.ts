// Mermaid parses a diagram without its front matter, directives and comments, and keeps no record of where they were.
import mermaid from "mermaid";

export interface Statement {
  /** As Mermaid's parser gets it. */
  text: string;
  /** In the diagram's own text, from 1. */
  line: number;
}

/** The build lets this out. */
const { preprocessDiagram } = mermaid as unknown as { preprocessDiagram(text: string): { code: string } };

/** Mermaid changes the quotes inside a tag. */
const plain = (text: string) => text.trim().replaceAll('"', "'");

/** The lines that the parser gets, but for the empty ones. The first names the kind of diagram. */
export function statementsOf(text: string): Statement[] {
  const written = text.split(/\r\n?|\n/).map(plain);
  const kept = preprocessDiagram(text).code.split("\n").filter(plain);
  // From the end, since front matter may hold anything.
  let end = written.length;
  const found = kept.reverse().map((line) => {
    let at = end - 1;
    while (at >= 0 && written[at] !== plain(line)) at--;
    // A line that had a directive in it has changed, and is the one before.
    end = at < 0 ? Math.max(end - 1, 0) : at;
    return { text: line, line: end + 1 };
  });
  return found.reverse();
}
