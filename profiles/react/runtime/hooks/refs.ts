// Notes which refs an effect reads. An edit may give one of them another element, which that effect has never seen.

type Ref = { current: unknown };
/** Gives the elements that something leads to now. */
export type Lookup = () => unknown[];

const watched = new WeakSet<Ref>();
let reading: Set<Ref> | undefined;

/** A ref that starts empty may come to hold an element. */
export function watchRef(ref: Ref): Ref {
  let value = ref.current;
  if (value != null || watched.has(ref)) return ref;
  watched.add(ref);
  return Object.defineProperty(ref, "current", {
    get: () => (reading?.add(ref), value),
    set(given) {
      value = given;
    },
  });
}

/** Runs `task`, and adds a lookup for each ref that it reads. */
export function noteReads<T>(lookups: Lookup[], task: () => T): T {
  const [outer, own] = [reading, (reading = new Set<Ref>())];
  try {
    return task();
  } finally {
    reading = outer;
    for (const ref of own) lookups.push(() => [ref.current]);
  }
}

/** Returns a function that says whether `look` has come to give an element that is new, or blank again. */
export function watchElements(look: Lookup): () => boolean {
  // A canvas is cleared when its size is set.
  const sizeOf = (node: Element) => node instanceof HTMLCanvasElement && `${node.width} ${node.height}`;
  const elements = () => look().filter((each) => each instanceof Element);
  const before = new Map(elements().map((node) => [node, sizeOf(node)]));
  return () => elements().some((node) => before.get(node) !== sizeOf(node));
}
