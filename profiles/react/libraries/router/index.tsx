// React Router, with every router in memory. Those that would use the address show their path in the frame's.
import { useContext, useEffect, useState } from "react";
import {
  createMemoryRouter,
  generatePath,
  matchRoutes,
  MemoryRouter as Memory,
  type MemoryRouterProps,
  type Navigator,
  type Path,
  RouterProvider as Provider,
  type RouterProviderProps,
  UNSAFE_NavigationContext,
  useLocation,
  useNavigate,
} from "react-router-dom";
import { followFrame, pathOf, reloadedAt, showPath } from "../location.js";

export * from "react-router-dom";

/** The part of the address in which a router shows its path. */
type Part = "path" | "hash";
type DataRouterArguments = Parameters<typeof createMemoryRouter>;

const home = (basename = "") => `/${basename.replace(/^\//, "")}`;

function firstEntry(part: Part, basename: string | undefined, url = reloadedAt()): string {
  const path = url && (part === "hash" ? url.hash.slice(1) : pathOf(url));
  return path?.startsWith(home(basename)) ? path : home(basename);
}

/** What comes before the path of a router that starts now. */
function prefixFor(part: Part): string {
  const url = reloadedAt();
  return part === "hash" ? `${url ? url.pathname + url.search : "/"}#` : "";
}

/** There is nothing before the first entry. */
const canMove = (to: string | number, key: string) => typeof to === "string" || to > 0 || key !== "default";

function FollowFrame() {
  const navigate = useNavigate();
  const { key } = useLocation();
  useEffect(() => followFrame((to) => canMove(to, key) && (navigate(to as string), true)), [navigate, key]);
  return null;
}

export function MemoryRouter({ children, ...props }: MemoryRouterProps) {
  return (
    <Memory initialEntries={[home(props.basename)]} {...props}>
      <FollowFrame />
      {children}
    </Memory>
  );
}

/** The address changes as the router moves, and before anything is rendered for it, as it does on a page. */
function ShowPath({ part }: { part: Part }) {
  const navigator = useContext(UNSAFE_NavigationContext).navigator as Navigator & { location: Path };
  useState(() => {
    const prefix = prefixFor(part);
    const show = () => showPath(prefix + pathOf(navigator.location));
    const { push, replace, go } = navigator;
    navigator.push = (...args) => (push(...args), show());
    navigator.replace = (...args) => (replace(...args), show());
    navigator.go = (steps) => (steps ? (go(steps), show()) : history.go(0));
    show();
  });
  return null;
}

function addressedRouter(part: Part) {
  return function Router({ children, ...props }: MemoryRouterProps) {
    return (
      <MemoryRouter initialEntries={[firstEntry(part, props.basename)]} {...props}>
        <ShowPath part={part} />
        {children}
      </MemoryRouter>
    );
  };
}

function addressedDataRouter(part: Part, ...[routes, options]: DataRouterArguments) {
  // An edit to its routes makes a new router, which stays on the page that is open if it has that.
  const here = firstEntry(part, options?.basename, new URL(document.URL));
  const page = matchRoutes(routes, here, options?.basename)?.at(-1)?.route;
  const first = page && page.path !== "*" ? here : firstEntry(part, options?.basename);
  const router = createMemoryRouter(routes, { initialEntries: [first], ...options });
  const prefix = prefixFor(part);
  let shown: Path | undefined;
  const show = ({ location }: { location: Path }) =>
    location !== shown && showPath(prefix + pathOf((shown = location)));
  router.subscribe(show);
  show(router.state);
  const { navigate } = router;
  router.navigate = async (to, ...rest: []) => (to === 0 ? history.go(0) : navigate(to as string, ...rest));
  return router;
}

export const BrowserRouter = addressedRouter("path");
export const HashRouter = addressedRouter("hash");
export const createBrowserRouter = (...args: DataRouterArguments) => addressedDataRouter("path", ...args);
export const createHashRouter = (...args: DataRouterArguments) => addressedDataRouter("hash", ...args);

const keys = new WeakMap<object, number>();
let count = 0;

/** An edit to its routes makes a new router, and the stock provider would keep the state of the first. */
export function RouterProvider(props: RouterProviderProps) {
  const { router } = props;
  if (!keys.has(router)) keys.set(router, count++);
  useEffect(
    () => followFrame((to) => canMove(to, router.state.location.key) && (void router.navigate(to as string), true)),
    [router],
  );
  return <Provider key={keys.get(router)} {...props} />;
}

// What version 7 has added to these.
export const data = <Value,>(value: Value) => value;
export const href = (path: string, params: Record<string, string> = {}) => generatePath(path, params);
