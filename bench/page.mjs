// A warm first render of an HTML page, against a plain frame that is given the same text.
//   --quick     three rounds
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dist } from "../scripts/lib/entries.mjs";
import { launchBare } from "./lib/browser.mjs";
import { atMost, progress, runAlone } from "./lib/summary.mjs";
import { makePage, PLACEHOLDER } from "./page/generate.mjs";
import { ratio, timed } from "./pixels/samples.mjs";
import { serveSite } from "./pixels/server.mjs";

const CONTENDERS = { Vivarium: "/vivarium.js", srcdoc: "/srcdoc.js" };
const CASES = { first: "first render", edits: "an edit to a script" };

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function page({ quick, rounds = quick ? 3 : 11 } = {}) {
  const own = (/** @type {string} */ path) => readFileSync(new URL(path, import.meta.url));
  const site = new Map([["/driver.js", own("pixels/driver.js")]]);
  for (const path of Object.values(CONTENDERS)) site.set(path, own(`page${path}`));
  for (const file of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
    if (/^[\w-]+\.(js|wasm)$|^profiles\/html(\.js|\/(index|page)-\w+\.js)$/.test(file))
      site.set(`/dist/${file}`, readFileSync(join(dist, file)));
  }
  const [server, browser] = [await serveSite(site), launchBare()];
  const visit = (plan) => browser.visit(server.url, server.expect(plan));
  const rows = [];
  try {
    for (const events of ["listeners", "attributes"]) rows.push(...toRows(events, await sample(visit, events, rounds)));
  } finally {
    browser.stop();
    server.close();
  }
  return {
    title: "An HTML page",
    method:
      "A generated dashboard of 19 KB, with its own CSS, and a script that draws a table. It takes its events with " +
      "listeners, or with 56 attributes. The sandbox is mounted and preloaded. The peer is a sandboxed frame that has " +
      "loaded an empty document, and is given the page as its srcdoc. The clock stops at the presented frame, by " +
      `Element Timing. Medians of ${rounds} interleaved rounds.`,
    unfair: "The plain frame has no ids, guards or policy, and an edit there keeps nothing and may fail on screen.",
    rows,
  };
}

/** The first round is not counted: the server compresses its files. */
async function sample(visit, events, rounds) {
  const samples = { first: { Vivarium: [], srcdoc: [] }, edits: { Vivarium: [], srcdoc: [] } };
  const plan = { source: makePage(events), placeholder: PLACEHOLDER, place: "\0", premount: true, edits: 1 };
  for (let round = 0; round <= rounds; round++) {
    const entries = Object.entries(CONTENDERS);
    for (const [name, contender] of round % 2 ? entries : entries.reverse()) {
      progress(`page: ${events}, round ${round} of ${rounds}, ${name}`);
      const { error, first, edits } = await visit({ ...plan, contender });
      if (error) throw new Error(`The contender "${name}" could not draw: ${error}`);
      if (!round) continue;
      samples.first[name].push(first);
      samples.edits[name].push(...edits);
    }
  }
  const [ours, theirs] = Object.values(samples.first).map(([{ elements }]) => elements);
  if (ours !== theirs) throw new Error(`Vivarium drew ${ours} elements, and the plain frame ${theirs}.`);
  return samples;
}

function toRows(events, samples) {
  return Object.entries(CASES).flatMap(([which, words]) => {
    const [{ Vivarium, srcdoc }, label] = [samples[which], `${events}, ${words}`];
    const row = ratio(`${label}: Vivarium / srcdoc`, Vivarium, srcdoc);
    const times = [timed(`${label}: Vivarium`, Vivarium), timed(`${label}: srcdoc`, srcdoc)];
    return [...times, which === "first" ? atMost(row, 1.5) : row];
  });
}

await runAlone(import.meta.url, page);
