// Workers that a screen makes for itself.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { plain } from "../screen.mjs";

const running = (script) =>
  plain(
    "",
    `const blob = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const start = (url, options) => Object.assign(new Worker(url, options), {
      onmessage: (event) => log.push(event.data),
      onerror: () => void log.push("error"),
    });
    ${script}`,
  );

export function workerSuite(screen) {
  describe("a worker", () => {
    before(() => screen.mount());

    it("runs a module, with its imports, its name and the messages sent while it started", async () => {
      await screen.render(
        running(`
        const maths = blob("export const double = (n) => 2 * n;");
        const url = blob(\`import { double } from "\${maths}";
          const first = await new Promise((resolve) => (onmessage = resolve));
          postMessage([name, double(first.data), first.ports.length, this === undefined]);
          onmessage = (event) => postMessage(double(event.data));\`);
        const worker = start(url, { type: "module", name: "doubler" });
        URL.revokeObjectURL(url);
        worker.postMessage(21, [new MessageChannel().port1]);
        worker.addEventListener("message", () => [1, 2].forEach((n) => worker.postMessage(n)), { once: true });`),
      );
      await screen.logs([["doubler", 42, 1, true], 2, 4]);
      assert.deepEqual(await screen.faults(), []);
    });

    it("keeps a message for a module that awaits a value before it listens", async () => {
      await screen.render(
        running(
          `start(blob("await null; onmessage = (event) => postMessage(event.data);"), { type: "module" }).postMessage(5);`,
        ),
      );
      await screen.logs([5]);
    });

    it("runs from a data: URL", async () => {
      await screen.render(
        running(`for (const type of ["classic", "module"]) start("data:text/javascript,postMessage(7)", { type });`),
      );
      await screen.logs([7, 7]);
    });

    const failures = {
      "a file": [
        `start(new URL("./work.js", import.meta.url), { type: "module" })`,
        /cannot start from .*work\.js: there is no network/,
        "blocked",
      ],
      "a revoked URL": [`const url = blob(""); URL.revokeObjectURL(url); start(url)`, /has been revoked/, "blocked"],
      "a module that imports a library": [
        `start(blob('import "lodash";'), { type: "module" })`,
        /could not start: .*import.*blob: URL|lodash/,
        "error",
      ],
      "a module that does not parse": [
        `start(blob("let = = 1"), { type: "module" })`,
        /syntax ?error|unexpected|expected expression/i,
        "error",
      ],
      "a script that does not parse": [
        `start(blob("let = = 1"))`,
        /syntax ?error|unexpected|expected expression/i,
        "error",
      ],
      "a module that throws": [`start(blob("throw new Error('no data')"), { type: "module" })`, /no data/, "error"],
    };
    for (const [name, [code, message, kind]] of Object.entries(failures)) {
      it(`says why it cannot start from ${name}`, async () => {
        await screen.render(running(code));
        await screen.logs(["error"]);
        await screen.reports(message, kind);
        assert.equal((await screen.faults()).length, 1);
      });
    }
  });
}
