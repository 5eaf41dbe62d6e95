// The messages with which a sandbox moves to a new frame. The host passes on, unread, what the old one gives it.

export interface MoveMethods {
  /** What outlasts a frame: storage, and if they are asked for `onUnmount`'s state, and a page's ids and address. */
  pack(wanted: { state: boolean; page: boolean; fresh: boolean }): Promise<unknown>;
  unpack(luggage: unknown): void;
  /** The selection, and unless `fresh` what the person has typed, their focus and their scroll. All goes by ids. */
  place(wanted: { fresh: boolean }): unknown;
  takePlace(place: unknown): void;
}
