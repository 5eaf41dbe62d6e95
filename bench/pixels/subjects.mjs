// The components that are drawn, and the marker that tells when they have been.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { readExamples } from "../../scripts/lib/examples.mjs";

/** @typedef {{ name: string, bytes: number, source: string }} Subject */

/** Stands in the source for the revision's number. */
export const REVISION = "__REVISION__";
/** Where an edit adds its elements. */
export const INSERTION = "{/* new elements */}";
/** A line of text that is a new element for each value of `revision`. */
export const MARKER = `<p key={revision} elementtiming="marker" className="fixed top-0 left-0 z-50">{"Revision " + revision}</p>`;
/** Tells the driver when the frame that holds the marker was presented, by the browser's Element Timing. */
export const OBSERVER = `window.benchObserver?.disconnect();
window.benchObserver = new PerformanceObserver((list) => {
  for (const { element, renderTime } of list.getEntries()) {
    top.postMessage({
      painted: performance.timeOrigin + renderTime,
      text: element.textContent,
      styled: getComputedStyle(element).position === "fixed",
      elements: element.parentElement.querySelectorAll("*").length,
    }, "*");
  }
});
window.benchObserver.observe({ type: "element" });`;
const LARGE_BYTES = 130_000;

const readTexts = () => Object.fromEntries(readExamples().map(({ name, source }) => [name, source]));

/**
 * @param {string[]} [files] The user's own, in place of the three sizes.
 * @returns {Subject[]}
 */
export function readSubjects(files) {
  if (files?.length) return files.map((file) => subject(basename(file), readFileSync(file, "utf8")));
  const examples = readTexts();
  return [
    subject("small", examples["pomodoro-timer"]),
    subject("median", examples["kanban-board"]),
    subject("large", combine(LARGE_BYTES)),
  ];
}

/**
 * Adds the marker above the component. Every contender runs this same code.
 * @type {(name: string, text: string) => Subject}
 */
function subject(name, text) {
  if (!/^export default /m.test(text)) {
    throw new Error(`${name} needs a line that starts with "export default": the baseline does not repair sources.`);
  }
  const [body, root] = withoutDefaultExport(text, "BenchSubject");
  const source = `${body}
${OBSERVER}

export default function BenchRoot() {
  const revision = ${REVISION};
  return (
    <div>
      ${MARKER}
      ${INSERTION}
      <${root} />
    </div>
  );
}
`;
  return { name, bytes: Buffer.byteLength(text), source };
}

/**
 * @param {string} text
 * @param {string} fallback The name to give a default export that has none.
 * @returns {[string, string]} The text, and the component's name.
 */
function withoutDefaultExport(text, fallback) {
  const declared = /^export default (?=(?:function|class) ([A-Z]\w*))/m.exec(text);
  const named = declared ?? /^export default ([A-Z]\w*);?[ \t\r]*$/m.exec(text);
  return named
    ? [text.replace(named[0], ""), named[1]]
    : [text.replace(/^export default /m, `const ${fallback} = `), fallback];
}

/**
 * One file of about so many bytes, which draws renamed copies of several examples, one below another.
 * @param {number} bytes
 */
export function combine(bytes) {
  const examples = readTexts();
  const parts = ["kanban-board", "signup-form", "breakout-game", "pomodoro-timer"].map((name) => examples[name]);
  const IMPORT = /^import (?:React, )?\{([^}]+)\} from '(.+)';$/gm;
  /** @type {Map<string, Set<string>>} */
  const imports = new Map();
  const roots = [];
  let body = "";
  for (let copy = 0; body.length < bytes - 4000; copy++) {
    const part = parts[copy % parts.length];
    if (body.length + part.length > bytes + 2000) continue;
    for (const [, names, specifier] of part.matchAll(IMPORT)) {
      imports.set(specifier, new Set([...(imports.get(specifier) ?? []), ...names.match(/\w+/g)]));
    }
    const [text, root] = withoutDefaultExport(part.replace(IMPORT, ""), "Part");
    const declared = Array.from(text.matchAll(/^(?:const|function|class|interface|type) (\w+)/gm), ([, name]) => name);
    body += text.replace(new RegExp(`\\b(${declared.join("|")})\\b`, "g"), `$1_${copy}`);
    roots.push(`<${root}_${copy} />`);
  }
  const head = Array.from(imports, ([specifier, names]) => `import { ${[...names].join(", ")} } from '${specifier}';`);
  return `import React from 'react';\n${head.join("\n")}\n${body}\nexport default function All() {
  return <main>${roots.join("")}</main>;\n}\n`;
}
