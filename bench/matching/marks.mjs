// The truth about which element is which. Each element of a source gets a numbered attribute, the edits carry the
// numbers along as text, and the matcher gets the source with them taken out again.
import ts from "typescript";

/** @typedef {ts.JsxElement | ts.JsxSelfClosingElement} Element */

const MARK = /\s__mark(\d+)\b/g;

/** @param {string} text */
export const parse = (text) => ts.createSourceFile("App.tsx", text, ts.ScriptTarget.Latest, true, ts.ScriptKind.TSX);

/**
 * @template {ts.Node} T
 * @param {ts.Node} root
 * @param {(node: ts.Node) => node is T} isWanted
 * @returns {T[]} in source order
 */
export function findAll(root, isWanted) {
  /** @type {T[]} */
  const found = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (isWanted(node)) found.push(node);
    ts.forEachChild(node, visit);
  };
  visit(root);
  return found;
}

/** @type {(node: ts.Node) => node is Element} */
export const isElement = (node) => ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node);

/** @param {Element} element */
export const opening = (element) => (ts.isJsxElement(element) ? element.openingElement : element);

/** The element's number, or -1 for one that an edit added. @param {Element} element */
export const markOf = (element) =>
  Number(/^__mark(\d+)$/.exec(opening(element).attributes.properties[0]?.getText() ?? "")?.[1] ?? -1);

/** @param {string} text @param {[start: number, end: number, text: string][]} splices that do not overlap */
export function splice(text, splices) {
  return splices
    .toSorted((one, other) => other[0] - one[0] || other[1] - one[1])
    .reduce((result, [start, end, inserted]) => result.slice(0, start) + inserted + result.slice(end), text);
}

/** @param {string} text */
export function mark(text) {
  const places = findAll(parse(text), isElement).map((element) => opening(element).attributes.pos);
  return splice(
    text,
    places.map((at, number) => [at, at, ` __mark${number}`]),
  );
}

/** @param {string} text */
export const unmark = (text) => text.replace(MARK, "");

/** For each element of a marked text, in source order, its number or -1. @param {string} text */
export const marksOf = (text) => findAll(parse(text), isElement).map(markOf);
