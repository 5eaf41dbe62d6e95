// React Router, with every router in memory: the frame has no address of its own to keep a route in.
import { useEffect } from "react";
import {
  createMemoryRouter,
  MemoryRouter as Memory,
  type MemoryRouterProps,
  RouterProvider as Provider,
  type RouterProviderProps,
  useLocation,
  useNavigate,
} from "react-router-dom";
import { followFrame } from "../location.js";

export * from "react-router-dom";
export { MemoryRouter as BrowserRouter, MemoryRouter as HashRouter, createBrowserRouter as createHashRouter };

const home = (basename = "") => [`/${basename.replace(/^\//, "")}`];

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
    <Memory initialEntries={home(props.basename)} {...props}>
      <FollowFrame />
      {children}
    </Memory>
  );
}

export function createBrowserRouter(...[routes, options]: Parameters<typeof createMemoryRouter>) {
  return createMemoryRouter(routes, { initialEntries: home(options?.basename), ...options });
}

const keys = new WeakMap<object, number>();
let count = 0;

/** Each revision makes a new router, and the stock provider would keep the state of the first. */
export function RouterProvider(props: RouterProviderProps) {
  const { router } = props;
  if (!keys.has(router)) keys.set(router, count++);
  useEffect(
    () => followFrame((to) => canMove(to, router.state.location.key) && (void router.navigate(to as string), true)),
    [router],
  );
  return <Provider key={keys.get(router)} {...props} />;
}
