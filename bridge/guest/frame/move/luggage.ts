// What outlasts a frame. The host carries it to the next one before that runs a source.
import type { MoveMethods } from "../../../protocol/move.js";
import {
  anchorCounts,
  cookies,
  type Entry,
  frame,
  givenKeys,
  HAND_OVER_MS,
  latestSites,
  listEntries,
  localItems,
  packHistory,
  rememberSites,
  sessionItems,
  takeState,
  TOP,
  unpackHistory,
  vacancies,
} from "../core.js";

/** How many earlier files a page's elements can get their ids back from, and how many ids of those that have gone. */
const EARLIER_FILES = 20;
const VACANCIES = 5000;

const STORES: Map<string, unknown>[] = [localItems, sessionItems, cookies];

type Wanted = Parameters<MoveMethods["pack"]>[0];
type Luggage = Awaited<ReturnType<typeof pack>>;

export async function pack({ state, page, fresh }: Wanted) {
  const { visible } = frame;
  return {
    handedOver: !state ? {} : visible ? await takeState(visible, HAND_OVER_MS) : frame.handedOver,
    stores: STORES,
    page: page && visible && packPage(visible.source.list, visible.id, fresh),
  };
}

export function unpack(luggage: unknown): void {
  const { handedOver, stores, page } = luggage as Luggage;
  frame.handedOver = handedOver;
  STORES.forEach((store, at) => {
    store.clear();
    for (const [key, value] of stores[at]!) store.set(key, value);
  });
  if (!page) return;
  unpackHistory(page.history);
  Object.assign(givenKeys, page.keys);
  for (const file of page.files) rememberSites([file]);
  rememberSites(page.files.slice(-page.fileCount));
  TOP.counts = page.counts;
  for (const [id, counts] of page.anchorCounts) anchorCounts.set(id, counts);
  for (const entry of page.entries) vacancies.add(entry);
}

function packPage(files: readonly { siteKeys: number[] }[], epoch: number, fresh: boolean) {
  const leave = ({ place, ...entry }: Entry): Entry => ({
    ...entry,
    node: undefined,
    place: place && { ...place, instance: {} },
  });
  const live = listEntries().map((entry) => ({ ...entry, epoch }));
  return {
    history: packHistory(fresh),
    keys: { last: givenKeys.last, inherited: files.flatMap(({ siteKeys }) => siteKeys) },
    files: latestSites(files.length + EARLIER_FILES),
    fileCount: files.length,
    counts: TOP.counts,
    anchorCounts,
    entries: [...live, ...Array.from(vacancies).slice(-VACANCIES)].map(leave),
  };
}
