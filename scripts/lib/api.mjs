// The public API as text, read from the built package: its types, its flags and its routes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { dist, entries } from "./entries.mjs";
import { output, root } from "./run.mjs";

export const snapshots = join(root, "e2e/package/api");

/** @returns {Map<string, string>} Each snapshot's text, by its file name. */
export function describeApi() {
  return new Map([...describeTypes(), ["command.txt", describeCommand()], ["service.txt", describeService()]]);
}

/**
 * For each entry: what it exports, and every declaration that those lead to. Comments, private members and the
 * layout of files are left out, as they are no part of the contract. A declaration is listed under the first entry
 * that reaches it.
 * @returns {[string, string][]}
 */
function describeTypes() {
  const types = join(dist, "types").replaceAll("\\", "/");
  const fileOf = (/** @type {string} */ source) => `${types}/${source.replace(/\.ts$/, ".d.ts")}`;
  const ordered = entries.toSorted((a, b) => Number(b.name === "transform") - Number(a.name === "transform"));
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const program = ts.createProgram(
    ordered.map(({ source }) => fileOf(source)),
    options,
  );
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const listed = new Set();

  return ordered.map(({ specifier, source, name }) => {
    const texts = [];
    /** @param {ts.Symbol | undefined} symbol */
    const list = (symbol) => {
      const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      for (const declaration of target?.declarations ?? []) {
        const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
        const file = node.getSourceFile();
        if (node.parent !== file || ts.isImportDeclaration(node) || !file.fileName.startsWith(types)) continue;
        if (listed.has(node)) continue;
        listed.add(node);
        const text = printer.printNode(ts.EmitHint.Unspecified, node, file);
        texts.push(text.replace(/^(export )?(declare )?|import\("\.[^"]*"\)\.|^ +#?private\b.*\n/gm, ""));
        visit(node);
      }
    };
    /** @param {ts.Node} node */
    const visit = (node) =>
      ts.isIdentifier(node) ? list(checker.getSymbolAtLocation(node)) : node.forEachChild(visit);

    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(fileOf(source))));
    exported.forEach(list);
    const names = exported.map((symbol) => `  ${symbol.name}\n`).sort();
    return [`${name.replace("/", "-")}.txt`, `${specifier} exports\n${names.join("")}\n${texts.sort().join("\n")}\n`];
  });
}

function describeCommand() {
  const help = (/** @type {string[]} */ ...args) =>
    output(process.execPath, [join(dist, "cli/viv.js"), ...args, "--help"]);
  return [...help().matchAll(/^ {2}([a-z]+) /gm)]
    .flatMap(([, command]) => {
      const text = help(command);
      const flags = [...text.matchAll(/^ +((?:-\w, )?--\S+(?: <\S+>)?).*?( \(default: \S+\))?$/gm)];
      return [/^Usage: (.*)/m.exec(text)[1], ...flags.map(([, flag, fallback = ""]) => `  ${flag}${fallback}`)];
    })
    .map((line) => `${line}\n`)
    .join("");
}

function describeService() {
  const isProse = (key, value) => ["description", "summary"].includes(key) && typeof value === "string";
  const { paths, components } = JSON.parse(readFileSync(join(dist, "openapi.json"), "utf8"), (key, value) =>
    isProse(key, value) ? undefined : value,
  );
  /** @returns {string[]} */
  const lines = (/** @type {string} */ path, /** @type {unknown} */ value) =>
    JSON.stringify(value).length <= 80 || Array.isArray(value)
      ? [`${path}: ${JSON.stringify(value)}\n`]
      : Object.entries(value).flatMap(([key, inner]) => lines(`${path} ${key}`, inner));
  return Object.entries({ ...paths, ...components })
    .flatMap(([key, value]) => lines(key, value))
    .join("");
}
