// Links never navigate the frame. They move within it, or go to the host as a link to open or a file to save.
import type { Kernel } from "../../../protocol/guest.js";
import { DOWNLOAD, OPEN_LINK } from "../../../protocol/ready-made.js";
import { frame } from "../state.js";
import { goToFragment, isFragment, ORIGIN, pathOf, REAL_ADDRESS, resolve, route } from "./history.js";
import type { ReadUrl } from "./network.js";
import { byDefault, define, ignore, onPath, refuse, request } from "./tools.js";

/** Follows a link. `name` is the file's, if it is a download. */
export type Visit = (href: string, name?: string | null) => void;

export function installLinks(kernel: Kernel, read: ReadUrl): Visit {
  const visit: Visit = (href, name) => {
    const url = href
      .trim()
      .replace(/^\/\//, "https://")
      .replace(new RegExp(`^${REAL_ADDRESS}`), "");
    const resolved = resolve(url);
    const shown = url.slice(0, 200);
    const data = read(url);
    if (data) {
      request(kernel, DOWNLOAD, { name: name ?? "", data }, "A download", "Show the content instead.").catch(ignore);
    } else if (resolved?.origin !== ORIGIN) {
      if (/^javascript:/i.test(url)) return frame.pages?.follow(url);
      request(kernel, OPEN_LINK, { url }, `Opening ${shown}`, "Show the address as text instead.").catch(ignore);
    } else if (isFragment(resolved)) {
      goToFragment(resolved);
    } else if (url && !route(url.startsWith(ORIGIN) ? pathOf(resolved) : url)) {
      refuse(
        kernel,
        `There is no page at ${shown.replace(ORIGIN, "")}. Switch views with state, a router or a # link.`,
      );
    }
  };
  const onClick = (event: Event) => {
    const link = onPath(event, "a[*|href],area[href]");
    if (!link) return;
    byDefault(event, () => {
      event.preventDefault();
      visit(link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "", link.getAttribute("download"));
    });
  };
  addEventListener("click", onClick, true);
  // The browser would open the link in a new tab, past the host's say.
  addEventListener("auxclick", (event) => event.button === 1 && onClick(event), true);
  // Firefox connects to a link's host as soon as it is pressed.
  const onPress = (event: Event) => onPath(event, "a[href*='//']") && byDefault(event, () => event.preventDefault());
  addEventListener("mousedown", onPress, true);

  // Downloads are usually started on a link that is in no document, whose events never reach the window.
  const { click, dispatchEvent } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.isConnected) this.addEventListener("click", onClick, { capture: true, once: true });
    click.call(this);
  };
  HTMLAnchorElement.prototype.dispatchEvent = function (event) {
    // A click that cannot be cancelled would navigate whatever a listener did.
    if (event.type !== "click" || (event.cancelable && this.isConnected)) return dispatchEvent.call(this, event);
    this.click();
    return true;
  };
  define(self, "open", (url = "") => {
    if (url) visit(String(url));
    else refuse(kernel, "New windows are blocked. Show the content in a dialog instead.");
    return null;
  });
  return visit;
}
