// Reads a body that the host hands over in pieces.
import type { Kernel } from "../../../protocol/guest.js";
import type { Piece } from "../../../protocol/ready-made.js";

/** It asks for the next piece at once, so that a screen which goes away always abandons a call, and the host stops. */
export function streamOf(
  kernel: Kernel,
  name: string,
  first: Piece,
  signal?: AbortSignal,
): ReadableStream<Uint8Array<ArrayBuffer>> {
  const stop = new AbortController();
  const abort = () => stop.abort(signal!.reason);
  signal?.addEventListener("abort", abort, { signal: stop.signal });
  return new ReadableStream({
    start(controller) {
      stop.signal.addEventListener("abort", () => controller.error(stop.signal.reason));
      const read = async () => {
        let piece = first;
        for (; !stop.signal.aborted; piece = (await kernel.invoke(name, { read: piece.more }, stop.signal)) as Piece) {
          if (piece.body.length) controller.enqueue(piece.body);
          if (!piece.more) return controller.close();
        }
        if (piece.more) await kernel.invoke(name, { read: piece.more, stop: true });
      };
      read().catch((error: Error) => controller.error(new TypeError(error.message)));
    },
    cancel: () => stop.abort(),
  });
}
