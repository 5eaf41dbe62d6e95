import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { createTransformer } from "../../dist/transform.js";

export const transformer = await createTransformer();

const schema = JSON.parse(readFileSync(new URL("../../docs/edit-context.schema.json", import.meta.url), "utf8"));
const validate = new Ajv({ strict: true, strictRequired: false }).compile(schema);

/** What the published schema has against a context: nothing, if it is valid. */
export const schemaErrors = (context) => (validate(context) ? [] : validate.errors);

export function seeded(seed) {
  let state = seed + 1;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

const PARTS = [
  "{",
  "}",
  "<",
  ">",
  "</p>",
  "&",
  "&amp;",
  "&#123;",
  '"',
  "'",
  "`",
  "```",
  "${x}",
  "\\",
  "\n",
  "\r\n",
  "\t",
];
const WORDS = [" ", "  ", "\u00a0", "\u2028", "\0", "//", "/*", ";", "word", "é", "語", "🌱", "\ufeff", "\ud83d"];

/** Text that tries to be code. */
export function awkwardText(random, most = 6) {
  const parts = [...PARTS, ...WORDS];
  return Array.from({ length: 1 + random(most) }, () => parts[random(parts.length)]).join("");
}
