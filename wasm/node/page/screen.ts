// The sandbox of `viv dev` and `viv render`, and its diagnostics and faults in one shape.
import { CapabilityRegistry, mountSandbox, RpcError, type Sandbox } from "../../../bridge/host/index.js";
import { loadHtmlProfile } from "../../../profiles/html/index.js";
import { loadReactProfile } from "../../../profiles/react/index.js";
import type { Problem } from "../terminal.js";
import { FRAME_PATH, INLINE_SOURCES, type Screen, type Settings } from "./shared.js";

/** Kinds of fault after which the screen still works. */
const WARNINGS = ["blocked", "warning"];
const LOADERS = { react: loadReactProfile, html: loadHtmlProfile };

export async function openSandbox(
  { profiles, theme, mocks }: Settings,
  options: { height: string; requestTimeoutMs?: number },
  report: (problem: Problem) => void,
): Promise<Sandbox> {
  const registry = new CapabilityRegistry();
  for (const [name, value] of Object.entries(mocks)) registry.grant({ name, description: "From --mock" }, () => value);
  const sandbox = mountSandbox(document.querySelector("#screen")!, {
    ...options,
    registry,
    profile: profiles.length ? await Promise.all(profiles.map((name) => LOADERS[name]())) : undefined,
    theme: { mode: theme },
    frame: { url: FRAME_PATH },
    inlineSources: INLINE_SOURCES,
  });
  sandbox.onFault(({ kind, message, file, range, frame }) => {
    report({ severity: WARNINGS.includes(kind) ? "warning" : "error", code: kind, message, file, range, frame });
  });
  return sandbox;
}

/** Resolves to whether the source is now on screen. */
export async function show(sandbox: Sandbox, { source, filename }: Screen, report: (problem: Problem) => void) {
  try {
    (await sandbox.render(source, { filename })).diagnostics.forEach((diagnostic) => report(diagnostic));
    return true;
  } catch (error) {
    const data = error instanceof RpcError ? (error.data as { diagnostics?: Problem[] } | undefined) : undefined;
    if (data?.diagnostics?.length) data.diagnostics.forEach((diagnostic) => report(diagnostic));
    else report({ severity: "error", code: "render", message: (error as Error).message });
    return false;
  }
}
