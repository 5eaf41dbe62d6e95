// Seeded edits of a marked source. Each gives the new text and the elements that it was aimed at, or nothing if
// the source has no place for it.
import ts from "typescript";
import { findAll, isElement, markOf, opening, parse, splice, unmark } from "./marks.mjs";

/** @typedef {import("./marks.mjs").Element} Element */
/** @typedef {() => number} Random */
/** @typedef {{ text: string, targets: Element[], moved?: string }} Edited `moved` goes into a second file. */
/** @typedef {(tree: ts.SourceFile, random: Random) => Edited | undefined} Edit */

const WORDS = "save orders total weekly review cancel next account notes share draft open team plan item help".split(
  " ",
);
const CLASSES = "flex p-2 p-4 mt-2 gap-2 rounded text-sm font-bold border shadow w-full grid".split(" ");
const LABELS = /^(label|title|placeholder|alt|aria-label|primary|primaryText|helperText)$/;

/** @param {number} seed @returns {Random} */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** @template T @param {readonly T[]} items @param {Random} random @returns {T | undefined} */
export const pick = (items, random) => items[Math.floor(random() * items.length)];

/** @param {string[]} pool @param {Random} random */
const some = (pool, random) => Array.from({ length: 1 + Math.floor(random() * 3) }, () => pick(pool, random)).join(" ");

/** @type {(node: ts.Node) => node is ts.JsxElement | ts.JsxFragment} */
const isParent = (node) => ts.isJsxElement(node) || ts.isJsxFragment(node);

/** @param {ts.SourceFile} tree */
const childElements = (tree) => findAll(tree, isElement).filter((element) => isParent(element.parent));

/** Every place between two children. @param {ts.SourceFile} tree */
const slots = (tree) =>
  findAll(tree, isParent).flatMap(({ children }) => [
    children.pos,
    ...children.filter((child) => !ts.isJsxText(child)).map((child) => child.end),
  ]);

/** @param {ts.Node} node @param {string} text @returns {[number, number, string]} */
const replacing = (node, text) => [node.getStart(), node.end, text];

/** The texts and literal labels of one element. @param {Element} element */
function wordsOf(element) {
  const texts = ts.isJsxElement(element) ? element.children.filter((it) => ts.isJsxText(it) && it.text.trim()) : [];
  const labels = opening(element).attributes.properties.flatMap((it) =>
    ts.isJsxAttribute(it) && LABELS.test(it.name.getText()) && it.initializer && ts.isStringLiteral(it.initializer)
      ? [it.initializer]
      : [],
  );
  return [...texts, ...labels];
}

/** @param {ts.Node} words @param {Random} random @returns {[number, number, string]} */
function rewording(words, random) {
  const kept = ts.isJsxText(words) && random() < 0.4 ? `${words.text.trim()} ` : "";
  const text = kept + some(WORDS, random);
  return replacing(words, ts.isJsxText(words) ? text : JSON.stringify(text));
}

/** @param {Element} element @param {Random} random @returns {[number, number, string]} */
function restyling(element, random) {
  const { attributes } = opening(element);
  const old = attributes.properties.find((it) => /^(className|sx|style)$/.test(it.name?.getText() ?? ""));
  const classes = `className="${some(CLASSES, random)}"`;
  // An attribute that holds JSX stays, or restyling would remove elements.
  return old && !old.getText().includes("__mark")
    ? replacing(old, classes)
    : [attributes.end, attributes.end, ` ${classes}`];
}

/** @param {Random} random */
function newcomer(random) {
  const [words, classes] = [some(WORDS, random), some(CLASSES, random)];
  const kinds = [
    `<p>${words}</p>`,
    `<span className="${classes}">${words}</span>`,
    `<Button onClick={() => ${pick(WORDS, random)}()}>${words}</Button>`,
    `<div className="${classes}"><h3>${words}</h3><input name="${pick(WORDS, random)}" /></div>`,
    `{${pick(WORDS, random)} && <Typography variant="body2">${words}</Typography>}`,
  ];
  return pick(kinds, random) ?? "";
}

/** @param {Element | undefined} element @param {(element: Element) => [number, number, string][]} splices */
const aimedAt = (element, splices) =>
  element && { text: splice(element.getSourceFile().text, splices(element)), targets: [element] };

/** @param {Element} element @returns {Element[]} */
const siblingsOf = (element) => (isParent(element.parent) ? element.parent.children.filter(isElement) : [element]);

/** @type {Record<string, Edit>} */
export const edits = {
  "insert a sibling"(tree, random) {
    const next = pick(childElements(tree), random);
    if (!next) return undefined;
    const at = random() < 0.5 ? next.getStart() : next.end;
    return { text: splice(tree.text, [[at, at, newcomer(random)]]), targets: siblingsOf(next) };
  },

  "insert a look-alike"(tree, random) {
    const model = pick(
      childElements(tree).filter((element) => wordsOf(element).length > 0),
      random,
    );
    const words = model && wordsOf(model)[0];
    if (!model || !words) return undefined;
    const [from, to, text] = rewording(words, random);
    const copy = tree.text.slice(model.getStart(), from) + text + tree.text.slice(to, model.end);
    const at = random() < 0.5 ? model.getStart() : model.end;
    return { text: splice(tree.text, [[at, at, unmark(copy)]]), targets: siblingsOf(model) };
  },

  "remove a sibling"(tree, random) {
    const gone = pick(childElements(tree), random);
    return gone && { text: splice(tree.text, [replacing(gone, "")]), targets: siblingsOf(gone) };
  },

  wrap: (tree, random) =>
    aimedAt(pick(findAll(tree, isElement), random), (first) => {
      const last =
        pick(
          siblingsOf(first).filter((sibling) => sibling.pos >= first.pos),
          random,
        ) ?? first;
      const [tag, attributes] =
        pick(
          [
            ["div", ""],
            ["div", ` className="${some(CLASSES, random)}"`],
            ["Box", " p={2}"],
            ["section", ""],
          ],
          random,
        ) ?? [];
      return [
        [first.getStart(), first.getStart(), `<${tag}${attributes}>`],
        [last.end, last.end, `</${tag}>`],
      ];
    }),

  move(tree, random) {
    const element = pick(childElements(tree), random);
    const at =
      element &&
      pick(
        slots(tree).filter((slot) => slot < element.getStart() || slot > element.end),
        random,
      );
    return at === undefined ? undefined : aimedAt(element, (it) => [replacing(it, ""), [at, at, it.getText()]]);
  },

  restyle: (tree, random) => aimedAt(pick(findAll(tree, isElement), random), (it) => [restyling(it, random)]),

  reword: (tree, random) =>
    aimedAt(
      pick(
        findAll(tree, isElement).filter((it) => wordsOf(it).length > 0),
        random,
      ),
      (element) =>
        wordsOf(element)
          .slice(0, 1)
          .map((words) => rewording(words, random)),
    ),

  reformat(tree, random) {
    const printed = ts.createPrinter({ removeComments: true }).printFile(tree);
    const strings = findAll(parse(printed), ts.isStringLiteral).filter((it) => /^'[^"\\]*'$/.test(it.getText()));
    const requoted = splice(
      printed,
      strings.map((it) => replacing(it, `"${it.getText().slice(1, -1)}"`)),
    );
    const text = requoted.replace(/\n\s*/g, pick(["\n", "\r\n\t", "\n  "], random) ?? "\n");
    return { text, targets: findAll(tree, isElement) };
  },

  "rename a component"(tree, random) {
    /** @type {(node: ts.Node) => node is ts.VariableDeclaration | ts.FunctionDeclaration} */
    const isDeclaration = (node) => ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node);
    const components = findAll(tree, isDeclaration).filter(
      (it) => /^[A-Z]/.test(it.name?.getText() ?? "") && findAll(it, isElement).length > 0,
    );
    const component = pick(components, random);
    if (!component) return undefined;
    const name = component.name?.getText();
    const uses = findAll(tree, ts.isIdentifier).filter((it) => it.text === name);
    const renamed = `Renamed${Math.floor(random() * 1e6)}`;
    const targets = [
      ...findAll(component, isElement),
      ...findAll(tree, isElement).filter((it) => opening(it).tagName.getText() === name),
    ];
    return {
      text: splice(
        tree.text,
        uses.map((use) => replacing(use, renamed)),
      ),
      targets,
    };
  },

  "extract a component"(tree, random) {
    const element = pick(childElements(tree), random);
    if (!element) return undefined;
    const name = `Extracted${Math.floor(random() * 1e6)}`;
    // Half the time its first words become a prop, as they do when a person makes it reusable.
    const words = random() < 0.5 ? findAll(element, isElement).flatMap(wordsOf)[0] : undefined;
    const label = words && JSON.stringify(ts.isStringLiteral(words) ? words.text : words.getText().trim());
    const [start, end] = [element.getStart(), element.end];
    const body = words
      ? `${tree.text.slice(start, words.getStart())}{caption}${tree.text.slice(words.end, end)}`
      : element.getText();
    const text = splice(tree.text, [[start, end, `<${name}${label ? ` caption={${label}}` : ""} />`]]);
    const definition = `\nexport const ${name} = ({ caption }) => (${body});\n`;
    const targets = findAll(element, isElement);
    return random() < 0.5
      ? { text: text + definition, targets }
      : { text: `import { ${name} } from "./parts";\n${text}`, targets, moved: definition };
  },
};

/**
 * Makes the named edits one after another, or gives nothing if the first has no place.
 * @param {ts.SourceFile} tree of a marked source
 * @param {string[]} names
 * @param {Random} random
 */
export function applyEdits(tree, names, random) {
  const result = { text: tree.text, parts: "", targets: /** @type {Set<number>} */ (new Set()) };
  for (const [step, name] of names.entries()) {
    const edited = edits[name]?.(step === 0 ? tree : parse(result.text), random);
    if (!edited && step === 0) return undefined;
    if (!edited) continue;
    result.text = edited.text;
    result.parts += edited.moved ?? "";
    for (const target of edited.targets) result.targets.add(markOf(target));
  }
  return result;
}
