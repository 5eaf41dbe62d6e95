// The sandbox of `viv dev` and `viv render`, and its diagnostics and faults in one shape.
import {
  CapabilityRegistry,
  mountSandbox,
  RpcError,
  type Sandbox,
  type SourceInput,
} from "../../../bridge/host/index.js";
import { loadHtmlProfile } from "../../../profiles/html/index.js";
import { loadReactProfile } from "../../../profiles/react/index.js";
import { optionsFor } from "../profiles.js";
import type { Problem } from "../terminal.js";
import { FRAME_PATH, INLINE_SOURCES, type Screen, type Settings } from "./shared.js";

/** Kinds of fault after which the screen still works. */
const WARNINGS = ["blocked", "warning"];
const LOADERS = { react: loadReactProfile, html: loadHtmlProfile };

export async function openSandbox(
  { profiles, options: config, env, theme, mocks }: Settings,
  options: { height: string; requestTimeoutMs?: number },
  report: (problem: Problem) => void,
): Promise<Sandbox> {
  const registry = new CapabilityRegistry();
  for (const [name, value] of Object.entries(mocks)) registry.grant({ name, description: "From --mock" }, () => value);
  const sandbox = mountSandbox(document.querySelector("#screen")!, {
    ...options,
    registry,
    env,
    profile: profiles.length
      ? await Promise.all(profiles.map((name) => LOADERS[name](optionsFor(name, profiles, config))))
      : undefined,
    theme: { mode: theme },
    frame: { url: FRAME_PATH },
    inlineSources: INLINE_SOURCES,
  });
  sandbox.onFault(({ kind, message, file, range, frame }) => {
    report({ severity: WARNINGS.includes(kind) ? "warning" : "error", code: kind, message, file, range, frame });
  });
  return sandbox;
}

/** The last screen's, by address. The same bytes are not sent to the frame again. */
let fetched = new Map<string, Uint8Array>();

async function withMedia({ source, media }: Screen): Promise<SourceInput> {
  if (typeof source === "string") return source;
  const [files, now] = [{ ...source.files } as Record<string, string | Uint8Array>, new Map<string, Uint8Array>()];
  for (const [name, url] of Object.entries(media))
    now.set(url, (files[name] = fetched.get(url) ?? new Uint8Array(await (await fetch(url)).arrayBuffer())));
  fetched = now;
  return { ...source, files };
}

/** Resolves to whether the source is now on screen. */
export async function show(sandbox: Sandbox, screen: Screen, report: (problem: Problem) => void) {
  try {
    const options = { filename: screen.filename, path: sandbox.source === null ? screen.settings.path : undefined };
    (await sandbox.render(await withMedia(screen), options)).diagnostics.forEach((diagnostic) => report(diagnostic));
    return true;
  } catch (error) {
    const data = error instanceof RpcError ? (error.data as { diagnostics?: Problem[] } | undefined) : undefined;
    if (data?.diagnostics?.length) data.diagnostics.forEach((diagnostic) => report(diagnostic));
    else report({ severity: "error", code: "render", message: (error as Error).message });
    return false;
  }
}
