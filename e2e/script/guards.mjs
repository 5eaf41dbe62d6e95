// Every probe aims at a listener that the test opened on 127.0.0.1, and has a control in which it gets through.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { requests } from "../boundary/cases.mjs";
import { assertContained, frameRoutes, tryCases } from "../boundary/runner.mjs";
import { openPage } from "../harness/index.mjs";
import { inEachEngine } from "./page.mjs";

const STORAGE = {
  indexedDB:
    "const open = indexedDB.open('probe'); await new Promise((r, j) => { open.onsuccess = r; open.onerror = j })",
  caches: "await caches.open('probe')",
  eval: "eval('1')",
  Function: "(async () => {}).constructor('return 1')",
};

/** The body of an async function that returns the names of the probes that did not throw. */
function tryAll(probes) {
  const attempts = Object.entries(probes).map(([name, code]) => `(async () => { ${code}; return "${name}" })()`);
  return `return (await Promise.allSettled([${attempts}])).flatMap(({ value }) => value ?? []);`;
}

/** Runs in a page or a frame: a worker with all of its globals. */
function inBareWorker(code) {
  const text = `(async () => { ${code} })().then(postMessage, reportError)`;
  let again;
  return new Promise((resolve, reject) => {
    const start = () => {
      const worker = new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
      // It lives as long as its page, so that its requests are not cancelled.
      (window.workers ??= []).push(worker);
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    };
    start();
    // Now and then a worker of Firefox's never answers. Another one only makes more attempts to get out.
    again = setInterval(start, 10_000);
  }).finally(() => clearInterval(again));
}

inEachEngine("the worker's guards", (context) => {
  const { run } = context;

  test("nothing reaches the network, and the frame's policy would stop it even with every global there", async (t) => {
    const page = await openPage(context.engine, { routes: frameRoutes });
    t.after(() => page.close());
    /** Starts `body` as a script that never ends. */
    const inSandbox = (frame) => (body) =>
      page.run(
        async ({ frame, body }) => {
          const { createSandbox } = await import("vivarium-oxc/script");
          const code = `${body}; console.log("tried"); await new Promise(() => {})`;
          await new Promise((onLog, fail) => {
            const sandbox = createSandbox({ frame, bootTimeoutMs: 60_000 });
            sandbox.run({ code, onLog }).then(({ error }) => fail(new Error(error.message)));
          });
        },
        { frame, body },
      );
    // WebKit's workers load no fonts from the network anywhere.
    const cases = requests.filter(({ worker, name }) => worker && (name !== "FontFace" || context.engine !== "webkit"));
    const results = await tryCases(cases, {
      guards: {
        inline: inSandbox({ srcdoc: true }),
        served: inSandbox({ url: "/frame" }),
        "the policy alone": (body) => page.inFrame(inBareWorker, body),
      },
      control: (body) => page.run(inBareWorker, body),
      supports: ({ needs }) => !needs || page.run(inBareWorker, `return Boolean(${needs})`),
      together: true,
    });
    for (const each of cases) await t.test(each.name, () => assertContained(each, results[each.name]));
  });

  test("there is no storage and no eval", async () => {
    const code = tryAll(STORAGE);
    assert.deepEqual(await run(inBareWorker, code), Object.keys(STORAGE));
    // WebKit gives an opaque frame a cache of its own. There only the missing global keeps runs from sharing it.
    assert.deepEqual(await context.page.inFrame(inBareWorker, code), context.engine === "webkit" ? ["caches"] : []);
    assert.deepEqual(await run((code) => valueOfRun(code), code), []);
    assert.equal(await context.page.inFrame(inBareWorker, "return self.origin"), "null");
  });

  test("a script sees the language, the listed APIs and its tree, and nothing else", async () => {
    const code = `const names = [];
      for (let owner = globalThis; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
        names.push(...Object.getOwnPropertyNames(owner));
      }
      return [...new Set(names)]`;
    const language = [...runInNewContext("Object.getOwnPropertyNames(globalThis)")];
    const newer = "Iterator Temporal Float16Array SuppressedError DisposableStack AsyncDisposableStack".split(" ");
    // Chromium has two numbers that cannot be deleted.
    const known = new Set([...language, ...newer, "TEMPORARY", "PERSISTENT"]);
    const seen = await run((code) => valueOfRun(code), code);
    assert.equal(
      seen
        .filter((name) => !known.has(name))
        .sort()
        .join(" "),
      "Blob File TextDecoder TextEncoder URL URLSearchParams atob btoa clearInterval clearTimeout crypto " +
        "queueMicrotask sdk setInterval setTimeout structuredClone",
    );
    assert.deepEqual(language.filter((name) => !seen.includes(name)).sort(), ["SharedArrayBuffer", "WebAssembly"]);
    assert.ok((await run(inBareWorker, code)).includes("fetch"));
  });

  test("code that breaks out of its function finds the same globals", async () => {
    const code =
      "}; const found = [typeof fetch, typeof importScripts, typeof postMessage]; $ = async function () { return found";
    assert.deepEqual(await run((code) => valueOfRun(code), code), Array(3).fill("undefined"));
  });

  test("nothing passes from one run to the next", async () => {
    const seen = await run(async () => {
      let late = 0;
      const functions = { late: () => late++, shared: () => shared };
      const shared = { count: 0 };
      const leave = `left = 1; Object.prototype.left = 1; (await sdk.shared()).count++; given.count++;
        setInterval(sdk.late, 30); return [typeof left, {}.left]`;
      const options = { functions, scope: { values: { given: shared } } };
      const control = await valueOfRun(leave, options);
      const before = late;
      const next = await valueOfRun(
        "await new Promise((r) => setTimeout(r, 90)); return [typeof left, {}.left, given]",
        options,
      );
      return { control, next, late: late - before, shared };
    });
    assert.deepEqual(seen, {
      control: ["number", 1],
      next: ["undefined", null, { count: 0 }],
      late: 0,
      shared: { count: 0 },
    });
  });

  test("a script that subverts the worker's runtime still meets the host's checks", async () => {
    const { names, ran, logs, malformed, polluted } = await run(async () => {
      const ran = [];
      const functions = fromObject(
        { open: () => ran.push("open"), secret: () => ran.push("secret") },
        { names: ["open"] },
      );
      // It runs before the tree is built, and swaps the name that the tree's one function will send.
      const rename = (name) => `};
        const values = Array.prototype[Symbol.iterator];
        Array.prototype[Symbol.iterator] = function () {
          return values.call(this[0] === "open" ? [${JSON.stringify(name)}, true] : this);
        };
        Array.prototype.split = String.prototype.split = () => ["go"];
        $ = async function () { return sdk.go()`;
      const attempt = async (code) => {
        const { status, error, limit } = await run(code, { functions });
        return limit ?? error?.name ?? status;
      };
      const names = await Promise.all(
        ["open", "secret", "constructor", "__proto__", "open.call"].map(rename).map(attempt),
      );
      const flood = "String.prototype.slice = () => 'x'.repeat(500); console.log(1)";
      const logs = (await run(flood, { caps: { maxLogChars: 100 } })).logs.map(({ text }) => text.length);
      const malformed = await Promise.all(
        [rename(["open"]), "JSON.stringify = () => 5; throw { name: {} }"].map(attempt),
      );
      await run(`return JSON.parse('{ "__proto__": { "polluted": true } }')`);
      return { names, ran, logs, malformed, polluted: "polluted" in {} };
    });
    assert.deepEqual(names, ["ok", ...Array(4).fill("UnknownFunction")]);
    assert.deepEqual([ran, logs, malformed, polluted], [["open"], [100], ["crash", "crash"], false]);
  });

  test("a host's error brings its name and message, and no stack or fields", async () => {
    const { seen, origin } = await run(async () => {
      const fail = () => Promise.reject(Object.assign(new Error("no"), { token: "secret", stack: location.href }));
      const seen = await valueOfRun("return sdk.fail().catch((e) => [e.message, e.token, e.stack])", {
        functions: { fail },
      });
      return { seen, origin: location.host };
    });
    assert.deepEqual(seen.slice(0, 2), ["no", null]);
    assert.ok(!seen[2].includes(origin));
  });

  test("under a strict page policy an inline frame says why it cannot boot, and a served one runs", async (t) => {
    const page = await openPage(context.engine, {
      headers: { "Content-Security-Policy": "script-src 'self' 'nonce-harness' 'unsafe-eval'" },
      routes: frameRoutes,
    });
    t.after(() => page.close());
    const [inline, served] = await page.run(async (code) => {
      const { createSandbox } = await import("vivarium-oxc/script");
      const go = (frame) => createSandbox({ frame, bootTimeoutMs: 60_000 }).run({ code });
      return [await go({ srcdoc: true }), await go({ url: "/frame" })];
    }, "return 1");
    assert.equal(inline.error.name, "SandboxUnavailable");
    assert.match(inline.error.message, /CSP/);
    assert.equal(served.value, 1);
  });
});
