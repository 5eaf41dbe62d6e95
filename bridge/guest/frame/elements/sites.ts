// The keys that the sites of earlier texts had. A file that comes back gets them again, and its elements their ids.

/** As far back as `undo` goes. */
const MAX_TEXTS = 200;
const MAX_CHARACTERS = 32_000_000;

/** `shownAt` counts the sources that had a new text in them. The file that was shown longest ago comes first. */
const remembered = new Map<string, { keys: number[]; shownAt: number }>();
/** How many of those files have each key. */
const holders = new Map<number, number>();
let texts = 0;
let characters = 0;

/** The last key that was given out, and those of the source that the frame before this one was showing. */
export const givenKeys = { last: 0, inherited: [] as number[] };

/** The latest of the remembered files, as `rememberSites` takes them. */
export function latestSites(count: number): { edition: string; siteKeys: number[] }[] {
  return Array.from(remembered, ([edition, { keys }]) => ({ edition, siteKeys: keys })).slice(-count);
}

/** `edition` is the same for two files only if their sites are. */
export function earlierKeys(edition: string): number[] | undefined {
  return remembered.get(edition)?.keys;
}

/** Whether a text that may come back has the site. */
export function isRemembered(key: number): boolean {
  return holders.has(key);
}

/** Call it with the files of each whole source that is shown. */
export function rememberSites(files: readonly { edition: string; siteKeys: number[] }[]): void {
  if (files.some(({ edition }) => !remembered.has(edition))) texts++;
  for (const { edition, siteKeys: keys } of files) {
    if (remembered.get(edition)?.keys !== keys) {
      forget(edition);
      for (const key of keys) holders.set(key, (holders.get(key) ?? 0) + 1);
      characters += edition.length;
    }
    remembered.delete(edition);
    remembered.set(edition, { keys, shownAt: texts });
  }
  for (const [edition, { shownAt }] of remembered) {
    const age = texts - shownAt;
    if (age < 2 || (age < MAX_TEXTS && characters <= MAX_CHARACTERS)) break;
    forget(edition);
  }
}

function forget(edition: string): void {
  const keys = earlierKeys(edition);
  if (!keys) return;
  remembered.delete(edition);
  characters -= edition.length;
  for (const key of keys) {
    const left = holders.get(key)! - 1;
    if (left) holders.set(key, left);
    else holders.delete(key);
  }
}
