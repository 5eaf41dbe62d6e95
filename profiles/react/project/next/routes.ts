// Which files of Next's app router an address leads to.

export type Params = Record<string, string | string[]>;

/** One folder on the way to a page. */
export interface Level {
  /** Its path within `app/`, with a slash at the end unless it is the top. */
  folder: string;
  /** The folder with the values of its parameters. A new one is another visit to it. */
  key: string;
  params: Params;
  /** The parts of the address below it. */
  below: string[];
}

export interface Match {
  levels: Level[];
  /** False if no page has the address. */
  isFound: boolean;
}

const isGroup = (part: string) => part.startsWith("(");
/** A fixed name wins over a parameter, and that over one for all the rest. */
const rankOf = (part: string) =>
  part.startsWith("[[") ? 3 : part.startsWith("[...") ? 2 : part.startsWith("[") ? 1 : 0;

/** `paths` are those of the route files, as `blog/[slug]/page`. */
export function matchPath(paths: Iterable<string>, pathname: string): Match {
  const wanted = pathname.split("/").filter(Boolean);
  const pages = Array.from(paths, (path) => path.split("/")).filter((parts) => parts.pop() === "page");
  const order = (parts: string[]) =>
    parts
      .filter((part) => !isGroup(part))
      .map(rankOf)
      .join("");
  pages.sort((a, b) => order(a).localeCompare(order(b)));
  for (const parts of pages) {
    const levels = follow(parts, wanted);
    if (levels) return { levels, isFound: true };
  }
  return { levels: [{ folder: "", key: "", params: {}, below: wanted }], isFound: false };
}

function follow(parts: string[], wanted: string[]): Level[] | undefined {
  const levels: Level[] = [{ folder: "", key: "", params: {}, below: wanted }];
  for (const part of parts) {
    const { folder, key, params, below } = levels.at(-1)!;
    const [rank, name] = [rankOf(part), part.replace(/^\[+(\.\.\.)?|\]+$/g, "")];
    const taken = isGroup(part) ? [] : rank > 1 ? below : below.slice(0, 1);
    if (!isGroup(part) && (rank ? !taken.length && rank < 3 : taken[0] !== encodeURI(part))) return undefined;
    const own = rank && taken.length ? { [name]: rank > 1 ? taken : taken[0]! } : {};
    levels.push({
      folder: `${folder}${part}/`,
      key: `${key}${part}=${taken}/`,
      params: { ...params, ...own },
      below: below.slice(taken.length),
    });
  }
  return levels.at(-1)!.below.length ? undefined : levels;
}
