// A host's rule for approval may have been written for another library, which passes it other arguments. Calling it
// in our way alone would then mark nothing, in silence. So it is asked in every way, and any yes holds the call.
//
// But `name !== "list"` says yes to whatever it does not know, and would hold `list` as soon as that is spelt another
// way. So each way is also tried on a decoy: a yes that the decoy gets too is not about the tool.

/** The name of no tool. */
export const DECOY = "\0";

type Answer = boolean | { thrown: unknown };

/**
 * For a rule that is asked at set-up. Each reading asks it in one way about a tool's name, or about `DECOY`. Those
 * that tell some tool from the decoy count; if none does, all that do not throw.
 */
export function markedByAnyReading(names: string[], readings: ((name: string) => unknown)[]): Set<string> {
  const all = readings.map((read) => names.map((name) => attempt(read, name)));
  const telling = all.filter((answers, index) => {
    const decoy = attempt(readings[index]!, DECOY);
    return answers.some((answer) => typeof answer !== typeof decoy || (isClear(answer) && answer !== decoy));
  });
  const clear = all.filter((answers) => answers.every(isClear));
  const counted = telling.length ? telling : clear.length ? clear : all;
  for (const answer of counted.flat()) if (!isClear(answer)) throw answer.thrown;
  return new Set(names.filter((_, index) => counted.some((answers) => answers[index])));
}

function isClear(answer: Answer): answer is boolean {
  return typeof answer === "boolean";
}

function attempt(read: (name: string) => unknown, name: string): Answer {
  try {
    const answer = read(name);
    // A promise counts as a yes, and one from the wrong reading may well reject.
    Promise.resolve(answer).catch(() => {});
    return Boolean(answer);
  } catch (thrown) {
    return { thrown };
  }
}

/** One way to write a function's name: `["shop.", "delete"]`. */
export type Spelling = [prefix: string, key: string];

/**
 * For a rule that is asked at each call. What it says of `name` stands, unless it singles out another spelling for
 * approval. If it throws for `name` and singles out none, or throws for a spelling and not for the decoy, so does
 * this, and the call does not run.
 */
export async function isMarkedAsAny(ask: (name: string) => unknown, name: string, others: Spelling[]) {
  const saysYes = async (spelt: string) => Boolean(await ask(spelt));
  const answerTo = (spelt: string): Promise<Answer> => saysYes(spelt).catch((thrown) => ({ thrown }));
  const own = saysYes(name);
  if (await own.catch(() => false)) return true;
  const asked = new Set([name]);
  for (const [prefix, key] of others) {
    if (asked.has(prefix + key)) continue;
    asked.add(prefix + key);
    const answer = await answerTo(prefix + key);
    if (!answer) continue;
    const decoy = await answerTo(prefix + DECOY);
    if (answer === true && decoy !== true) return true;
    if (!isClear(answer) && isClear(decoy)) throw answer.thrown;
  }
  return own;
}
