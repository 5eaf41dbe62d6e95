// The host of an exported file. It opens the same frame as any other, and answers it from a recording.
import { METHOD_NOT_FOUND, RpcError } from "../../../protocol/errors.js";
import type { Recording } from "../../../protocol/export.js";
import { CAPABILITY_PREFIX, RUNTIME_PREFIX } from "../../../protocol/messages.js";
import { Endpoint } from "../../../protocol/rpc.js";
import { openFrame } from "../../frame/open.js";

const BOOT_MS = 60_000;

async function play(): Promise<void> {
  const packed = Uint8Array.from(atob(document.getElementById("recording")!.textContent!), (it) => it.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { runtime, inlineSources, setup, bundles, boot, render, ...answers } = (await new Response(
    stream,
  ).json()) as Recording;
  const unsent = new Map(bundles.map((bundle) => [bundle.id, bundle]));
  const take = (ids: string[]) => ids.flatMap((id) => unsent.get(id) ?? []).filter(({ id }) => unsent.delete(id));
  const [libraries, addresses, mock] = [new Map(answers.libraries), new Map(answers.addresses), new Map(answers.mock)];

  function serve(method: string, params: unknown): unknown {
    const name = method.slice(RUNTIME_PREFIX.length);
    if (method.startsWith(CAPABILITY_PREFIX)) {
      const capability = method.slice(CAPABILITY_PREFIX.length);
      if (mock.has(capability)) return mock.get(capability);
      throw new RpcError(METHOD_NOT_FOUND, `The capability "${capability}" is not in this exported file.`);
    }
    if (name === "library" && libraries.has(params as string)) return take(libraries.get(params as string)!);
    if (name === "address") return addresses.get(`${Object(params).as} ${Object(params).address}`) ?? null;
    // Only the wasm can put loop guards into the handlers that a page makes as it runs.
    if (name === "handlers") return params;
    if (name === "restart") return location.reload();
    if (name === "fault") return console.error(String(Object(params).message));
    throw new RpcError(METHOD_NOT_FOUND, "This exported file does not hold that.");
  }

  const opened = openFrame({
    container: document.body,
    inlineSources,
    runtime,
    needsStyles: true,
    timeoutMs: BOOT_MS,
    onLost: fail,
  });
  opened.iframe.title = document.title;
  const endpoint = new Endpoint(await opened.port, serve);
  endpoint.notify(`${RUNTIME_PREFIX}setup`, setup);
  await endpoint.request(`${RUNTIME_PREFIX}provide`, { bundles: take(boot.ids), start: boot.start });
  const outcome = Object(await endpoint.request(`${RUNTIME_PREFIX}render`, { ...render, bundles: take(render.ids) }));
  if (!outcome.shown) fail(outcome.message);
}

function fail(cause: unknown): void {
  document.body.textContent = `This screen could not run: ${String(cause)}`;
}

play().catch(fail);
