import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Opens one port on 127.0.0.1 for HTTP, bare TCP and UDP, and counts what arrives. `http` lists the requests as
 * `"GET /path"`, WebSocket handshakes among them; `tcp` counts connections, and `udp` packets.
 */
export async function listen() {
  const server = createServer((request, response) => {
    note(request);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Type": "text/html", Connection: "close" });
    response.end();
  });
  const note = ({ method, url }) => listener.http.push(`${method} ${url}`);
  server.unref().on("connection", (socket) => {
    listener.tcp++;
    socket.unref();
  });
  server.on("upgrade", (request, socket) => {
    note(request);
    socket.end("HTTP/1.1 400 Bad Request\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const packets = createSocket("udp4").on("message", () => listener.udp++);
  const listener = {
    port,
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    /** @type {string[]} */
    http: [],
    tcp: 0,
    udp: 0,
    close() {
      server.close().closeAllConnections();
      packets.close();
    },
  };
  try {
    await once(packets.unref().bind(port, "127.0.0.1"), "listening");
  } catch (error) {
    listener.close();
    // The number was free for TCP only.
    if (error.code === "EADDRINUSE") return listen();
    throw error;
  }
  return listener;
}
