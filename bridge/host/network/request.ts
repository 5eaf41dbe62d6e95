// A request that the host makes for a screen: without its cookies or its address, and only to places on a list.
import { permit, valid } from "../checks.js";

export interface NetworkOptions {
  /** The most that one answer may have. The default is 10,000,000. */
  maxBytes?: number;
  /** Puts each request through the sandbox's `approval`. */
  approval?: boolean | ((request: { url: string; method?: string }) => boolean | Promise<boolean>);
  /** Takes the place of the page's `fetch`. It must not follow redirects itself. */
  fetch?(url: string, init: RequestInit): Promise<Response>;
}

export interface Outgoing {
  url: URL;
  method: string;
  headers: Headers;
  body?: Uint8Array<ArrayBuffer> | string | undefined;
}

export interface Route extends Pick<NetworkOptions, "fetch"> {
  /** Throws unless the request may be made. */
  check(request: Outgoing): void;
  /** The host's own headers for an address. */
  headersFor?(url: URL): Promise<HeadersInit | undefined>;
}

export const NETWORK_OPTIONS = { maxBytes: "positive", approval: "", fetch: "function" } as const;

const MAX_URL_CHARS = 8192;
const MAX_REDIRECTS = 5;

export function readUrl(url: unknown, base?: string): URL {
  valid(typeof url === "string" && url.length <= MAX_URL_CHARS, `url must be at most ${MAX_URL_CHARS} characters.`);
  valid(URL.canParse(url, base), "url must be absolute.");
  const parsed = Object.assign(new URL(url, base), { hash: "" });
  permit(/^https?:$/.test(parsed.protocol), "Only https and http can be loaded.");
  permit(!parsed.username && !parsed.password, "An address may not hold a user name or password.");
  return parsed;
}

/** `added` gets the names of the host's headers. */
export async function send(first: Outgoing, route: Route, signal: AbortSignal, added = new Set<string>()) {
  for (let [request, hops] = [first, 0]; ; hops++) {
    route.check(request);
    const { url, method, body } = request;
    let response: Response;
    try {
      const headers = new Headers(request.headers);
      for (const [name, value] of new Headers(await route.headersFor?.(url))) {
        headers.set(name, value);
        added.add(name);
      }
      const init = {
        method,
        headers,
        body,
        signal,
        credentials: "omit",
        referrerPolicy: "no-referrer",
        redirect: "manual",
      } as const;
      response = await (route.fetch ?? fetch)(url.href, init);
    } catch {
      // The cause may quote a header of the host's.
      throw new Error(`The request to ${url.origin} failed. The server may be down, or may not allow CORS.`);
    }
    // A browser does not say where a redirect leads, and to follow it would be to find out too late.
    permit(response.type !== "opaqueredirect", `${url.origin} answered with a redirect, which was not followed.`);
    if (response.redirected) route.check({ ...request, url: readUrl(response.url) });
    const location = [301, 302, 303, 307, 308].includes(response.status) && response.headers.get("location");
    if (!location) return { response, url };
    void response.body?.cancel().catch(() => {});
    permit(hops < MAX_REDIRECTS, `${url.origin} redirects too often.`);
    const next = readUrl(location, url.href);
    const isKept = response.status > 303 || method === "HEAD";
    const headers = next.origin === url.origin ? request.headers : new Headers();
    request = { url: next, headers, method: isKept ? method : "GET", body: isKept ? body : undefined };
  }
}
