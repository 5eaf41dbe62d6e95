// What the service still owes on each connection, so that it can stop without losing an answer or waiting for ever.
import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

interface Connection {
  /** The answers that have not been sent in full. A client that pipelines its requests has several. */
  owed: Set<ServerResponse>;
  newest: ServerResponse;
  /** It takes no further request, and closes after the newest. */
  isClosing: boolean;
  /** How long a stopping service has waited for the client. */
  waitedMs: number;
}

/** The first turn is also the time for a request that is already on its way over an idle connection. */
const TURN_MS = 200;

export class Connections {
  readonly #open = new Map<Socket, Connection>();
  #isStopping = false;

  /** False for a request that came after its connection's last, and that the client will have to send elsewhere. */
  accept(response: ServerResponse): boolean {
    const { socket } = response.req;
    if (socket.destroyed) return false;
    const connection = this.#open.get(socket) ?? this.#add(socket, response);
    if (connection.isClosing) return false;
    connection.isClosing = this.#isStopping;
    connection.newest = response;
    connection.owed.add(response.once("close", () => connection.owed.delete(response)));
    return true;
  }

  /** Whether the connection closes after this answer. Closing after an earlier one would lose those behind it. */
  isLast(response: ServerResponse): boolean {
    const connection = this.#open.get(response.req.socket);
    if (!this.#isStopping || connection?.newest !== response) return false;
    return (connection.isClosing = true);
  }

  /** Resolves once nothing is owed. A client that keeps it waiting for `patienceMs` in all is cut off. */
  async drain(patienceMs: number): Promise<void> {
    this.#isStopping = true;
    for (let isOwing = true; isOwing;) {
      await sleep(TURN_MS);
      const owing = [...this.#open].filter(([, { owed }]) => owed.size > 0);
      isOwing = owing.length > 0;
      for (const [socket, connection] of owing) {
        const isOurTurn = [...connection.owed].some(({ req, writableEnded }) => req.complete && !writableEnded);
        // Turns are counted, not time, so that a service that was itself held up does not blame the client.
        if (!isOurTurn && (connection.waitedMs += TURN_MS) >= patienceMs) socket.destroy();
      }
    }
  }

  #add(socket: Socket, newest: ServerResponse): Connection {
    const connection = { owed: new Set<ServerResponse>(), newest, isClosing: false, waitedMs: 0 };
    this.#open.set(socket, connection);
    // An answer that waits behind another gets no `close` of its own when the client leaves.
    socket.once("close", () => this.#open.delete(socket));
    return connection;
  }
}
