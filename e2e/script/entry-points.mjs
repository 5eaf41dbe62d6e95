// Scripts that a model wrote as a whole program, where the body of a function was asked for.
import assert from "node:assert/strict";
import { test } from "node:test";

export function declareEntryPoints(page) {
  /** For each script: its value or its error's name and line, how often it called `sdk.six`, and its console. */
  const outcomes = (scripts) =>
    page.run((scripts) => {
      const attempt = async (code) => {
        const { value, error, calls, logs } = await run(code, { functions: { six: async () => 6 } });
        return [error ? `${error.name} ${error.line}` : value, calls.length, ...logs.map(({ text }) => text)];
      };
      return Promise.all(scripts.map(attempt));
    }, scripts);

  test("a script that is a whole program runs once, to its end, and gives its value", async () => {
    const body = "{ await new Promise((done) => setTimeout(done, 1)); return sdk.six() }";
    const scripts = [
      `function twice(n) { return n * 2 }\nasync function main() ${body}`,
      `"use strict";\nconst names = { main: 1 }, main = async () => ${body} // calls main\nconst n = names.main`,
      `async () => ${body};`,
      `(async () => ${body})`,
      `function setUp() {}\nasync function main() ${body}\nsetUp();`,
      `// The plan\nasync function () ${body}`,
      "```js \n" + `export default async function run() ${body}` + "\n```",
      `export default async () => ${body}\nconst after = 1`,
      `export const main = async () => ${body}`,
      `async function main() ${body}\nmain();`,
      `main().catch(console.error)\nasync function main() ${body}`,
      `const go = async () => ${body}; await go()`,
      `void (async () => ${body})();`,
      `async function main() ${body}\nreturn main()`,
    ];
    assert.deepEqual(
      await outcomes(scripts),
      scripts.map(() => [6, 1]),
    );
  });

  test("a function of another name is not run, and the model hears so", async () => {
    const seen = await outcomes([
      "async function wipe() { await sdk.six() }",
      "await sdk.six(); const wipe = () => sdk.six() // wipe() comes later",
    ]);
    assert.deepEqual(seen, [
      [null, 0, "Declared but never called: wipe. To run one, end with: return wipe()"],
      [null, 1, "Declared but never called: wipe. To run one, end with: return wipe()"],
    ]);
  });

  test("a body means what it says, and a program's errors keep their lines", async () => {
    const seen = await outcomes([
      "await sdk.six()",
      "(() => () => sdk.six())()",
      "function main() { return sdk.six() }\nreturn 1",
      "const main = () => sdk.six(); const six = await main();",
      "const log = () => () => {}; await sdk.six(); log()",
      "const main = () => sdk.six(); if (false)\nmain()",
      "const twice = (f) => f\n(async () => sdk.six())\nconst text = `\nmain()\nexport default 1`; return text",
      "function main() { return sdk.six() }\nconst all = [main]; await all[0]()",
      "await sdk.six(); function main() {}\nif (true)",
      "export default\nasync function main() {\n  null.x;\n}",
      "async function () {\n\n  const = 1;\n}",
    ]);
    assert.deepEqual(seen, [
      [null, 1],
      [null, 0],
      [1, 0],
      [null, 1],
      [null, 1],
      [null, 0],
      ["\nmain()\nexport default 1", 0],
      [null, 1],
      ["SyntaxError 2", 0],
      ["TypeError 3", 0],
      ["SyntaxError 3", 0],
    ]);
  });
}
