// How early a stream is painted, and how much of the main thread that takes.
//   --quick     hurries through the text that comes long before anything can be drawn
//   --only a,b  some of the examples
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { closeBrowser } from "../e2e/harness/index.mjs";
import { readExamples } from "../scripts/lib/examples.mjs";
import { withPage } from "./lib/page.mjs";
import { atLeast, progress, runAlone, summarize } from "./lib/summary.mjs";

/** About 75 tokens a second, three tokens to a chunk. */
const CHARS_PER_SECOND = 300;
const CHUNK = 12;
const ALLOWED_LAG = 2;

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function stream({ quick, files, only } = {}) {
  const all = files?.map((file) => ({ name: basename(file), source: readFileSync(file, "utf8") })) ?? readExamples();
  const subjects = all.filter(({ name }) => !only || only.split(",").includes(name));
  if (!subjects.length) throw new Error(`--only names none of: ${all.map(({ name }) => name).join(", ")}.`);

  const results = [];
  try {
    for (const subject of subjects) {
      progress(`stream: ${subject.name}`);
      results.push({ name: subject.name, ...(await replay(subject, quick)) });
    }
  } finally {
    await closeBrowser("chromium");
  }

  const share = (name, test) => ({ name, value: (100 * results.filter(test).length) / results.length, unit: "%" });
  const of = (key) => results.map((result) => result[key]);
  const late = results.filter(({ first, complete }) => !(first - complete <= ALLOWED_LAG));
  return {
    title: "Streaming",
    method:
      `${results.length} files are each streamed into a new page at ${CHARS_PER_SECOND} characters a second` +
      `${quick ? " (ten times that, until a second before the root's first visible element)" : ""}, until shortly ` +
      "after the root's first visible element is complete; the rest comes at once. That element is found by " +
      "rendering the whole text: it is the text, image, field or drawing whose JSX, with the uses of the components " +
      "that make it, ends first. A paint is placed by how much text had been sent when its frame ended. The share " +
      "of a main thread is its processor time over the time spent at that pace.",
    unfair: [
      "The first content may be a component that is written before the root, so the root's own element is listed too.",
      "The sandbox was mounted and the wasm loaded beforehand, as when a prompt is sent. Libraries load from loopback.",
      "A file with no JSX has nothing to measure from, and counts as late.",
    ],
    rows: [
      atLeast(
        share(`files with content within ${ALLOWED_LAG}% after the root's first element`, (one) => !late.includes(one)),
        90,
      ),
      share(
        `files with that very element within ${ALLOWED_LAG}%`,
        ({ own, complete }) => own - complete <= ALLOWED_LAG,
      ),
      summarize("text written at first content: streamed", of("first"), "%"),
      { name: "text written at first content: waiting for the end", value: 100, unit: "%" },
      summarize(
        "time gained at a model's pace",
        results.map(({ first, seconds }) => seconds * (1 - first / 100)),
        "s",
      ),
      summarize("main thread in use: host", of("host"), "%"),
      summarize("main thread in use: frame", of("frame"), "%"),
      ...late.map(({ name, first }) => ({
        name: `late, text written at first content: ${name}`,
        value: first,
        unit: "%",
      })),
    ],
  };
}

/** Places are percentages of the text. */
async function replay({ source, filename }, quick) {
  const { [filename]: text, ...files } = typeof source === "string" ? { [filename]: source } : source.files;
  const options = { filename, ...(Object.keys(files).length ? { files } : {}) };
  const { end, signature } = await inSandbox((page) => firstVisibleElement(page, source, filename));

  return inSandbox(async (page) => {
    await page.inFrame(watchPaints, signature);
    const from = quick ? Math.max(0, (end ?? 0) - CHARS_PER_SECOND) : 0;
    const to = Math.min(text.length - 1, (end ?? 0) + Math.max(CHARS_PER_SECOND * (quick ? 1 : 2), text.length * 0.04));
    await page.run(openStream, options);
    const feed = async (start, stop, rate) => {
      // In pieces, since one call into the page may take only so long.
      for (let at = start; at < stop; at += rate * 20) {
        await page.run(send, { text: text.slice(at, Math.min(stop, at + rate * 20)), rate, chunk: CHUNK });
      }
    };
    await feed(0, from, CHARS_PER_SECOND * 10);
    const threads = await watchThreads(page.playwright);
    let at = Math.floor(to);
    await feed(from, at, CHARS_PER_SECOND);
    // A late paint is still placed where it falls.
    while (at < text.length - 1 && !(await page.inFrame(() => window.paints.first))) {
      await feed(at, (at = Math.min(text.length - 1, at + CHARS_PER_SECOND)), CHARS_PER_SECOND);
    }
    const [host, frame] = await threads();
    const sent = await page.run(finish, text.slice(at));
    const paints = await page.inFrame(() => window.paints);
    const place = (time) => (100 * (sent.findLast(([at]) => at <= (time ?? Infinity))?.[1] ?? 0)) / text.length;
    const complete = end === undefined ? NaN : (100 * end) / text.length;
    return {
      first: place(paints.first),
      own: place(paints.own),
      complete,
      host,
      frame,
      seconds: text.length / CHARS_PER_SECOND,
    };
  });
}

function inSandbox(use) {
  return withPage(async (page) => {
    await page.run(async () => {
      const { CapabilityRegistry, mountSandbox, preload } = await import("vivarium-oxc");
      const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
      const registry = new CapabilityRegistry();
      registry.grantEvent({ name: "orders.changed", description: "What the order desk example listens to" });
      window.sandbox = mountSandbox(document.querySelector("#box"), { profile, registry, requestTimeoutMs: 60_000 });
      await Promise.all([window.sandbox.whenReady(), preload({ profile })]);
    });
    await page.inFrame(() => {
      window.visibleElements = () =>
        Array.from(document.querySelectorAll("#vivarium-root *")).filter((element) => {
          const hasText = Array.from(element.childNodes).some((node) => node.nodeType === 3 && node.data.trim());
          if (!hasText && !element.matches("img, svg, canvas, input, textarea, select")) return false;
          const { width, height, top } = element.getBoundingClientRect();
          return width > 1 && height > 1 && top < innerHeight && element.checkVisibility({ visibilityProperty: true });
        });
      window.signatureOf = (element) => `${element.tagName} ${element.getAttribute("class")}`;
    });
    return use(page);
  });
}

/** @returns {Promise<{ end?: number, signature?: string }>} */
async function firstVisibleElement(page, source, filename) {
  await page.run((given) => window.sandbox.render(...given), [source, typeof source === "string" ? { filename } : {}]);
  const visible = await page.inFrame(() =>
    window.visibleElements().map((element) => [element.dataset.vivId, window.signatureOf(element)]),
  );
  return page.run(async (elements) => {
    let earliest = {};
    for (const [id, signature] of elements) {
      const [element] = await window.sandbox.describeElements([id]);
      if (!element) continue;
      const [{ file, range, callSites }] = (await window.sandbox.createEditContext([element.ref])).selection;
      const places = [{ file, range }, ...callSites]
        .filter((place) => place.file === 0 && place.range)
        .map((place) => place.range);
      // A component that merely wraps the element need not be closed yet.
      const wraps = (outer) =>
        places.some((inner) => inner.start.offset > outer.start.offset && inner.end.offset < outer.end.offset);
      const end = Math.max(...places.filter((place) => !wraps(place)).map((place) => place.end.offset));
      if (places.length && !(end >= earliest.end)) earliest = { end, signature };
    }
    return earliest;
  }, visible);
}

/** In the frame. Notes when the first frame with any content ended, and the first with the given element. */
function watchPaints(signature) {
  const paints = (window.paints = {});
  let due = false;
  const look = () => {
    due = false;
    const visible = window.visibleElements();
    const seen = {
      first: visible.length > 0,
      own: visible.some((element) => window.signatureOf(element) === signature),
    };
    if (seen.own) observer.disconnect();
    setTimeout(() => {
      for (const key in seen) if (seen[key]) paints[key] ??= performance.timeOrigin + performance.now();
    });
  };
  const observer = new MutationObserver(() => (due ||= requestAnimationFrame(look) > 0));
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** In the host page, as are the next two. */
function openStream(options) {
  const sent = (window.sent = []);
  const start = (controller) => {
    window.end = () => controller.close();
    window.push = (text) => {
      sent.push([performance.timeOrigin + performance.now(), (sent.at(-1)?.[1] ?? 0) + text.length]);
      controller.enqueue(text);
    };
  };
  window.done = window.sandbox.renderStream(new ReadableStream({ start }), options);
}

async function send({ text, rate, chunk }) {
  const start = performance.now();
  for (let at = 0; at < text.length; at += chunk) {
    const wait = start + ((at + chunk) * 1000) / rate - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    window.push(text.slice(at, at + chunk));
  }
}

async function finish(rest) {
  window.push(rest);
  window.end();
  await window.done;
  return window.sent;
}

/** Starts to count, and returns the way to read the busy percentage of the host's and the frame's main threads. */
async function watchThreads(tab) {
  const sessions = await Promise.all([tab, tab.frames()[1]].map((target) => tab.context().newCDPSession(target)));
  for (const session of sessions) await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (session) =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await Promise.all(sessions.map(busy));
  const start = performance.now();
  return async () => {
    const after = await Promise.all(sessions.map(busy));
    return after.map((seconds, index) => (100_000 * (seconds - before[index])) / (performance.now() - start));
  };
}

await runAlone(import.meta.url, stream);
