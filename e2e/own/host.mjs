// A host's project, with model-written packages in its node_modules.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";
import { DOT } from "../apps/apps.mjs";
import { folder } from "../cli/support.mjs";

export const FONT = readFileSync(
  join(root, "node_modules/@fortawesome/fontawesome-free/webfonts/fa-v4compatibility.woff2"),
);
export const GIF = Buffer.from(DOT.base64, "base64");

const installed = (name, manifest, files) =>
  Object.fromEntries(
    Object.entries({
      "package.json": JSON.stringify({ name, version: "1.2.3", license: "MIT", ...manifest }),
      ...files,
    }).map(([path, content]) => [`node_modules/${name}/${path}`, content]),
  );

export function hostProject(more = {}) {
  const cwd = folder({
    "package.json": "{}",
    ...installed(
      "tally",
      {},
      {
        "index.js": "let count = 0;\nexports.next = () => ++count;\nObject.assign(exports, { unseen: 7 });",
        LICENSE: "Tally's own terms.",
      },
    ),
    ...installed(
      "@acme/gauges",
      {
        type: "module",
        peerDependencies: { react: "*", recharts: "*" },
        exports: { ".": "./index.js", "./dial": "./dial.js", "./server": "./server.js", "./style.css": "./style.css" },
      },
      {
        "index.js": `import { createElement, useState } from "react";
          import { next } from "tally";
          export { Line } from "recharts";
          export const later = () => import("./later.js");
          export function Gauge({ unit }) {
            const [value, setValue] = useState(0);
            return createElement("button", { className: "gauge", onClick: () => setValue(next()) }, value + unit);
          }`,
        "index.d.ts": `export function Gauge(props: { unit: "kg" | "m"; max?: number }): null;`,
        "later.js": `export default "a late part";`,
        "dial.js": `export const dial = "a dial";`,
        "server.js": `export { readFileSync } from "node:fs";`,
        "style.css": `@font-face { font-family: Gauges; src: url(./g.woff2) } .gauge { width: 77px; font-family: Gauges; background: url(./dot.gif) }`,
        "g.woff2": FONT,
        "dot.gif": GIF,
      },
    ),
    ...installed("uuid", { type: "module" }, { "index.js": `export const v4 = () => "the host's id";` }),
    ...installed(
      "atlas",
      {},
      {
        "index.js": `(function (make) { typeof define === "function" && define.amd ? define(make) : typeof module === "object" ? (module.exports = make()) : (self.Atlas = make()); })(() => ({ name: "an atlas" }));`,
        "dist/atlas.css": "p { width: 55px }",
      },
    ),
    ...installed("on-disk", {}, { "index.js": `module.exports = require("fs").readFileSync;` }),
    ...installed("sums", {}, { "index.js": `module.exports = (text) => new Function("a", text);` }),
    "src/ui.tsx": `import { Badge } from "@/components/ui/badge";
      import classes from "./price.module.css";
      /** An amount. */
      export const Price = ({ cents }: { cents: number }) => <Badge className={classes.price}>{(cents / 100).toFixed(2)}</Badge>;`,
    "src/price.module.css": ".price { letter-spacing: 2px }",
    ...more,
  });
  symlinkSync(join(root, "node_modules/@types"), join(cwd, "node_modules/@types"));
  return cwd;
}
