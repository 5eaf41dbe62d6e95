// Names the elements of a recharts chart by what they stand for. Its own keys hold coordinates, so a bar is a new
// node in every frame of an animation, and it wraps a series or a bar anew when that ends or the pointer comes.
import { type Fiber, indexOf, keyOf, parentOf, propsOf, typeOf } from "./internals.js";

type Props = Record<string, unknown>;

/** The keys of one datum's shape or label. */
const DATUM = /^(rectangle|sector|symbol|trapezoid|label|node|recharts-treemap-node)-/;
/** A tick's key is its value and two coordinates. */
const TICK = /^(tick-.*?)(--?([\d.]+(e-\d+)?|undefined)){2}$/;
/** The key that a series gets from its position among the chart's children. */
const POSITION = /^item-\d+$/;
const WRAPPER = /^recharts-layer( recharts-(in)?active-\w+)?$/;

/** What is known of a chart on the way down to a fiber. */
export interface ChartTrail {
  name: string;
  /** What the names of the elements below it start with. */
  below: string;
  /** Inside a datum, the JSX of a shape does not count: hovering swaps it for that of the active shape. */
  isInDatum: boolean;
}

/** `path` is the fiber's own, and `site` that of its stamp. Undefined outside a chart's `<svg>`. */
export function followChart(up: ChartTrail | undefined, fiber: Fiber, path: string, site: number | undefined) {
  const [type, key] = [typeOf(fiber), keyOf(fiber)];
  if (!up) {
    const isSurface = type === "svg" && classOf(fiber).startsWith("recharts-surface");
    return isSurface ? { name: path, below: path, isInDatum: false } : undefined;
  }
  const isDatum = !!key && site === undefined && DATUM.test(key);
  const { dataKey, onAnimationEnd, from } = propsOf(fiber) ?? {};
  // Each run of an animation has a key of its own.
  const isPassing = !key || (site === undefined ? !!(from && onAnimationEnd) : POSITION.test(key));
  let below = up.below + (isDatum ? `/${datumOf(fiber)}` : isPassing ? "" : `/${key.replace(TICK, "$1")}`);
  if (site !== undefined && !up.isInDatum) below += `:${site} ${typeof dataKey === "string" ? dataKey : ""}`;

  let name = below;
  if (typeof type === "string") {
    const classes = classOf(fiber);
    name += `/${type}.${/recharts-(?!layer)[\w-]+/.exec(classes)?.[0] ?? indexOf(fiber)}`;
    if (!WRAPPER.test(classes)) below = name;
  }
  return { name, below, isInDatum: up.isInDatum || isDatum };
}

function classOf(fiber: Fiber): string {
  const { className } = propsOf(fiber);
  return typeof className === "string" ? className : "";
}

/** A bar is known by its category and a sector by its name, so that neither's ref passes to another when data is filtered. */
function datumOf(fiber: Fiber): string {
  const { name, payload } = (propsOf(fiber).children as { props?: Props } | undefined)?.props ?? {};
  let series = parentOf(fiber);
  while (series && typeOf(series) !== "svg" && !propsOf(series)?.xAxis) series = parentOf(series);
  const { xAxis, yAxis, layout } = (series && propsOf(series)) ?? {};
  const { dataKey } = ((layout === "vertical" ? yAxis : xAxis) ?? {}) as Props;

  const kind = DATUM.exec(keyOf(fiber)!)![0];
  const category = typeof dataKey === "string" ? (payload as Props | undefined)?.[dataKey] : undefined;
  const label = kind === "rectangle-" ? category : kind === "sector-" ? name : undefined;
  return kind + (typeof label === "string" || typeof label === "number" ? `"${label}"` : indexOf(fiber));
}
