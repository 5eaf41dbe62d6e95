// The messages of a stream. Its drafts are renders.

export interface StreamMethods {
  /** Drops what a stream has drawn, and brings back the screen from before it. */
  rewind(): void;
}
