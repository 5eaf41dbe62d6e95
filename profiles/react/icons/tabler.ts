import { createReactComponent, type IconNode } from "@tabler/icons-react";
import { iconSet } from "./set.js";

/** `file` is the name in the icon's class. That of a filled one ends in "-filled". */
const draw = (file: string, shapes: unknown) =>
  createReactComponent(file.endsWith("-filled") ? "filled" : "outline", file, file, shapes as IconNode);

export const sets = { "@tabler/icons-react": iconSet("@tabler/icons-react", draw, { createReactComponent }) };
