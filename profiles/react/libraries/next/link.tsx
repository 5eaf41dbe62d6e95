import type { ComponentProps, MouseEvent, ReactElement } from "react";
import { cloneElement, isValidElement } from "react";
import { navigate } from "../location.js";
import { type Href, toPath } from "./href.js";

type NextOnly = "prefetch" | "scroll" | "shallow" | "passHref" | "locale" | "as" | "replace" | "legacyBehavior";
type LinkProps = Omit<ComponentProps<"a">, "href"> & { href: Href } & { [Name in NextOnly]?: unknown };

/** A path changes what `usePathname` gives. Anything else is an ordinary link, which the frame handles. */
export default function Link({ href, replace, legacyBehavior, onClick, children, ...given }: LinkProps) {
  const { prefetch: _a, scroll: _b, shallow: _c, passHref: _d, locale: _e, as: _f, ...props } = given;
  const path = toPath(href);
  const follow = (event: MouseEvent<HTMLAnchorElement>) => {
    onClick?.(event);
    if (event.defaultPrevented || /^([a-z][\w+.-]*:|\/\/|#)/i.test(path)) return;
    event.preventDefault();
    navigate(path, { replace: Boolean(replace) });
  };
  if (isValidElement(children) && (legacyBehavior || children.type === "a")) {
    return cloneElement(children as ReactElement<ComponentProps<"a">>, { href: path, onClickCapture: follow });
  }
  return (
    <a href={path} onClick={follow} {...props}>
      {children}
    </a>
  );
}
