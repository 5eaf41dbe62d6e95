// Asks the TypeScript checker what a module exports and takes, so that the catalogue cannot drift from the code.

/** @typedef {import("../shared/catalog.js").CatalogExport} CatalogExport */
/** @typedef {{ description: string, exports: CatalogExport[] }} Described */

/**
 * @param {typeof import("typescript")} ts
 * @param {Record<string, string>} files Whole paths, by specifier.
 * @param {import("typescript").CompilerOptions} [options]
 * @returns {Record<string, Described>}
 */
export function describeModules(ts, files, options) {
  const program = ts.createProgram(
    Object.values(files),
    {
      ...options,
      strict: true,
      jsx: ts.JsxEmit.ReactJSX,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      types: [],
    },
  );
  const checker = program.getTypeChecker();

  /** @param {import("typescript").Symbol} symbol */
  const summary = (symbol) => {
    const [first] = ts.displayPartsToString(symbol.getDocumentationComment(checker)).split(/\n\s*\n/);
    // The packages' own comments are long, and theirs.
    const ours = symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes("node_modules"));
    return ours && first ? { description: first.replace(/\s+/g, " ") } : {};
  };
  /** @param {import("typescript").Symbol} symbol */
  const isHtml = (symbol) =>
    symbol.declarations?.every((node) => /@types\/react\/|typescript\/lib\//.test(node.getSourceFile().fileName));

  /** @param {import("typescript").Type[]} types */
  const print = (types) => {
    const parts = types.flatMap((type) => {
      if (type.aliasSymbol?.name === "ReactNode" || checker.typeToString(type).includes("ReactPortal"))
        return ["ReactNode"];
      const members = type.isUnion() ? type.types : [type];
      return members
        .filter((member) => !(member.flags & ts.TypeFlags.Undefined))
        .map((member) => checker.typeToString(member, undefined, ts.TypeFormatFlags.NoTruncation))
        .map((text) => (members.length > 3 && /^(React)?Element</.test(text) ? "ReactNode" : text));
    });
    const all = [...new Set(parts)];
    if (all.includes("ReactPortal")) return "ReactNode";
    if (all.includes('"blockquote"')) return "keyof HTMLElementTagNameMap";
    const text = all.map((part) => (all.length > 1 && part.includes("=>") ? `(${part})` : part)).join(" | ");
    return text.replace("false | true", "boolean").replaceAll(" | undefined", "");
  };

  /** @param {import("typescript").Type} type The props; a union where they depend on a mode. */
  const propsOf = (type) => {
    const modes = type.isUnion() ? type.types : [type];
    const found = new Map();
    let html = false;
    for (const symbol of modes.flatMap((mode) => mode.getProperties())) {
      if (isHtml(symbol)) html ||= symbol.name === "onClick";
      else if (
        !/^(__|unstable_)/.test(symbol.name) &&
        !symbol.getJsDocTags().some((tag) => tag.name === "deprecated")
      ) {
        found.set(symbol.name, [...(found.get(symbol.name) ?? []), symbol]);
      }
    }
    const props = Array.from(found, ([name, symbols]) => ({
      name,
      type: print(symbols.map((/** @type {import("typescript").Symbol} */ symbol) => checker.getTypeOfSymbol(symbol))),
      required: symbols.length === modes.length && symbols.every(({ flags }) => !(flags & ts.SymbolFlags.Optional)),
      ...summary(symbols[0]),
    }));
    return { html, props: props.filter((prop) => prop.type).sort((a, b) => (a.name < b.name ? -1 : 1)) };
  };

  const modules = Object.entries(files).map(([specifier, file]) => {
    const source = program.getSourceFile(file);
    const own = source && checker.getSymbolAtLocation(source);
    const exports = (own ? checker.getExportsOfModule(own) : []).flatMap((symbol) => {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      if (!(target.flags & ts.SymbolFlags.Value)) return [];
      const { name } = symbol;
      const type = checker.getTypeOfSymbol(target);
      const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
      if (!signature) return [{ name, ...summary(target) }];
      if (/^[a-z]/.test(name) && name !== "default")
        return [{ name, kind: /^use[A-Z]/.test(name) ? "hook" : "function", ...summary(target) }];
      // A class that draws nothing is no component.
      if (!type.getCallSignatures().length && !signature.getReturnType().getProperty("render")) return [{ name, ...summary(target) }];
      const [parameter] = signature.parameters;
      const taken = parameter ? propsOf(checker.getTypeOfSymbol(parameter)) : { html: false, props: [] };
      return [{ name, kind: "component", ...summary(target), ...taken }];
    });
    exports.sort((a, b) => (a.name < b.name ? -1 : 1));
    return [specifier, { description: /^\/\/ (.*)/.exec(source?.text)?.[1], exports }];
  });
  return Object.fromEntries(modules);
}
