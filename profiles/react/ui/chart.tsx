// A themed frame for a recharts chart. Each key of `config` becomes the colour `var(--color-<key>)`.
import {
  type ComponentProps,
  type ComponentType,
  createContext,
  type ReactElement,
  type ReactNode,
  use,
  useId,
} from "react";
import { Legend, ResponsiveContainer, Tooltip } from "recharts";
import { cn } from "./shared/utils.js";

interface Series {
  label?: ReactNode;
  icon?: ComponentType;
  color?: string;
  theme?: { light?: string; dark?: string };
}

type Config = Record<string, Series>;

/** What recharts says of a series, to a tooltip or a legend. */
interface Entry {
  name?: string;
  dataKey?: string;
  value?: number | string;
  color?: string;
  type?: string;
  payload?: Record<string, unknown>;
}

const Configured = createContext<Config>({});

// recharts writes its greys as attributes, so a rule for those values leaves the author's own colours alone.
// It anchors its labels for text that runs left to right.
const INK = `.viv-chart .recharts-cartesian-axis-tick text[fill="#666"]{fill:var(--viv-muted-foreground)}
.viv-chart [stroke="#ccc"]{stroke:var(--viv-border)}
.viv-chart .recharts-sector[stroke="#fff"]{stroke:var(--viv-card)}
.viv-chart .recharts-rectangle.recharts-tooltip-cursor,
.viv-chart .recharts-radial-bar-background-sector{fill:var(--viv-muted)}
.viv-chart .recharts-surface{direction:ltr}
.viv-chart :focus:not(:focus-visible){outline:none}`;

export function ChartStyle({ id, config }: { id: string; config: Config }) {
  const colors = (mode: "light" | "dark") =>
    Object.entries(config)
      .map(([key, series]) => [CSS.escape(key), series?.theme?.[mode] ?? series?.color])
      .map(([key, color]) => (color ? `--color-${key}:${color};` : ""))
      .join("");
  const scope = `[data-chart="${CSS.escape(id)}"]`;
  return <style>{`${scope}{${colors("light")}}.dark ${scope}{${colors("dark")}}${INK}`}</style>;
}

export function ChartContainer({
  config = {},
  className,
  children,
  ...props
}: ComponentProps<"div"> & { config?: Config }) {
  const id = useId();
  const sized = (children as ReactElement | undefined)?.type === ResponsiveContainer;
  return (
    <Configured value={config}>
      <div
        data-chart={id}
        {...props}
        className={cn("viv-chart flex aspect-video max-w-full justify-center text-xs", className)}
      >
        <ChartStyle id={id} config={config} />
        {sized ? children : <ResponsiveContainer>{children as ReactElement}</ResponsiveContainer>}
      </div>
    </Configured>
  );
}

export const ChartTooltip = Tooltip;
export const ChartLegend = Legend;

/** `key` names a series, or a field of the datum whose value does. */
function seriesOf(config: Config, entry: Entry, key: string | undefined): Series | undefined {
  const named = entry.payload?.[key!] ?? (entry.payload?.payload as Entry["payload"])?.[key!];
  return (typeof named === "string" ? config[named] : undefined) ?? config[key!];
}

function Swatch({ series, color, shape }: { series?: Series; color?: string; shape?: string }) {
  if (series?.icon) return <series.icon />;
  const size = shape === "line" ? "h-3 w-1" : shape === "dashed" ? "h-3 border border-dashed" : "size-2.5";
  const style = shape === "dashed" ? { borderColor: color } : { background: color };
  return <span className={`shrink-0 rounded-sm ${size}`} style={style} />;
}

interface TooltipContentProps {
  active?: boolean;
  payload?: Entry[];
  label?: ReactNode;
  className?: string;
  labelClassName?: string;
  color?: string;
  indicator?: "dot" | "line" | "dashed";
  hideLabel?: boolean;
  hideIndicator?: boolean;
  /** The field that names each row. */
  nameKey?: string;
  /** The field that gives the heading. */
  labelKey?: string;
  labelFormatter?: (label: ReactNode, payload: Entry[]) => ReactNode;
  /** Draws a whole row. */
  formatter?: (
    value: Entry["value"],
    name: string | undefined,
    entry: Entry,
    index: number,
    datum: unknown,
  ) => ReactNode;
}

export function ChartTooltipContent(props: TooltipContentProps) {
  const { active, payload, label, labelKey, nameKey, labelFormatter, formatter } = props;
  const config = use(Configured);
  if (!active || !payload?.length) return null;
  const heading = labelKey ? seriesOf(config, payload[0]!, labelKey)?.label : (config[String(label)]?.label ?? label);
  const look =
    "grid min-w-32 gap-1.5 rounded-lg border bg-popover px-2.5 py-2 text-xs text-popover-foreground shadow-lg";
  return (
    <div className={cn(look, props.className)}>
      {!props.hideLabel && (
        <div className={cn("font-medium empty:hidden", props.labelClassName)}>
          {labelFormatter ? labelFormatter(heading, payload) : heading}
        </div>
      )}
      {payload.map((entry, index) => {
        const series = seriesOf(config, entry, nameKey ?? entry.name) ?? config[entry.dataKey!];
        const color = props.color ?? (entry.payload?.fill as string | undefined) ?? entry.color;
        return (
          <div key={index} className="flex items-center gap-2 [&>svg]:size-3">
            {formatter?.(entry.value, entry.name, entry, index, entry.payload) ?? (
              <>
                {!props.hideIndicator && <Swatch series={series} color={color} shape={props.indicator} />}
                <span className="text-muted-foreground">{series?.label ?? entry.name}</span>
                <span className="ms-auto ps-2 font-medium tabular-nums">{entry.value?.toLocaleString()}</span>
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}

interface LegendContentProps {
  payload?: Entry[];
  className?: string;
  verticalAlign?: "top" | "middle" | "bottom";
  hideIcon?: boolean;
  nameKey?: string;
}

export function ChartLegendContent({ payload = [], className, verticalAlign, hideIcon, nameKey }: LegendContentProps) {
  const config = use(Configured);
  return (
    <div className={cn("flex flex-wrap justify-center gap-x-4", verticalAlign === "top" ? "pb-3" : "pt-3", className)}>
      {payload.map((entry, index) => {
        const series = seriesOf(config, entry, nameKey ?? entry.dataKey ?? String(entry.value));
        return (
          <div key={index} className="flex items-center gap-1.5 [&>svg]:size-3">
            <Swatch series={hideIcon ? undefined : series} color={entry.color} />
            {series?.label ?? entry.value}
          </div>
        );
      })}
    </div>
  );
}
