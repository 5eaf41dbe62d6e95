// From what the frame has found to sentences, each at the source that has to change.
import { FINDINGS, MAX_FINDINGS } from "../../../protocol/look.js";
import { safeTag } from "../../../protocol/names.js";
import { fields, list, oneOf, text, whole } from "../link/validate.js";
import type { Parts } from "../parts.js";
import type { Finding } from "../types.js";
import { lookingAt } from "./frame.js";
import { quote } from "./outline.js";

/** What is wrong with a primitive is mended where that is used. */
const PRIMITIVE = /(^|\/)components\/ui\//;

export async function findings(parts: Parts): Promise<Finding[]> {
  const answer = fields(await lookingAt(parts).ask("findings"));
  const result = parts.revisions.get(answer.revision)?.build.result;
  if (!result) return [];
  const width = whole(answer.width) ?? 0;
  return list(answer.findings, MAX_FINDINGS).map((each) => {
    const given = fields(each);
    const code = oneOf(given.code, [...FINDINGS]);
    const [tag, said] = [`<${safeTag(text(given.tag, 64))}>`, quote(text(given.text, 80))];
    const amount =
      typeof given.amount === "number" ? Math.round(Math.min(Math.max(given.amount || 0, 0), 1e6) * 10) / 10 : 0;
    const message = {
      blank: "The screen shows nothing.",
      overflow: `In a window ${width} px wide, this ${tag} sticks out by ${amount} px, and the page scrolls sideways.`,
      "clipped-text": `In a window ${width} px wide, ${amount} px of the text ${said} are cut off.`,
      "low-contrast": `The text ${said} is hard to read: its contrast with what is behind it is ${amount}, and should be 4.5.`,
      "no-name": `This ${tag} has no name. Give it a text, a label, \`aria-label\` or \`alt\`.`,
      "broken-image": `The image ${said} does not load.`,
    }[code];
    const sites = list(given.sites, 32).flatMap((it) => result.sites[whole(it) ?? -1] ?? []);
    const site = sites.find(({ file = 0 }) => !PRIMITIVE.test(result.filenames[file]!)) ?? sites[0];
    const start = { line: 1, column: 1, offset: 0 };
    return { code, message, file: result.filenames[site?.file ?? 0]!, range: site?.range ?? { start, end: start } };
  });
}
