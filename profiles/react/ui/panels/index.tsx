// `react-resizable-panels`: version 3, with the names and sizes of version 4 on top.
import { useMemo, useRef, useState } from "react";
import { type GroupHandle, type GroupProps, type Layout, NumbersArePixels, PanelGroup } from "./group.js";
import type { PanelHandle } from "./panel.js";

export * from "react-resizable-panels";
export { PanelGroup, PanelResizeHandle, PanelResizeHandle as Separator } from "./group.js";
export { Panel } from "./panel.js";

export function Group(props: GroupProps) {
  return (
    <NumbersArePixels value>
      <PanelGroup {...props} />
    </NumbersArePixels>
  );
}

export const useGroupRef = () => useRef<GroupHandle>(null);
export const usePanelRef = () => useRef<PanelHandle>(null);
export const useGroupCallbackRef = () => useState<GroupHandle | null>(null);
export const usePanelCallbackRef = () => useState<PanelHandle | null>(null);

/** Props for a group, which keep its layout in a storage. */
export function useDefaultLayout(options: {
  id?: string;
  groupId?: string;
  storage?: Pick<Storage, "getItem" | "setItem">;
}) {
  const { id = options.groupId, storage = localStorage } = options;
  const key = `panel-layout:${id}`;
  const defaultLayout = useMemo(
    () => (JSON.parse(storage.getItem(key) ?? "null") as Layout | null) ?? undefined,
    [key],
  );
  const save = (layout: Layout) => storage.setItem(key, JSON.stringify(layout));
  return { defaultLayout, onLayoutChange: save, onLayoutChanged: save };
}
