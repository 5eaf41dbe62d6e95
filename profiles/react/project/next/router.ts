// Renders the layouts and the page of the frame's address, each folder inside the one above it.
import {
  Component,
  createContext,
  createElement as h,
  Fragment,
  type ReactNode,
  Suspense,
  use,
  useDeferredValue,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import { RouteContext, signalOf, useRefreshes } from "../../libraries/next/route.js";
import { type Place, usePlace } from "../../libraries/location.js";
import { seams } from "../frame.js";
import { apps, type Files, type Visit } from "./app.js";
import { titleOf } from "./metadata.js";

const VisitContext = createContext<{ visit: Visit; place: Place; refreshes: number } | undefined>(undefined);

export function Router(): ReactNode {
  const app = apps.get(use(seams.RevisionContext)!)!;
  // The page that shows stays until the next one is ready, or has a `loading` file.
  const [place, refreshes] = [useDeferredValue(usePlace()), useDeferredValue(useRefreshes())];
  const visit = use(app.visit(place.pathname));
  const shown = useRef(place.pathname);
  useLayoutEffect(() => {
    if (shown.current !== (shown.current = place.pathname)) scrollTo({ top: 0, behavior: "instant" });
    if (place.hash) document.getElementById(decodeURIComponent(place.hash.slice(1)))?.scrollIntoView();
  }, [place]);
  useEffect(() => {
    let isWanted = true;
    titleOf(visit, (depth) => propsOf(visit, place, depth)).then(
      (title) => isWanted && title && (document.title = title),
      () => {},
    );
    return () => void (isWanted = false);
  }, [visit, place]);
  const value = useMemo(() => ({ visit, place, refreshes }), [visit, place, refreshes]);
  return h(
    VisitContext,
    { value },
    h(Catch, { files: { error: visit.files[0]!["global-error"] }, visit, place, isTop: true }, h(Folder, { depth: 0 })),
  );
}

/** A layout's children are an element that says only how deep it is, so the answer of an async layout stays right. */
function Folder({ depth }: { depth: number }): ReactNode {
  const { visit, place } = use(VisitContext)!;
  const [level, files] = [visit.levels[depth], visit.files[depth]];
  const route = useMemo(() => ({ params: visit.levels.at(-1)!.params, below: level?.below ?? [] }), [visit, level]);
  if (!level || !files) return null;
  const inside = h(Inside, { depth });
  const Layout = files.layout?.default;
  return h(
    RouteContext,
    { value: route, key: level.key },
    Layout ? h(Layout, propsOf(visit, place, depth), inside) : inside,
  );
}

function Inside({ depth }: { depth: number }): ReactNode {
  const { visit, place } = use(VisitContext)!;
  const files = visit.files[depth] ?? {};
  const [Page, Loading, Template] = [files.page?.default, files.loading?.default, files.template?.default];
  const next = visit.levels[depth + 1];
  let node: ReactNode = next
    ? h(Folder, { depth: depth + 1 })
    : Page
      ? h(Page, propsOf(visit, place, depth))
      : notFoundOf(files);
  const key = next?.key ?? "page";
  if (Loading) node = h(Suspense, { fallback: h(Loading), key }, node);
  node = h(Catch, { files, visit, place, isTop: !depth }, node);
  return Template ? h(Template, { key }, node) : h(Fragment, null, node);
}

function notFoundOf(files: Files): ReactNode {
  const NotFound = files["not-found"]?.default;
  return NotFound
    ? h(NotFound)
    : h("h1", { style: { margin: "40vh 0", textAlign: "center" } }, "404: This page could not be found.");
}

/** Version 15 awaits these, and 14 reads them. */
function propsOf({ levels }: Visit, { search }: Place, depth: number) {
  const query = new URLSearchParams(search);
  const values = Array.from(query.keys(), (name) => [
    name,
    query.getAll(name).length > 1 ? query.getAll(name) : query.get(name),
  ]);
  return { params: settled(levels[depth]!.params), searchParams: settled(Object.fromEntries(values)) };
}

/** A value that `await` and `use` also take. A real promise would have `status` among its keys. */
function settled<Value extends object>(value: Value): Value {
  const promise = Promise.resolve(value);
  // oxlint-disable-next-line no-thenable
  const waited = { then: promise.then.bind(promise), ...(!("status" in value) && { status: "fulfilled", value }) };
  return Object.assign(Object.create(waited) as Value, value);
}

interface CatchProps {
  files: Files;
  visit: Visit;
  place: Place;
  /** Whether it is the last that could show that a page was not found. */
  isTop: boolean;
  children?: ReactNode;
}

interface CatchState {
  caught?: [unknown] | undefined;
  props?: CatchProps;
}

/** Takes `redirect()`, `notFound()`, and errors if its folder has a file for them. */
class Catch extends Component<CatchProps, CatchState> {
  override state: CatchState = {};

  static getDerivedStateFromError(thrown: unknown) {
    return { caught: [thrown] };
  }

  /** Another address, or an edit, gets another try. */
  static getDerivedStateFromProps(props: CatchProps, state: CatchState) {
    const isSame = props.place === state.props?.place && props.visit === state.props.visit;
    return isSame || !state.props ? { props } : { props, caught: undefined };
  }

  override render(): ReactNode {
    const { files, isTop, children } = this.props;
    if (!this.state.caught) return children;
    const [error] = this.state.caught;
    const signal = signalOf(error);
    if (signal?.to) return null;
    if (signal && (files["not-found"] || isTop)) return notFoundOf(files);
    const ErrorPage = signal ? undefined : files.error?.default;
    if (!ErrorPage) throw error;
    const reset = () => {
      dispatchEvent(new Event("vivarium:refresh"));
      this.setState({ caught: undefined });
    };
    return h(ErrorPage, { error, reset });
  }
}
