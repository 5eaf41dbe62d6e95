import { createLucideIcon, Icon, type IconNode } from "lucide-react";
import { iconSet } from "./set.js";

const extras = { createLucideIcon, Icon };

export const sets = {
  "lucide-react": iconSet("lucide-react", (file, shapes) => createLucideIcon(file, shapes as IconNode), extras),
};
