// Without a grant, requests fail as they would offline, and say why.
// `data:` and `blob:` URLs need no network, so fetch reads them.
import type { Kernel } from "../../../protocol/guest.js";
import { FETCH } from "../../../protocol/ready-made.js";
import { frame } from "../state.js";
import { assign, define, ignore, refuse } from "./tools.js";

/** The content behind a `data:` or `blob:` URL. */
export type ReadUrl = (url: string) => Blob | undefined;

export function installNetwork(kernel: Kernel): ReadUrl {
  const blobs = new Map<string, Blob>();
  const { createObjectURL, revokeObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob as Blob);
    return url;
  };
  URL.revokeObjectURL = (url) => {
    blobs.delete(url);
    revokeObjectURL(url);
  };
  const read: ReadUrl = (url) => {
    const [, type, base64, body] = /^data:([^,]*?)(;base64)?,([^#]*)/i.exec(url) ?? [];
    if (body === undefined) return blobs.get(url);
    const bytes = unescape(body.replace(/[^ -~]+/g, encodeURI));
    return new Blob([Uint8Array.from(base64 ? atob(bytes) : bytes, (byte) => byte.charCodeAt(0))], { type });
  };

  const offline = (api: string, url: unknown) => {
    const message =
      `${api} of ${String(url).slice(0, 200)} is blocked: there is no network. ` +
      "Put the data in the source, or get it with api.invoke from a capability that the host grants.";
    return refuse(kernel, message, new TypeError(message));
  };
  define(self, "fetch", async (input: Request | string, init?: RequestInit) => {
    const url = String((input as Request)?.url ?? input);
    const blob = read(url);
    if (blob) return new Response(blob);
    if (frame.fetch && kernel.granted(FETCH)) return frame.fetch(input, init);
    throw offline("fetch", url);
  });
  define(navigator, "sendBeacon", (url: string) => !offline("sendBeacon", url));
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method: string, url: string) {
    offline("XMLHttpRequest", url);
    // The policy refuses this URL too, so the request fails with the usual events. A relative one would throw here.
    open.call(this, method, "data:,", true);
  };
  const construct = (Native: typeof XMLHttpRequest) => new ((kernel.granted(FETCH) && frame.Request) || Native)();
  define(self, "XMLHttpRequest", new Proxy(XMLHttpRequest, { construct }));
  for (const api of ["WebSocket", "EventSource"] as const) {
    const { CONNECTING, OPEN, CLOSED } = self[api];
    const Closed = function (url: string) {
      offline(api, url);
      const socket = assign(new EventTarget(), { url, readyState: CLOSED, send: ignore, close: ignore });
      setTimeout(() => {
        for (const event of [new Event("error"), new CloseEvent("close", { code: 1006 })]) {
          socket.dispatchEvent(event);
          Reflect.get(socket, `on${event.type}`)?.call(socket, event);
        }
      });
      return socket;
    };
    define(self, api, assign(Closed, { CONNECTING, OPEN, CLOSING: 2, CLOSED }));
  }
  return read;
}
