// One file's compiled code, and how a place in it is found again in the code of a later revision.
import type { Part } from "../../../protocol/render.js";

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;

/** Later revisions may share it, and functions that an edit keeps go on running it after they have replaced it. */
export class Code {
  /** Where it was first loaded. */
  readonly revision: number;
  readonly file: number;
  readonly text: string;
  readonly parts: Part[];
  /** The script that has it, which lives for as long as this does. */
  script?: object;
  #lineStarts?: number[];
  #byHash?: Map<string, Part>;

  constructor(revision: number, file: number, text: string, parts: Part[]) {
    this.revision = revision;
    this.file = file;
    this.text = text;
    this.parts = parts;
  }

  get lineStarts(): number[] {
    return (this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(LINE_BREAK), (it) => it.index + it[0].length)]);
  }

  part(hash: string): Part | undefined {
    return (this.#byHash ??= new Map(this.parts.map((part) => [part.hash, part]))).get(hash);
  }

  /** Innermost first. */
  partsAt(offset: number): Part[] {
    return this.parts.filter(({ range }) => range[0] <= offset && offset < range[1]).reverse();
  }

  /** Lines and columns count from 1. */
  offsetOf(line: number, column: number): number {
    return this.lineStarts[line - 1]! + column - 1;
  }

  positionOf(offset: number): { line: number; column: number } {
    const line = this.lineStarts.findLastIndex((start) => start <= offset);
    return { line: line + 1, column: offset - this.lineStarts[line]! + 1 };
  }

  /**
   * Where `offset` of `part` is in `other`, which has a part with the same hash. The two differ in layout, signs and
   * the numbers of sites and guards, but have the same letters: the transform takes those out of comments.
   */
  follow(offset: number, part: Part, other: Code): number {
    const own = this.#letters(part.range[0], offset + 1);
    const letters = other.#letters(...other.part(part.hash)!.range);
    const last = letters[own.length - 1];
    if (last === undefined) return other.part(part.hash)!.range[0];
    return Math.min(last + offset - own.at(-1)!, Math.max(last, (letters[own.length] ?? Infinity) - 1));
  }

  #letters(start: number, end: number): number[] {
    const offsets: number[] = [];
    for (let at = start; at < end; at++) {
      const lowerCase = this.text.charCodeAt(at) | 32;
      if (lowerCase >= 97 && lowerCase <= 122) offsets.push(at);
    }
    return offsets;
  }
}
