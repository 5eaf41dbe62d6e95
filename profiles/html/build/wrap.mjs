// Makes modules of the frame's form out of files that a CDN would serve as they are.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { transform } from "esbuild";
import postcss from "postcss";
import { TARGET } from "../../../scripts/lib/embed.mjs";
import { root } from "../../../scripts/lib/run.mjs";
import { provide } from "../../build/compile.mjs";
import { packageName } from "../../build/packages.mjs";

/** @param {string} file */
const read = (file) => readFileSync(join(root, "node_modules", file));

/**
 * One module, as a group of its own would be built.
 * @param {string} id
 * @param {string} body
 * @param {string[]} requires
 * @param {string[]} files
 */
function alone(id, body, requires, files = []) {
  // An asset's name is its file's, and may not be that of one of the React profile's.
  const name = `cdn-${id.toLowerCase().replace(/\W+/g, "-").replace(/^-/, "")}`;
  return {
    group: { name, entries: { [id]: id } },
    modules: [{ id, code: provide(id, body), requires }],
    packages: files.map((file) => `node_modules/${packageName(file)}`),
  };
}

/**
 * Classic scripts, which find no module loader and so set their globals. The module exports the global `name`.
 * @param {string} id
 * @param {string} name
 * @param {string[]} files From node_modules/, in the order in which they run.
 * @param {{ after?: string[], given?: Record<string, string>, last?: string }} [options] `after` are modules that run
 *   first, `given` are names that the files read, with the module for each, and `last` is code that follows them.
 */
export function script(id, name, files, { after = [], given = {}, last = "" } = {}) {
  return async () => {
    const texts = files.map(async (file) => {
      const text = read(file)
        .toString()
        .replace(/^\/\/# sourceMappingURL=.*/gm, "");
      if (/\.(min|umd|global)\.js$/.test(file)) return text;
      return (await transform(text, { minify: true, target: TARGET, legalComments: "none" })).code;
    });
    const load = (/** @type {string} */ other) => `require("${other}")`;
    const parameters = [...Object.keys(given), "require", "module", "exports", "define"];
    const code = [...(await Promise.all(texts)), last, name && `return globalThis.${name}=${name}`].join("\n;");
    const run = `(function(${parameters}){${code}\n}).call(${["globalThis", ...Object.values(given).map(load)]})`;
    const body = [...after.map(load), name ? `module.exports=${run}` : run].join(";");
    return alone(id, body, [...after, ...Object.values(given)], files);
  };
}

/**
 * A script that only sets globals to what other modules export.
 * @param {string} id
 * @param {Record<string, string>} values An expression for each global.
 */
export function globals(id, values) {
  const body = Object.entries(values)
    .map(([name, value]) => `globalThis.${name}=${value}`)
    .join(";");
  const requires = Array.from(body.matchAll(/require\("(.+?)"\)/g), ([, other]) => other);
  return async () => alone(id, body, requires);
}

/**
 * Style sheets, as a module that exports `css`. The frame may load no font from a URL, so each is added as bytes.
 * @param {string} id
 * @param {string[]} files From node_modules/.
 * @param {string} [base] Another sheet's module, which comes first.
 */
export function sheet(id, files, base) {
  return async () => {
    /** @type {Map<string, [family: string, descriptors: object][]>} */
    const fonts = new Map();
    const texts = files.map((file) => {
      const text = read(file)
        .toString()
        .replace(/\/\*# sourceMappingURL=.*?\*\/|^@charset[^;]*;/g, "");
      if (!text.includes("@font-face")) return text;
      const rules = postcss.parse(text);
      rules.walkAtRules("font-face", (rule) => {
        const { bytes, family, descriptors } = readFace(rule.remove(), file);
        fonts.set(bytes, [...(fonts.get(bytes) ?? []), [family, descriptors]]);
      });
      return rules.toString();
    });
    const body = [
      `exports.css=${base ? `require("${base}").css+` : ""}${JSON.stringify(texts.join("\n"))}`,
      ...Array.from(fonts, (font) => `require("${FONTS}").addFont(...${JSON.stringify(font)})`),
    ];
    return alone(id, body.join(";"), [base, fonts.size > 0 && FONTS].filter(Boolean), files);
  };
}

export const FONTS = "vivarium/fonts";

/**
 * @param {import("postcss").AtRule} rule
 * @param {string} file The sheet that has it.
 */
function readFace({ nodes }, file) {
  const declared = Object.fromEntries(nodes.map(({ prop, value }) => [prop, value]));
  const [, inline, path] = /base64,\s*([\w+/=]+)|url\("?([^")?]+\.woff2)/.exec(declared.src) ?? [];
  if (!inline && !path) throw new Error(`${file} has a font that is not WOFF2: ${declared["font-family"]}.`);
  return {
    bytes: inline ?? read(posix.join(posix.dirname(file), path)).toString("base64"),
    family: declared["font-family"].replace(/["']/g, ""),
    descriptors: {
      style: declared["font-style"],
      weight: declared["font-weight"],
      unicodeRange: declared["unicode-range"],
    },
  };
}
