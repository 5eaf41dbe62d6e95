// What React Router's hooks find when there is no <Router> above them. The build makes it their default.
import { go, navigate, usePlace } from "../location.js";

type To = string | { pathname?: string; search?: string; hash?: string };

const createHref = (to: To) =>
  typeof to === "string" ? to : (to.pathname ?? "") + (to.search ?? "") + (to.hash ?? "");

export const ambientNavigation = {
  basename: "/",
  static: false,
  future: {},
  navigator: {
    createHref,
    go: (steps: number) => (steps ? go(steps) : history.go(0)),
    push: (to: To, state: unknown) => navigate(createHref(to), { state }),
    replace: (to: To, state: unknown) => navigate(createHref(to), { state, replace: true }),
  },
};

export function useAmbientLocation<Given>(given: Given | null) {
  const location = usePlace();
  return given ?? { location, navigationType: "POP" };
}
