// The capabilities that the frame's stand-ins turn to, and what they send.

export const OPEN_LINK = "links.open";
export const DOWNLOAD = "files.download";
export const COPY = "clipboard.write";
export const LOAD_STORAGE = "storage.load";
export const SAVE_STORAGE = "storage.save";

/** A window message that carries a click's gesture to the host page, and nothing else. See `host/gesture.ts`. */
export const GESTURE_NUDGE = "vivarium:gesture";

/** A key and its new value, or null if it was removed. */
export type StorageChange = [key: string, value: string | null];

export const LOAD_RESOURCE = "resources.load";
export const FETCH = "network.fetch";

/** A body comes in pieces. While there is `more`, the same capability gives the next for `{ read: more }`. */
export interface Piece {
  body: Uint8Array<ArrayBuffer>;
  more?: string | undefined;
}

export interface Answer extends Piece {
  url: string;
  status: number;
  statusText: string;
  headers: [string, string][];
}
