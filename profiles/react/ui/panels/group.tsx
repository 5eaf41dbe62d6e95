import { useComposedRefs } from "radix-ui/internal";
import {
  type ComponentProps,
  createContext,
  type Ref,
  use,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import * as Base from "react-resizable-panels";
import { fill, type Measure, percentOf } from "./sizes.js";

/** Percentages, by panel id. */
export type Layout = Record<string, number>;

export interface GroupHandle {
  getLayout(): Layout;
  setLayout(layout: Layout): Layout;
}

type Axis = "horizontal" | "vertical";

export interface GroupProps extends Omit<ComponentProps<typeof Base.PanelGroup>, "direction"> {
  orientation?: Axis;
  /** The older name of `orientation`. */
  direction?: Axis;
  defaultLayout?: Layout;
  disabled?: boolean;
  onLayoutChange?: (layout: Layout) => void;
  /** As `onLayoutChange`, but only once a drag has ended. */
  onLayoutChanged?: (layout: Layout, how: { isUserInteraction: boolean }) => void;
  groupRef?: Ref<GroupHandle | null>;
  elementRef?: Ref<HTMLElement | null>;
}

interface Surroundings {
  /** What the panels share, in pixels. It follows the group's size only once a panel has asked for that. */
  length: number;
  track(): void;
  measureNow(): number;
  /** Each panel's `defaultSize`, by id. */
  defaults: Map<string, Measure | undefined>;
  defaultLayout?: Layout;
  disabled?: boolean;
  onDragging(isDragging: boolean): void;
}

export const Around = createContext<Surroundings | undefined>(undefined);
export const NumbersArePixels = createContext(false);

export function PanelGroup(given: GroupProps) {
  const {
    direction,
    orientation,
    defaultLayout,
    disabled,
    onLayout,
    onLayoutChange,
    onLayoutChanged,
    groupRef,
    elementRef,
    ref,
    ...props
  } = given;
  const axis = direction ?? orientation ?? "horizontal";
  const handle = useRef<Base.ImperativePanelGroupHandle>(null);
  const ownId = useId();
  const id = String(props.id ?? ownId);
  const [defaults] = useState<Surroundings["defaults"]>(() => new Map());
  const [isTracked, setTracked] = useState(false);
  const [length, setLength] = useState(0);
  const isDragging = useRef(false);

  const panels = () => Base.getPanelElementsForGroup(id);
  const named = (sizes: number[]): Layout => Object.fromEntries(panels().map((panel, at) => [panel.id, sizes[at]!]));
  const getLayout = () => named(handle.current!.getLayout());
  const measureNow = () =>
    panels().reduce((sum, panel) => sum + (axis === "vertical" ? panel.offsetHeight : panel.offsetWidth), 0);

  useLayoutEffect(() => {
    if (!isTracked) return;
    const read = () => setLength(measureNow());
    const observer = new ResizeObserver(read);
    observer.observe(Base.getPanelGroupElement(id)!);
    read();
    return () => observer.disconnect();
  }, [isTracked, id, axis]);

  // The first layout was made before lengths could be turned into percentages.
  const isMeasured = length > 0;
  const isPlaced = useRef(false);
  useLayoutEffect(() => {
    if (!isMeasured || isPlaced.current) return;
    isPlaced.current = true;
    if (![...defaults.values()].some((size) => size && "pixels" in size)) return;
    handle.current!.setLayout(fill(panels().map((panel) => percentOf(defaults.get(panel.id), length))));
  }, [isMeasured]);

  useImperativeHandle(elementRef, () => Base.getPanelGroupElement(id)!, [id]);
  useImperativeHandle(
    groupRef,
    () => ({
      getLayout,
      setLayout(layout) {
        handle.current!.setLayout(fill(panels().map((panel) => layout[panel.id])));
        return getLayout();
      },
    }),
    [id],
  );

  const onDragging = (now: boolean) => {
    if (isDragging.current && !now) onLayoutChanged?.(getLayout(), { isUserInteraction: true });
    isDragging.current = now;
  };
  const report = (sizes: number[]) => {
    onLayout?.(sizes);
    onLayoutChange?.(named(sizes));
    if (!isDragging.current) onLayoutChanged?.(named(sizes), { isUserInteraction: window.event?.type === "keydown" });
  };
  return (
    <Around
      value={{ length, track: () => setTracked(true), measureNow, defaults, defaultLayout, disabled, onDragging }}
    >
      <Base.PanelGroup {...props} id={id} ref={useComposedRefs(ref, handle)} direction={axis} onLayout={report} />
    </Around>
  );
}

export function PanelResizeHandle({ onDragging, disabled, ...props }: Base.PanelResizeHandleProps) {
  const group = use(Around);
  return (
    <Base.PanelResizeHandle
      {...props}
      disabled={disabled || group?.disabled}
      onDragging={(isDragging) => {
        onDragging?.(isDragging);
        group?.onDragging(isDragging);
      }}
    />
  );
}
