// The places where the guard suite runs a case. Each puts its frame on top of the earlier ones, which keep running.
import { join } from "node:path";
import { build } from "esbuild";
import { embed } from "../../scripts/lib/embed.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { frameRoutes } from "./runner.mjs";

const entryPoints = [join(root, "bridge/host/frame/open.ts")];
const opener = await build({ entryPoints, bundle: true, format: "esm", write: false, plugins: [embed] });

export const site = {
  routes: {
    ...frameRoutes,
    "/open.js": { body: opener.outputFiles[0].text },
    "/blank": { body: '<!doctype html><body style="margin: 0">' },
  },
  body: "<style>#box > *, #box iframe { position: absolute; width: 300px; height: 100px; background: white }</style>",
};

// An attempt may take its frame away, so it waits for the word to start, and answers before it does.
const onStart = (body) =>
  `addEventListener("message", (event) => { event.ports[0].postMessage("starting"); ${body} });`;

async function start(page, { click }) {
  const nth = await page.run(async () => {
    const frames = document.querySelectorAll("iframe");
    const { port1, port2 } = new MessageChannel();
    frames[frames.length - 1].contentWindow[0].postMessage("start", "*", [port2]);
    await new Promise((resolve) => Object.assign(port1, { onmessage: resolve }));
    return frames.length - 1;
  });
  if (click) await page.clickIn("#go", nth);
}

/** Through the public API, as generated code. */
export const sandboxed = (page, frame) => async (body, each) => {
  await page.run(
    async ({ source, frame }) => {
      const { mountSandbox, CapabilityRegistry } = await import("vivarium-oxc");
      const { PATIENT } = await import("/repo/e2e/harness/clocks.js");
      const holder = document.querySelector("#box").appendChild(document.createElement("div"));
      const inlineSources = { images: true, media: true };
      await mountSandbox(holder, { ...PATIENT, registry: new CapabilityRegistry(), frame, inlineSources }).render(
        source,
      );
    },
    { source: `export default function mount() { ${onStart(body)} }`, frame },
  );
  await start(page, each);
};

/** In our frame with no runtime and no stand-ins, which shows what the browser enforces by itself. */
export const bare = (page, frame) => async (body, each) => {
  await page.run(
    async ({ runtime, frame }) => {
      const { openFrame } = await import("/open.js");
      const container = document.querySelector("#box");
      const inlineSources = { images: true, media: true };
      await openFrame({ container, frame, inlineSources, runtime, timeoutMs: 60_000, onLost() {} }).port;
    },
    { runtime: onStart(body), frame },
  );
  await start(page, each);
};

/** The control: the same two frames, with no sandbox and no policy. */
export const unguarded = (page) => async (body, each) => {
  await page.run(async (script) => {
    const add = (parent, src) =>
      new Promise((resolve) => {
        const frame = Object.assign(document.createElement("iframe"), { src });
        frame.onload = () => resolve(frame.contentWindow);
        parent.append(frame);
      });
    // Served, and at two addresses, because WebKit will not nest the same one deeply.
    const outer = await add(document.querySelector("#box"), "/blank?outer");
    const inner = await add(outer.document.body, "/blank?inner");
    inner.document.head.append(Object.assign(document.createElement("script"), { textContent: script }));
  }, onStart(body));
  await start(page, each);
};

export const supports = (page, engine) => async (each) =>
  !each.lacking?.includes(engine) && (!each.needs || page.run(`() => Boolean(${each.needs})`));
