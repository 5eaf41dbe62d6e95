// What a screen is granted, and the object through which its code uses that.

export interface Described {
  name: string;
  description: string;
}

export interface Grants {
  capabilities: Described[];
  events: Described[];
}

/** What generated code is given. */
export interface Api {
  /** The host's `context` option. */
  readonly context: unknown;
  /** What is granted at this moment. */
  readonly capabilities: Described[];
  readonly events: Described[];
  /** What the previous revision's `onUnmount` provider returned. */
  readonly state: unknown;
  invoke(name: string, params?: unknown): Promise<unknown>;
  /** Subscribes to a host event, and returns the unsubscribe. */
  on(name: string, listener: (payload: unknown) => void): () => void;
  onUnmount(provider: () => unknown): void;
}
