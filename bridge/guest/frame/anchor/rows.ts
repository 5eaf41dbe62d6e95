// Marks one row of a list, and finds it in a later list. Hosts store the marks, so the hash and the rules never change.
import type { RowMark } from "../../../protocol/anchor.js";
import type { Row } from "../../../protocol/renderer.js";
import { textsOfRow } from "../edit/texts.js";

const MAX_LABELS = 4;

/** FNV-1a, and never 0. */
export function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return (state >>> 2) + 1;
}

const lookOf = (row: Row | undefined) => (row ? hash(textsOfRow(row).join("\n")) : 0);

/** A key that only counts the rows says nothing of them. */
const keyOf = ({ key, index }: Row) => (key === null || key === `${index}` ? 0 : hash(key));

export function markRow(row: Row): RowMark {
  const { list } = row;
  const index = list.indexOf(row);
  const others = new Set(list.flatMap((other) => (other === row ? [] : textsOfRow(other))));
  const own = [...new Set(textsOfRow(row))].filter((text) => text.length > 1 && !others.has(text));
  // A name says more than a figure, which may be live.
  const hasWord = (text: string) => Number(/\p{L}{2}/u.test(text));
  const labels = own.sort((one, other) => hasWord(other) - hasWord(one)).slice(0, MAX_LABELS);
  return [
    keyOf(row),
    lookOf(row),
    lookOf(list[index - 1]),
    lookOf(list[index + 1]),
    index,
    list.length,
    ...labels.map(hash),
  ];
}

export function findRow(list: Row[], [key, look, before, after, index, count, ...labels]: RowMark): Row | undefined {
  const scores = list.map((row) => {
    const shown = textsOfRow(row).map(hash);
    const found = labels.filter((label) => shown.includes(label));
    return found[0] === labels[0] || found.length * 2 > labels.length ? found.length : 0;
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const labelled = best ? list.filter((_, at) => scores[at] === best) : [];
  const sole = labelled.length === 1 ? labelled[0] : undefined;

  const keyed = key ? list.filter((row) => keyOf(row) === key) : [];
  if (keyed.length === 1) {
    // Items may have been numbered anew, so that the key is now a neighbour's.
    const isOther = lookOf(keyed[0]) !== look && [before, after].includes(lookOf(keyed[0]));
    if (!isOther && (!best || labelled.includes(keyed[0]!))) return keyed[0];
  }
  // A key may be made anew in each run. Without it, the row has to be just as it was.
  if (labels.length) return !key || lookOf(sole) === look ? sole : undefined;
  return (!key || keyed.length > 1) && list.length === count && lookOf(list[index]) === look ? list[index] : undefined;
}
