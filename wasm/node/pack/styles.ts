// A package's CSS becomes a module that applies it, with its fonts and images inside.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Loader, Plugin } from "esbuild";

export const MEDIA: Record<string, Loader> = Object.fromEntries(
  "png jpg jpeg gif webp avif svg ico cur woff woff2 ttf otf eot mp3 wav ogg mp4 webm"
    .split(" ")
    .map((end) => [`.${end}`, "dataurl"]),
);

export const styles: Plugin = {
  name: "styles",
  setup({ onLoad, esbuild }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const contents = withOneFormat(await readFile(path, "utf8"));
      const isLocal = path.endsWith(".module.css");
      // A class of a CSS module is named after its file, and many files have one name.
      const name = `s${createHash("sha256").update(contents).digest("hex").slice(0, 6)}.css`;
      const inner: Plugin = {
        name: "sheet",
        setup(bundler) {
          bundler.onResolve({ filter: /^vivarium:sheet$/ }, () => ({ path: name, namespace: "sheet" }));
          bundler.onResolve({ filter: /^\/[^/]/ }, ({ kind }) => ({ external: kind === "url-token" }));
          bundler.onLoad({ filter: /./, namespace: "sheet" }, () => ({
            contents,
            loader: isLocal ? "local-css" : "css",
            resolveDir: dirname(path),
          }));
        },
      };
      const stdin = { contents: isLocal ? 'export { default } from "vivarium:sheet"' : 'import "vivarium:sheet"' };
      const options = {
        bundle: true,
        format: "esm",
        outdir: "out",
        write: false,
        minifyWhitespace: true,
        legalComments: "none",
        logLevel: "silent",
      } as const;
      const { outputFiles } = await esbuild.build({ ...options, stdin, loader: MEDIA, plugins: [inner] });
      const [script, sheet] = [".js", ".css"].map(
        (end) => outputFiles.find((file) => file.path.endsWith(end))?.text ?? "",
      );
      return {
        loader: "js",
        contents: `${script}\nexport const css = require("vivarium/kernel").addSheet(${JSON.stringify(sheet)});`,
      };
    });
  },
};

/** A font comes in several formats, and every browser that Vivarium supports reads WOFF2. */
function withOneFormat(css: string): string {
  return css.replace(/@font-face\s*\{[^}]*\}/g, (rule) => {
    const [best] = /url\([^)]*\.woff2[^)]*\)/.exec(rule) ?? [];
    return best && !rule.includes("data:") ? rule.replace(/\bsrc\s*:[^;}]*/g, () => `src:${best}`) : rule;
  });
}
