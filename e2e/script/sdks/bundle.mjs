// The SDKs run in the page, next to the sandbox, so they are bundled for it.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Codemode's `/ai` entry imports these classes from Cloudflare's runtime, and does not use them in a browser. */
const CLOUDFLARE =
  "data:text/javascript,export class WorkerEntrypoint{};export class RpcTarget{};export class DurableObject{}";

/** A route that serves one of this folder's modules, with `ai` standing for the package `sdk`. */
export async function bundled(name, sdk = "ai6") {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(name, import.meta.url))],
    bundle: true,
    format: "esm",
    write: false,
    logLevel: "error",
    external: ["vivarium-oxc", "vivarium-oxc/*"],
    // The project's own Zod is version 3, whose schemas TanStack AI cannot convert.
    alias: { ai: sdk, zod: "zod4" },
    plugins: [
      {
        name: "cloudflare",
        setup: (bundler) => bundler.onResolve({ filter: /^cloudflare:/ }, () => ({ path: CLOUDFLARE, external: true })),
      },
    ],
  });
  return { body: outputFiles[0].text };
}
