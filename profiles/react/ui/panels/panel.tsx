import { useComposedRefs } from "radix-ui/internal";
import { type ComponentProps, type Ref, use, useImperativeHandle, useLayoutEffect, useRef } from "react";
import * as Base from "react-resizable-panels";
import { Around, NumbersArePixels } from "./group.js";
import { measure, percentOf, type Size } from "./sizes.js";

interface PanelSize {
  asPercentage: number;
  inPixels: number;
}

export interface PanelHandle {
  collapse(): void;
  expand(): void;
  isCollapsed(): boolean;
  getSize(): PanelSize;
  resize(size: Size): void;
}

interface PanelProps extends Omit<ComponentProps<typeof Base.Panel>, `${string}Size` | "onResize"> {
  /** A percentage such as `"30%"` or `30`, or a length such as `"200px"`. */
  defaultSize?: Size;
  minSize?: Size;
  maxSize?: Size;
  collapsedSize?: Size;
  /** It gets bare percentages where all of the panel's sizes are numbers. */
  onResize?: Base.PanelOnResize | ((size: PanelSize, id: string, before: PanelSize | undefined) => void);
  panelRef?: Ref<PanelHandle | null>;
  elementRef?: Ref<HTMLElement | null>;
}

export function Panel(given: PanelProps) {
  const { defaultSize, minSize, maxSize, collapsedSize, onResize, panelRef, elementRef, ref, ...props } = given;
  const group = use(Around);
  if (!group) throw new Error("A resizable panel has to be inside a panel group.");
  const handle = useRef<Base.ImperativePanelHandle>(null);
  const sizes = [defaultSize, minSize, maxSize, collapsedSize];
  // Only version 4 has sizes that are strings, so such a panel is read as that version reads it.
  const isNewer = use(NumbersArePixels) || sizes.some((size) => typeof size === "string");
  const measures = sizes.map((size) => measure(size, isNewer));
  const laidOut = group.defaultLayout?.[props.id!];
  if (laidOut !== undefined) measures[0] = { percent: laidOut };
  const [initial, least, most, collapsed] = measures.map((size) => percentOf(size, group.length));

  useLayoutEffect(() => {
    const id = handle.current!.getId();
    group.defaults.set(id, measures[0]);
    if (measures.some((size) => size && "pixels" in size)) group.track();
    return () => void group.defaults.delete(id);
  });

  const described = (percent: number) => ({ asPercentage: percent, inPixels: (percent / 100) * group.measureNow() });
  useImperativeHandle(elementRef, () => Base.getPanelElement(handle.current!.getId())!, []);
  useImperativeHandle(
    panelRef,
    () => ({
      collapse: () => handle.current!.collapse(),
      expand: () => handle.current!.expand(),
      isCollapsed: () => handle.current!.isCollapsed(),
      getSize: () => described(handle.current!.getSize()),
      resize: (size) => handle.current!.resize(percentOf(measure(size, isNewer), group.measureNow()) ?? 0),
    }),
    [isNewer],
  );

  const report = (size: number, before: number | undefined) => {
    const told = isNewer
      ? [described(size), handle.current?.getId(), before === undefined ? before : described(before)]
      : [size, before];
    (onResize as (...told: unknown[]) => void)(...told);
  };
  return (
    <Base.Panel
      {...props}
      ref={useComposedRefs(ref, handle)}
      defaultSize={initial}
      minSize={least}
      maxSize={most}
      collapsedSize={collapsed}
      onResize={onResize && report}
    />
  );
}
