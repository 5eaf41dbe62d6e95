// Cuts from a wasm what the linker has to keep, since it cannot know that it is never run, or seldom.
//
// The functions that are cut become traps, and all code and data that only they lead to is blanked, for wasm-opt to
// drop. That saves a seventh of the whole wasm, and 90 KB of the first.
import { readSymbols, withoutSymbols } from "./symbols.mjs";

const NOP = 0x01;
/** Rust's `Location`: the address and the length of a path, a line and a column. */
const PLACE_BYTES = 16;

/**
 * @param {Buffer} wasm As the linker has left it.
 * @param {import("./cuts.mjs").Cuts} cuts
 */
export function prune(wasm, { functions, spares, places }) {
  const pieces = readSymbols(wasm);
  const idle = functions.find((path) => !pieces.some(({ name }) => path.test(name)));
  if (idle) throw new Error(`No function of the wasm is named like ${idle}.`);

  /** @type {(piece: import("./symbols.mjs").Piece) => boolean} */
  const isCut = (piece) => {
    if (piece.isCode) return functions.some((path) => path.test(piece.name)) && !spares?.(piece);
    const isPlace = piece.end - piece.start === PLACE_BYTES;
    return !!places && isPlace && [...piece.uses].some(({ end }) => wasm.toString("latin1", end - 4, end) === ".rs\0");
  };
  const live = new Set(pieces.filter(({ isExported }) => isExported));
  for (const { uses } of live) for (const used of uses) if (!live.has(used) && !isCut(used)) live.add(used);

  const pruned = Buffer.from(wasm);
  for (const { isCode, start, end } of pieces) {
    if (!isCode) pruned.fill(0, start, end);
    // No locals, `unreachable`, and the body's own `end`.
    else if (end - start > 2) pruned.fill(NOP, start, end - 1).set([0, 0], start);
  }
  // Last, since strings that end alike share their bytes.
  for (const { start, end } of live) wasm.copy(pruned, start, start, end);
  return withoutSymbols(pruned);
}
