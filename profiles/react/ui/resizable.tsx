// Panels whose dividers move by drag or arrow key.
import { GripVertical } from "lucide-react";
import type { ComponentProps } from "react";
import { PanelGroup, PanelResizeHandle } from "./panels/group.js";
import { Panel } from "./panels/panel.js";
import { FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

type HandleProps = ComponentProps<typeof PanelResizeHandle> & { withHandle?: boolean };

const DIVIDER = `group/divider relative flex shrink-0 basis-px items-center justify-center bg-border ${FOCUS}`;
const GRIP =
  "absolute z-10 rounded border bg-muted py-0.5 group-data-[panel-group-direction=vertical]/divider:rotate-90";

export const ResizablePanel = Panel;
export const ResizablePanelGroup = PanelGroup;

export function ResizableHandle({ withHandle, className, ...props }: HandleProps) {
  return (
    <PanelResizeHandle {...props} className={cn(DIVIDER, className)}>
      {withHandle && (
        <div className={GRIP}>
          <GripVertical size={10} />
        </div>
      )}
    </PanelResizeHandle>
  );
}
