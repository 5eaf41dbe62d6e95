// One section that folds.
export {
  Content as CollapsibleContent,
  Root as Collapsible,
  Trigger as CollapsibleTrigger,
} from "radix-ui/collapsible";
