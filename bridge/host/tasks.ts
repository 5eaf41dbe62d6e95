// Small tools for work that runs in the background.

/** For a rejection that is reported another way. */
export const ignore = (): void => {};

/** Settles as `work` does, or rejects as soon as `signal` aborts. */
export function unlessAborted<T>(work: T | Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Calls one of the host's observers, whose bugs must not change what a call or a run does. */
export async function notify<T>(listener: ((value: T) => unknown) | undefined, value: T): Promise<void> {
  try {
    await listener?.(value);
  } catch (error) {
    console.error(error);
  }
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function newRunId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
}
