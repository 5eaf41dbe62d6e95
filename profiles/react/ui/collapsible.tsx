// One section that folds.
import * as Base from "radix-ui/collapsible";
import { renderable } from "./shared/render.js";

export const Collapsible = renderable(Base.Root);
export const CollapsibleTrigger = renderable(Base.Trigger);
export const CollapsibleContent = renderable(Base.Content);
