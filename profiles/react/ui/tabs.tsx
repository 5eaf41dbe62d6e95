// Views of which one shows at a time.
import * as Base from "radix-ui/tabs";
import { FOCUS } from "./shared/look.js";
import { styled } from "./shared/styled.js";

export const Tabs = Base.Root;
export const TabsList = styled(
  Base.List,
  "inline-flex h-10 items-center justify-center rounded-md bg-muted p-1 text-muted-foreground",
);
export const TabsTrigger = styled(
  Base.Trigger,
  `inline-flex items-center justify-center whitespace-nowrap rounded px-3 py-1.5 text-sm font-medium transition-colors
  disabled:opacity-50 ${FOCUS}
  data-[state=active]:bg-background data-[state=active]:text-foreground data-[state=active]:shadow-sm`,
);
export const TabsContent = styled(Base.Content, `mt-2 ${FOCUS} [&[hidden]]:hidden`);
