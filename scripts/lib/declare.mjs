// Writes the declarations that the entry points need, and the package's face for `require`.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import ts from "typescript";
import { dist, entries } from "./entries.mjs";
import { fail, root } from "./run.mjs";

export function declare() {
  for (const [path, text] of publicDeclarations()) {
    write(join("types", path), text);
    // TypeScript tells a module's format from the nearest package.json, so `require` needs a copy of its own.
    write(join("cjs/types", path), text);
  }
  write("cjs/package.json", '{ "type": "commonjs" }\n');
  // Node can `require` an ES module. Both ways then share one copy of each class, which a second build would not.
  for (const { name } of entries) {
    const target = posix.relative(posix.dirname(`/cjs/${name}`), `/${name}.js`);
    write(`cjs/${name}.js`, `module.exports = require("${target}");\n`);
  }
}

/** @returns {Map<string, string>} The text of each declaration file that an entry point leads to, by its path. */
function publicDeclarations() {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const sources = entries.map(({ source }) => join(root, source));
  const program = ts.createProgram([...sources, ...fileNames.filter((name) => name.endsWith(".d.ts"))], {
    ...options,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
  });

  const declarations = new Map();
  // A Set's iterator also visits what is added on the way.
  const needed = new Set(sources);
  for (const source of needed) {
    const file = program.getSourceFile(source) ?? program.getSourceFile(source.replace(/\.ts$/, ".d.ts"));
    if (!file) fail(`The public types need ${relative(root, source)}, which is missing.`);
    let text = file.text;
    if (!file.isDeclarationFile) {
      const { diagnostics } = program.emit(file, (_name, emitted) => (text = emitted));
      if (diagnostics.length > 0)
        fail(`${source}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n")}`);
    }
    declarations.set(relative(root, source).replace(/\.ts$/, ".d.ts"), text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (fileName.startsWith(".")) needed.add(join(dirname(source), `${fileName.replace(/\.js$/, "")}.ts`));
    }
  }
  return declarations;
}

/**
 * @param {string} path In dist/.
 * @param {string} text
 */
function write(path, text) {
  mkdirSync(dirname(join(dist, path)), { recursive: true });
  writeFileSync(join(dist, path), text);
}
