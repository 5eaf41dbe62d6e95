// Finds the line of a mistake. A parser names the place where it gave up, if any, and the mistake is often before that.
import mermaid from "mermaid";
import { type Statement, statementsOf } from "./statements.js";

const PLACE = / (?:on|at) line (\d+|\?)(?:, column (?:\d+|\?))?/g;
/** How many statements before the parser's place are suspected. */
const REACH = 4;

const messageOf = (error: unknown) =>
  `${(error as Error | undefined)?.message ?? (error as { str?: string })?.str ?? error}`;

export async function explain(error: unknown, text: string): Promise<Error & { line: number }> {
  const found = await findMistake(text).catch(() => undefined);
  const message = messageOf(error).startsWith("No diagram type")
    ? "The first line must name a kind of diagram, such as flowchart TD, sequenceDiagram or classDiagram."
    : messageOf(error).replace(PLACE, "");
  return Object.assign(new SyntaxError(`Mermaid: ${message}`), { line: found?.line ?? 1 });
}

/** The message that the parser has for these statements, if it has one. */
function complaint(statements: Statement[]): Promise<string | undefined> {
  const text = statements.map((statement) => `${statement.text}\n`).join("");
  return mermaid.mermaidAPI.parse(text).then(() => undefined, messageOf);
}

async function findMistake(text: string): Promise<Statement | undefined> {
  const statements = statementsOf(text);
  const message = await complaint(statements);
  if (!message || message.startsWith("No diagram type")) return statements[0];

  const named = Number(Array.from(message.matchAll(PLACE))[0]?.[1]);
  const stop = named ? Math.min(named, statements.length) - 1 : await firstToCause(message, statements);
  // The mistake is in the statement without which the parser gets past that place.
  for (let at = stop; at > Math.max(stop - REACH, 0); at--) {
    const rest = await complaint(statements.toSpliced(at, 1));
    const next = Number(Array.from(rest?.matchAll(PLACE) ?? [])[0]?.[1]);
    if (!rest || (next > stop + 1 && next < statements.length)) return statements[at];
  }
  return statements[stop];
}

/** The index of the last of the fewest statements, from the start, that bring this message about. */
async function firstToCause(message: string, statements: Statement[]): Promise<number> {
  let [low, high] = [0, statements.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((await complaint(statements.slice(0, middle + 1))) === message) high = middle;
    else low = middle + 1;
  }
  return low;
}
