/** Rejects with the signal's reason as soon as it aborts. The work itself goes on. */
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

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Lets other tasks run. A timer would be throttled in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Calls `expire` after `ms`, counted again for as long as `isPaused`. Returns the function that calls it off. */
export function deadline(ms: number, expire: () => void, isPaused?: () => boolean): () => void {
  let timer: ReturnType<typeof setTimeout>;
  const arm = () => (timer = setTimeout(() => (isPaused?.() ? arm() : expire()), Math.min(ms, 2 ** 31 - 1)));
  arm();
  return () => clearTimeout(timer);
}
