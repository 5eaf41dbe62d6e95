// What generated code gets for `location`. The real one cannot be redefined, is no base for a URL, and ends the frame
// when it navigates. So the transform passes `window` and `document` through `located` wherever `location` is read.
import { address, goToFragment, isFragment, ORIGIN, pathOf, REAL_ADDRESS, reload, resolve, route } from "./history.js";
import type { Visit } from "./links.js";
import { assign, defineProperty } from "./tools.js";

const PARTS = ["href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"] as const;

const standin: Location = Object.create(Location.prototype);

/** `$viv.located`: `window` or `document`, with the stand-in as its `location`. */
export function located(owner: object): object {
  return Object.create(new Proxy({}, { get: (_, name) => Reflect.get(owner, name) }), {
    location: { get: () => standin, set: standin.assign },
  });
}

export function installLocation(visit: Visit): void {
  const navigate = (to: string | URL, replaces = false) => {
    const here = address();
    const url = new URL(to, here);
    if (url.origin !== ORIGIN) visit(url.href);
    else if (isFragment(url)) goToFragment(url, replaces);
    // A server would answer with the same app, which shows something else there only if it has a router.
    else if ([here.pathname, "/"].includes(url.pathname) || route(pathOf(url))) reload(url.href, replaces);
    else visit(url.href);
  };
  for (const part of PARTS) {
    defineProperty(standin, part, {
      enumerable: true,
      get: () => address()[part],
      set(value: unknown) {
        const text = String(value);
        if (part === "href") return navigate(text);
        // An empty fragment is still a fragment, and no reason to load the page again.
        const url = assign(address(), { [part]: part === "hash" ? text.replace(/^#?/, "#") : text });
        if (part !== "hash" || url.hash !== address().hash) navigate(url);
      },
    });
  }
  assign(standin, {
    assign: (to: string | URL) => navigate(to),
    replace: (to: string | URL) => navigate(to, true),
    reload: () => reload(),
    toString: () => address().href,
  });

  const readdress = (href: string) =>
    href?.startsWith(REAL_ADDRESS) ? address().href.split("#")[0] + href.slice(REAL_ADDRESS.length) : href;
  for (const name of ["URL", "documentURI"]) mapGetter(Document.prototype, name, readdress);
  for (const name of ["oldURL", "newURL"]) mapGetter(HashChangeEvent.prototype, name, readdress);
  mapGetter(Node.prototype, "baseURI", () => address().href.split("#")[0]!);
  for (const part of PARTS) {
    mapGetter(HTMLAnchorElement.prototype, part, (real, link) => {
      const href = link.getAttribute("href");
      return (href === null ? undefined : resolve(href))?.[part] ?? real;
    });
  }
}

function mapGetter<Owner extends object>(prototype: Owner, name: string, map: (real: string, owner: Owner) => string) {
  const { get } = Object.getOwnPropertyDescriptor(prototype, name)!;
  defineProperty(prototype, name, {
    get(this: Owner) {
      return map(get!.call(this), this);
    },
  });
}
