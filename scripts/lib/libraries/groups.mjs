// What is built for the React profile, and from what.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "../run.mjs";
import { tailwind } from "./tailwind.mjs";

/** @param {...string} specifiers */
const own = (...specifiers) => Object.fromEntries(specifiers.map((specifier) => [specifier, specifier]));

const RUNTIME = "./profiles/react/runtime/index.ts";

/** @type {import("./compile.mjs").Group[]} */
export const groups = [
  { name: "react", commonjs: true, entries: own("react", "react/jsx-runtime", "react-dom", "react-dom/client") },
  ...(existsSync(join(root, RUNTIME))
    ? [{ name: "runtime", entries: { "vivarium/react": RUNTIME }, fresh: true }]
    : []),
  ...tailwind,
];
