// WebKitGTK's MiniBrowser on a virtual display, driven over WebDriver. It does no background networking.
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { toActions } from "./actions.mjs";
import { freePort, PATIENCE_MS, start } from "./process.mjs";

/** @returns {Promise<import("./page.mjs").Browser>} */
export async function launch() {
  const driverPath = findBrowser("webkit");
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1400x24", "-nolisten", "tcp", "-noreset"]);
  const display = await screen.ready((log) => /^(\d+)\n/m.exec(log)?.[1]);
  const port = await freePort();
  const driver = start(driverPath, [`--port=${port}`, "--host=127.0.0.1"], {
    env: {
      DISPLAY: `:${display}`,
      GDK_BACKEND: "x11",
      NO_AT_BRIDGE: "1",
      GTK_A11Y: "none",
      GSETTINGS_BACKEND: "memory",
      // Without a GPU, drawing straight to memory is many times cheaper than OpenGL in software.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
    },
  });
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path.replace(/^\/session\/[^/]+/, "")}: ${value.error}: ${value.message}`);
    return value;
  };
  await driver.ready(() => request("GET", "/status").catch(() => false));
  const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE_MS } } };
  const { sessionId } = await request("POST", "/session", { capabilities });
  const send = (path, body, method = body ? "POST" : "GET") => request(method, `/session/${sessionId}${path}`, body);

  // A session has one current window and takes one command at a time.
  const first = await send("/window");
  let current = first;
  let queue = Promise.resolve();
  const inWindow = (handle, job) => {
    const turn = queue.then(async () => {
      if (current !== handle) await send("/window", { handle });
      current = handle;
      return job();
    });
    queue = turn.catch(() => {});
    return turn;
  };
  return {
    stop: () => [driver, screen].forEach((each) => each.stop()),
    async open(viewport) {
      const { handle } = await inWindow(first, () => send("/window/new", { type: "window" }));
      return tab(send, (job) => inWindow(handle, job), viewport);
    },
  };
}

// The driver focuses each frame that it enters. The page must not hear of that, or it would close its menus.
const IGNORE_BLUR = `addEventListener("blur", (e) => e.target === window && e.stopImmediatePropagation(), true)`;

// Starts an expression if given one, and waits briefly for its result, so that other commands get their turn.
const POLL = (start) => `const [id, done] = arguments, runs = (window[Symbol.for("harness")] ??= {});
  runs.quiet ??= (${IGNORE_BLUR}, true);
  ${start ? `runs[id] = ${start};` : ""}
  if (!runs[id]) throw new Error("The document was replaced");
  runs[id].then(done);
  AbortSignal.timeout(100).onabort = () => done(null);`;

// A screenshot waits for the next paint, which a still page never has. This outline is too faint to see.
const KEEP_PAINTING = `window[Symbol.for("painting")] = document.documentElement.animate(
  { outline: ["1px solid #ffffff01", "1px solid #80808002"], outlineOffset: ["-1px", "-1px"] },
  { duration: 200, iterations: Infinity });`;

/** @returns {Promise<import("./page.mjs").Tab>} */
async function tab(send, turn, { width, height }) {
  const execute = (script) => send("/execute/sync", { script, args: [] });
  await turn(async () => {
    const bar = await execute("return outerHeight - innerHeight");
    await send("/window/rect", { width, height: height + bar });
  });
  let lastId = 0;
  const evaluate = async (expression, around = (job) => job()) => {
    const id = ++lastId;
    for (let script = POLL(expression); ; script = POLL()) {
      const result = await turn(() => around(() => send("/execute/async", { script, args: [id] })));
      if (result !== null) return result;
    }
  };
  return {
    goto: (url) => turn(() => send("/url", { url })),
    evaluate,
    evaluateInFrame: (expression, nth) =>
      evaluate(expression, async (job) => {
        try {
          await send("/frame", { id: await execute(`return document.querySelectorAll("iframe")[${nth}]`) });
          await send("/frame", { id: 0 });
          return await job();
        } finally {
          await send("/frame", { id: null });
        }
      }),
    act: (steps) => turn(() => send("/actions", { actions: toActions(steps) })),
    screenshot: () =>
      turn(async () => {
        await execute(KEEP_PAINTING);
        const png = await send("/screenshot");
        await execute(`window[Symbol.for("painting")].cancel()`);
        return Buffer.from(png, "base64");
      }),
    close: () => turn(() => send("/window", undefined, "DELETE")),
  };
}
