// Takes one contender through one visit, and posts what it measured.
const {
  contender,
  options,
  source,
  edited,
  placeholder,
  place,
  premount,
  edits = 0,
  inserts = 0,
  sandboxes,
} = window.plan;
const PATIENCE_MS = 20_000;
const now = () => performance.timeOrigin + performance.now();
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function newContainer() {
  const container = document.createElement("div");
  container.style.cssText = "position: absolute; inset: 0; overflow: auto; background: white";
  return document.body.appendChild(container);
}

async function open() {
  return (await import(contender)).open(newContainer(), options);
}

/** From handing in the text to the presented frame. Without a `screen`, loading and opening one is part of it. */
async function measure(revision, screen) {
  const added = Math.max(0, revision - edits);
  const revise = (text) => text.replace(placeholder, revision).replace(place, "<wbr />".repeat(added));
  const next = edited
    ? { ...source, files: { ...source.files, [edited]: revise(source.files[edited]) } }
    : revise(source);
  const marker = new Promise((resolve, reject) => {
    const place = `Revision ${revision} in sandbox ${document.querySelectorAll("body > div").length + !screen}`;
    setTimeout(() => reject(new Error(`${place} was not painted within ${PATIENCE_MS} ms.`)), PATIENCE_MS);
    addEventListener("message", function listener({ data }) {
      if (data?.text !== `Revision ${revision}`) return;
      removeEventListener("message", listener);
      resolve(data);
    });
  });
  const start = now();
  screen ??= await open();
  const opened = now();
  // A contender that has to carry the text to another process says when it arrived, and is timed from then.
  const { since = start, ...stages } = await screen.show(next, revision);
  const shown = now();
  const { painted, styled, elements } = await marker;
  if (!styled) throw new Error("The screen was painted without its styles.");
  const waiting = shown - opened - Object.values(stages).reduce((sum, ms) => sum + ms, 0);
  const all = { load: opened - start, ...stages, waiting: Math.max(0, waiting), paint: Math.max(0, painted - shown) };
  return { screen, painted, sample: { ms: painted - since, stages: all, elements: elements - added } };
}

async function visit() {
  // The blank page has been painted, and the browser has finished starting its process.
  await new Promise(requestAnimationFrame);
  await sleep(400);
  let screen;
  if (premount) {
    screen = await open();
    await screen.ready();
    await sleep(700);
  }
  const first = await measure(0, screen);
  // What is fetched later, when the page is idle, did not delay the paint.
  const sent = await (await fetch("/sent")).json();
  const bytes = sent.reduce((sum, [asked, size]) => (asked <= first.painted ? sum + size : sum), 0);
  const result = { first: first.sample, bytes, edits: [], inserts: [] };
  if (edits || inserts) await sleep(300);
  for (let revision = 1; revision <= edits + inserts; revision++) {
    // Uneven pauses, so that edits do not fall in step with the display's frames.
    await sleep(120 + ((revision * 7) % 17));
    result[revision > edits ? "inserts" : "edits"].push((await measure(revision, first.screen)).sample);
  }
  for (let count = 2; count <= sandboxes; count++) {
    await sleep(200);
    result.last = (await measure(0)).sample;
  }
  return result;
}

const report = await visit().catch((error) => ({ error: String(error) }));
await fetch("/report", { method: "POST", body: JSON.stringify(report) });
