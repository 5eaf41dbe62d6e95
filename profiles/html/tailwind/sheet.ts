// A link to Tailwind's style sheet in any version but 2.
import { styleAt } from "./linked.js";

styleAt("tailwindcss/sheet", { config: () => ({}) });

export const css = "";
