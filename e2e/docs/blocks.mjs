// Reads the fenced blocks of a Markdown page, and turns its scripts into one program.
import { build } from "esbuild";
import ts from "typescript";
import { root } from "../../scripts/lib/run.mjs";

const NOT_RUN = ["text", "jsonc", "http", "nginx", "diff"];

/** Each block as `{ kind, line, code, file }`. `file=name` after the fence word saves it for later commands. */
export function readBlocks(markdown) {
  return [...markdown.matchAll(/^( *)(`{3,})(.*)\n([^]*?)^\1\2 *$/gm)].map((match) => {
    const [, indent, , info, body] = match;
    const [language, ...words] = info.trim().split(/\s+/);
    const code = body.replace(new RegExp(`^${indent}`, "gm"), "");
    const line = markdown.slice(0, match.index).split("\n").length;
    const file = words.find((word) => word.startsWith("file="))?.slice(5);
    return { kind: kindOf(language, words, code), language, line, code, file };
  });
}

function kindOf(language, words, code) {
  if (NOT_RUN.includes(language)) return "text";
  if (["html", "json", "sh"].includes(language)) return language;
  if (!["js", "ts", "jsx", "tsx"].includes(language)) return "unknown";
  if (words.includes("node")) return "node";
  const isGuest = words.includes("guest") || (language.endsWith("x") && !code.includes('from "vivarium-oxc'));
  return isGuest ? "guest" : "host";
}

/** One module in which each block runs inside the one before: it sees earlier names, and may declare them again. */
export async function programOf(page, blocks, { platform, prelude, context }) {
  const standIns = context ? `Object.assign(globalThis, await import(${JSON.stringify(context)}));` : "";
  const bodies = blocks.map((block) => `{ atLine$ = ${block.line};\n${asStatements(block)}\n`);
  const contents = `let atLine$ = 0;
    function expect$(actual, expected) {
      const sorted = (_, value) =>
        value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
      const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value, sorted));
      if (got !== wanted) throw new Error("expected " + wanted + ", got " + got);
    }
    ${prelude}
    ${standIns}
    try { ${bodies.join("")}${"}".repeat(bodies.length)} }
    catch (error) { throw new Error("${page}:" + atLine$ + ": " + error?.message, { cause: error }); }
    ${platform === "node" ? "process.exit(0);" : ""}`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "tsx", resolveDir: root, sourcefile: page },
    bundle: true,
    format: "esm",
    jsx: "automatic",
    platform,
    write: false,
    logLevel: "silent",
    alias: { ai: "ai6", zod: "zod4" },
    banner: {
      js:
        platform === "node" ? 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' : "",
    },
    plugins: [installedPackage],
  });
  return outputFiles[0].text;
}

/** Leaves the package to the page's import map, or to Node. Its React entry is bundled, to share the sample's React. */
export const installedPackage = {
  name: "installed-package",
  setup(bundler) {
    bundler.onResolve({ filter: /^vivarium-oxc/ }, ({ path }) =>
      path === "vivarium-oxc/react" ? { path: `${root}dist/react.js` } : { path, external: true },
    );
    bundler.onResolve({ filter: /^\.\/(index|profiles\/react)\.js$/ }, ({ path, importer }) => {
      const specifier = path === "./index.js" ? "vivarium-oxc" : "vivarium-oxc/profiles/react";
      return importer === `${root}dist/react.js` ? { path: specifier, external: true } : undefined;
    });
  },
};

/** Imports become `await import()`, `export` goes, and `value; // => expected` becomes an assertion. */
function asStatements({ code }) {
  const file = ts.createSourceFile("sample.tsx", code, ts.ScriptTarget.Latest, true);
  return file.statements
    .map((statement) => {
      if (ts.isImportDeclaration(statement)) return dynamicImport(statement);
      const expected = /^ *\/\/ => (.+)/.exec(code.slice(statement.end))?.[1];
      if (expected && ts.isExpressionStatement(statement))
        return `expect$(${statement.expression.getText()}, ${expected}\n);`;
      const text = statement
        .getText()
        .replace(/^export default /, "void ")
        .replace(/^export /, "");
      return `${text};`;
    })
    .join("\n");
}

function dynamicImport({ importClause: clause, moduleSpecifier, attributes }) {
  const options = attributes ? `, { with: ${attributes.getText().replace(/^with/, "")} }` : "";
  const loaded = `await import(${moduleSpecifier.getText()}${options})`;
  if (!clause || clause.isTypeOnly) return clause ? "" : `${loaded};`;
  const { name, namedBindings: bindings } = clause;
  if (bindings && ts.isNamespaceImport(bindings)) return `const ${bindings.name.text} = ${loaded};`;
  const pairs = (bindings?.elements ?? [])
    .filter(({ isTypeOnly }) => !isTypeOnly)
    .map((element) => [(element.propertyName ?? element.name).text, element.name.text]);
  if (name) pairs.push(["default", name.text]);
  const checks = pairs.map(
    ([from, local]) => `if (${local} === undefined) throw new Error("nothing exports ${from}");`,
  );
  return `const { ${pairs.map((pair) => pair.join(": "))} } = ${loaded};${checks.join("")}`;
}
