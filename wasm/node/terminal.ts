// What a person reads. Colour and redrawn lines are for terminals only.
import type { Diagnostic } from "../js/index.js";
import { Failure } from "./failure.js";

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
type Stream = NodeJS.WriteStream;

export function paint(stream: Stream, colour: keyof typeof COLOURS, text: string): string {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return wanted ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

/** Sources and their errors are untrusted text, which must not reach a terminal as escape sequences. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function printLine(stream: Stream, text: string): void {
  clearProgress();
  stream.write(`${text}\n`);
}

/** Prints a `Failure` and gives its exit code. Anything else is a bug of ours, and is thrown on. */
export function printFailure(error: unknown): number {
  if (!(error instanceof Failure)) throw error;
  printLine(process.stderr, `${paint(process.stderr, "red", "error")}: ${printable(error.message)}`);
  return error.exitCode;
}

export function printWarning(message: string): void {
  printLine(process.stderr, `${paint(process.stderr, "yellow", "warning")}: ${printable(message)}`);
}

/** A diagnostic, or a fault of the running code in the same shape. */
export type Problem = Pick<Diagnostic, "severity" | "message"> & {
  code: string;
  file?: string | null;
  range?: { start: { line: number; column: number } } | null;
  frame?: string | null;
  help?: string | null;
};

/** The first line is `file:line:column: severity`, which editors and CI logs turn into a link. */
export function printProblem(stream: Stream, { severity, code, message, file, range, frame, help }: Problem): void {
  const place = [file, range?.start.line, range?.start.column].filter(Boolean).join(":");
  const label = paint(stream, severity === "error" ? "red" : "yellow", `${severity}[${printable(code)}]`);
  const lines = [`${place && `${paint(stream, "bold", printable(place))}: `}${label}: ${printable(message)}`];
  if (frame) lines.push(printable(frame).trimEnd());
  if (help) lines.push(`${paint(stream, "cyan", "help")}: ${printable(help)}`);
  printLine(stream, `${lines.join("\n")}\n`);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

let progressShown = false;

/** Reports how far a batch has come, once it has run long enough for anyone to wonder. */
export function startProgress(total: number): (done: number) => void {
  const { stderr } = process;
  const intervalMs = stderr.isTTY ? 100 : 2000;
  let due = performance.now() + (stderr.isTTY ? 300 : intervalMs);
  return (done) => {
    if (done === total) return clearProgress();
    if (performance.now() < due) return;
    due = performance.now() + intervalMs;
    const text = `${done} of ${total} files`;
    stderr.write(stderr.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
    progressShown = stderr.isTTY;
  };
}

function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\x1b[K");
  progressShown = false;
}
