// A history of the frame's own. The browser's is shared with the host page, and in Firefox and WebKit a sandboxed
// frame can send that page back through it, so the real methods are put out of reach.
import { assign, defineProperty } from "./tools.js";

/** Follows a link that stays in the frame, and says whether anything answered to it. */
export type Follow = (href: string) => boolean;

/** The most entries that are kept, as in a browser. */
const DEPTH = 100;

export function installHistory(): Follow {
  const setAddress = history.replaceState.bind(history, null, "");
  const entries: { state: unknown; hash: string }[] = [{ state: null, hash: "" }];
  let index = 0;
  const push = (state: unknown, hash: string) => {
    entries.splice(index + 1, DEPTH, { state, hash });
    if (entries.length > DEPTH) entries.shift();
    index = entries.length - 1;
  };
  // Of the frame's address, only the fragment can change.
  const differs = () => location.hash !== entries[index]!.hash;
  const show = () => differs() && setAddress(`about:srcdoc${entries[index]!.hash}`);
  const hashOf = (url: unknown) => (url == null ? location.hash : new URL(url as string, "x:/").hash);
  /** A profile's in-memory router takes a path or a number of steps by cancelling this event. */
  const routed = (detail: string | number) =>
    !dispatchEvent(new CustomEvent("vivarium:navigate", { detail, cancelable: true }));

  const go = (steps = 0) => {
    if (!steps || routed(steps)) return;
    setTimeout(() => {
      const entry = entries[index + steps];
      if (!entry) return;
      index += steps;
      const oldURL = location.href;
      const moved = differs();
      show();
      dispatchEvent(new PopStateEvent("popstate", { state: entry.state }));
      if (moved) dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
    });
  };
  assign(History.prototype, {
    go,
    back: () => go(-1),
    forward: () => go(1),
    pushState(state: unknown, _: string, url?: string) {
      push(structuredClone(state), hashOf(url));
      show();
    },
    replaceState(state: unknown, _: string, url?: string) {
      entries[index] = { state: structuredClone(state), hash: hashOf(url) };
      show();
    },
  });
  defineProperty(History.prototype, "state", { get: () => entries[index]!.state });
  defineProperty(History.prototype, "length", { get: () => entries.length });
  // A link, or an assignment to `location.hash`.
  const record = () => differs() && push(null, location.hash);
  addEventListener("popstate", record);
  addEventListener("hashchange", record);

  return (href) => {
    if (!href.startsWith("#")) return routed(href);
    if (href[1] === "/" && routed(href.slice(1))) return true;
    location.replace(`about:srcdoc${href}`);
    record();
    // With nothing to scroll here, as under `height: "auto"`, it is the host page that has to move.
    if (document.documentElement.scrollHeight <= innerHeight) {
      document.getElementById(href.slice(1))?.scrollIntoView({ block: "nearest" });
    }
    return true;
  };
}
