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
