import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { systemFailure } from "./failure.js";

export const LOOPBACK = "127.0.0.1";

/** Starts a server and gives its origin. Port 0 takes any free one. */
export function listen(server: Server, host: string, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    server.once("error", (error) => reject(systemFailure(`listen on ${host}:${port}`, error)));
    server.listen({ host, port }, () => {
      const { address, family, port } = server.address() as AddressInfo;
      resolve(`http://${family === "IPv6" ? `[${address}]` : address}:${port}`);
    });
  });
}

/** Resolves on the first SIGINT or SIGTERM. A second one ends the process at once, as usual. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}
