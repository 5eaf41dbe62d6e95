// Host pages with a CSP of their own: each one either works, or `whenReady` names what to add, and then it works.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { frameDocument, frameHeaders } from "../../../dist/frame.js";
import { NONCE, openPage, PATIENT, serve } from "../../harness/index.mjs";
import { frameRoutes } from "../runner.mjs";

const STRICT = {
  "default-src": "'none'",
  "script-src": `'self' 'nonce-${NONCE}'`,
  "connect-src": "'self'",
  "style-src": "'self'",
  "base-uri": "'none'",
};
const WASM = { "script-src": `${STRICT["script-src"]} 'wasm-unsafe-eval'` };

const SOURCE = `export default (root) => {
  root.innerHTML = '<style>p { width: 33px }</style><p>text</p><a href="#end">end</a>';
  root.querySelector("a").click();
};`;

export function policySuite(engine) {
  describe("a host with a strict CSP", () => {
    const headers = {};
    let page;
    before(async () => {
      const images = { inlineSources: { images: true } };
      const routes = { ...frameRoutes, "/images": { body: frameDocument(images), headers: frameHeaders(images) } };
      page = await openPage(engine, { headers, routes });
    });
    after(() => page.close());

    /** Loads the host page under `directives`, and gives why the sandbox is not ready, or undefined if it works. */
    const failure = async (directives, options = {}) => {
      headers["Content-Security-Policy"] = Object.entries(directives)
        .map((pair) => pair.join(" "))
        .join("; ");
      await page.reload();
      const message = await page.run(
        async ({ options, source }) => {
          const { mountSandbox, CapabilityRegistry } = await import("vivarium-oxc");
          const sandbox = mountSandbox(document.querySelector("#box"), {
            registry: new CapabilityRegistry(),
            ...options,
          });
          const refusal = await sandbox.whenReady().then(
            () => {},
            (error) => error.message,
          );
          if (!refusal) await sandbox.render(source);
          return refusal;
        },
        { options: { ...PATIENT, ...options }, source: SOURCE },
      );
      if (!message)
        await page.waitInFrame(() => document.querySelector("p").offsetWidth === 33 && location.hash === "#end");
      return message;
    };

    it("is told each thing that the inline frame needs, and works once it has added them", async () => {
      const directives = { ...STRICT, ...WASM };
      const added = [];
      for (let message; (message = await failure(directives));) {
        const [, sources, directive] = /Add (.+?) to ([a-z-]+)/.exec(message) ?? assert.fail(message);
        assert.ok(added.push(directive) < 4, message);
        directives[directive] += ` ${sources}`;
      }
      assert.deepEqual(added, ["script-src", "style-src"]);
    });

    it("is told the directive that counts, where it has script-src-elem, style-src-elem or only default-src", async () => {
      const self = `'self' 'nonce-${NONCE}'`;
      const policies = [
        { ...STRICT, ...WASM, "script-src-elem": self, "style-src-elem": "'self'" },
        { ...STRICT, ...WASM, "script-src-elem": "'self' 'unsafe-inline'", "style-src": "'unsafe-inline'" },
        { "default-src": `${self} 'wasm-unsafe-eval'`, "style-src": "'unsafe-inline'" },
      ];
      const advice = [];
      for (const directives of policies) {
        for (let message; (message = await failure(directives));) {
          const [, sources, directive] = /Add (.+?) to ([a-z-]+)/.exec(message) ?? assert.fail(message);
          assert.ok(advice.push(directive) < 5, message);
          directives[directive] += ` ${sources}`;
        }
      }
      assert.deepEqual(advice, ["script-src-elem", "style-src-elem", "script-src-elem", "default-src"]);
    });

    it("is told to serve the frame if its styles need a nonce, and that works", async () => {
      const directives = {
        "script-src": "'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:",
        "style-src": `'nonce-${NONCE}' 'unsafe-inline'`,
      };
      const message = await failure(directives);
      assert.match(message, /style-src has a nonce.*frame: \{ url \}/);
      assert.doesNotMatch(message, /Add /);
      assert.equal(await failure(directives, { frame: { url: "/frame" } }), undefined);
    });

    it("runs scripts once worker-src has blob:, or from a served frame", async () => {
      const run = async (workers, frame) => {
        headers["Content-Security-Policy"] = `script-src 'self' 'unsafe-inline' blob:; worker-src ${workers}`;
        await page.reload();
        return page.run(async (given) => {
          const { PATIENT_SCRIPTS } = await import("/repo/e2e/harness/clocks.js");
          const sandbox = (await import("vivarium-oxc/script")).createSandbox({ ...PATIENT_SCRIPTS, ...given });
          const result = await sandbox.run({ code: "return 1" }).catch((error) => ({ error }));
          return result.error?.message ?? result.value;
        }, frame && { frame });
      };
      assert.match(await run("'self'"), /blob: in worker-src/);
      assert.equal(await run("'self' blob:"), 1);
      assert.equal(await run("'none'", { url: "/frame" }), 1);
    });

    it("is told to add only blob: if it already allows inline scripts", async () => {
      const message = await failure({ "script-src": "'self' 'unsafe-inline' 'wasm-unsafe-eval'" });
      assert.match(message, /Add blob: to script-src/);
    });

    it("needs only frame-src for a served frame, even with Trusted Types", async () => {
      const frame = { url: "/frame" };
      const directives = { ...STRICT, ...WASM, "require-trusted-types-for": "'script'", "trusted-types": "'none'" };
      assert.match(await failure(directives), /require-trusted-types-for.*frame: \{ url \}/);
      assert.match(await failure(directives, { frame }), /frame-src/);
      assert.equal(await failure({ ...directives, "frame-src": "'self'" }, { frame }), undefined);
    });

    it("can take the frame from another origin", async () => {
      const other = await serve({ routes: frameRoutes });
      const frame = { url: `${other.origin}/frame` };
      assert.equal(await failure({ ...STRICT, ...WASM, "frame-src": other.origin }, { frame }), undefined);
      other.close();
    });

    it("is told when it blocks the wasm", async () => {
      const options = { frame: { url: "/frame" } };
      const directives = { ...STRICT, "frame-src": "'self'" };
      assert.match(await failure(directives, options), /'wasm-unsafe-eval'.*script-src|script-src.*'wasm-unsafe-eval'/);
      // Only a render downloads it, so only a render can find this out.
      await assert.rejects(failure({ ...directives, ...WASM, "connect-src": "'none'" }, options), /connect-src/);
    });

    it("is told when the URL does not serve the frame", async () => {
      assert.match(await failure({}, { frame: { url: "/missing" } }), /\/missing must serve frameDocument\(\)/);
    });

    it("lets a sandbox have an inline source only if the served frame has it too", async () => {
      const loads = async (url, images) => {
        assert.equal(await failure({}, { frame: { url }, inlineSources: { images } }), undefined);
        return page.inFrame(() => {
          const image = Object.assign(new Image(), { src: document.createElement("canvas").toDataURL() });
          return image.decode().then(
            () => true,
            () => false,
          );
        });
      };
      assert.deepEqual(
        [await loads("/frame", true), await loads("/images", false), await loads("/images", true)],
        [false, false, true],
      );
    });
  });
}
