// `grantFetch`: a screen's `fetch` and `XMLHttpRequest`, made by the host.
import { FETCH } from "../../protocol/ready-made.js";
import { permit, valid } from "../checks.js";
import { expect, expectShape } from "../expect.js";
import type { CapabilityRegistry } from "../registry.js";
import { grantBodies } from "./bodies.js";
import { NETWORK_OPTIONS, type NetworkOptions, type Outgoing, readUrl, send } from "./request.js";

export interface FetchOptions extends NetworkOptions {
  /** Such as `https://api.example.com`. If the page's own is among them, a path alone leads there. */
  origins: string[];
  /** The default is GET and HEAD. */
  methods?: string[];
  /** Added to each request, such as a key. Generated code never sees them. */
  headers?: Record<string, string> | ((url: string) => HeadersInit | undefined | Promise<HeadersInit | undefined>);
}

/** A browser drops most of these itself, but Node and a host's own `fetch` may not. */
const FORBIDDEN =
  /^(cookie2?|host|origin|referer|connection|content-length|transfer-encoding|proxy-.*|sec-.*|x-(http-)?method(-override)?)$/;

/** Grants `network.fetch`. Whatever a screen knows, it can send to those origins. */
export function grantFetch(registry: CapabilityRegistry, options: FetchOptions): void {
  expectShape(options, "the options of grantFetch", {
    origins: "list",
    methods: "list",
    headers: "",
    ...NETWORK_OPTIONS,
  });
  expect(options.origins?.length, "grantFetch needs origins: those that a screen may call.");
  const origins = options.origins.map(readOrigin);
  const methods = (options.methods ?? ["GET", "HEAD"]).map((method) => method.toUpperCase());
  const { headers: own, fetch } = options;
  expect(own === undefined || Object(own) === own, "headers must be an object, or a function that gives one.");

  const check = ({ url, method }: Outgoing) => {
    permit(origins.includes(url.origin), `${url.origin} is not among the origins that are granted.`);
    permit(methods.includes(method), `Only these methods are granted: ${methods.join(", ")}.`);
  };
  const description = `fetch and XMLHttpRequest reach ${origins.join(", ")}, with ${methods.join(", ")}.`;
  grantBodies(registry, { name: FETCH, description }, options, async (params, signal) => {
    const first = readRequest(
      params,
      origins.find((origin) => origin === globalThis.location?.origin),
    );
    // Fixed headers do not follow a redirect to another origin.
    const headersFor = async (url: URL) =>
      typeof own === "function" ? own(url.href) : url.origin === first.url.origin ? own : undefined;
    const hidden = new Set(["set-cookie"]);
    const { response, url } = await send(first, { check, fetch, headersFor }, signal, hidden);
    const { status, statusText } = response;
    const isShown = ([name]: [string, string]) => !hidden.has(name) || name === "content-type";
    return { head: { url: url.href, status, statusText, headers: [...response.headers].filter(isShown) }, response };
  });
}

function readOrigin(entry: string): string {
  const url = URL.canParse(entry) ? new URL(entry) : undefined;
  const isOrigin = url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !entry.includes("*");
  expect(isOrigin, `"${entry}" in origins must be an origin with no path, such as "https://api.example.com".`);
  return url.origin;
}

/** `home` is the page's origin, if that is granted. */
function readRequest(
  { url, method = "GET", headers = [], body }: Record<string, unknown>,
  home: string | undefined,
): Outgoing {
  permit(home || !/^\/(?!\/)/.test(String(url)), "There is no server behind the screen's own paths.");
  valid(typeof method === "string", "method must be a string.");
  valid(body === undefined || typeof body === "string" || body instanceof Uint8Array, "body must be text or bytes.");
  let given: Headers | undefined;
  try {
    given = new Headers([...new Headers(headers as HeadersInit)].filter(([name]) => !FORBIDDEN.test(name)));
  } catch {
    // Refused below.
  }
  valid(given, "headers must be names and values.");
  return { url: readUrl(url, home), method: method.toUpperCase(), headers: given, body: body as Outgoing["body"] };
}
