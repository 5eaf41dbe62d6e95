// A screen that is drawn while its source is still being written.
import type { RenderResult, Sandbox } from "../../host/screen/types.js";

export interface Preview {
  id: string;
  /** False once it has been cancelled or aborted. */
  isLive(): boolean;
  push(code: string): void;
  finish(code: string): Promise<RenderResult>;
  /** Brings back the earlier screen. */
  cancel(): void;
}

export function startPreview(sandbox: Pick<Sandbox, "renderStream">, id: string, abortSignal?: AbortSignal): Preview {
  const controller = new AbortController();
  const signal = abortSignal ? AbortSignal.any([abortSignal, controller.signal]) : controller.signal;
  let latest = "";
  let sent = "";
  let isWhole = false;
  let wake = () => {};
  signal.addEventListener("abort", () => wake());

  async function* snapshots() {
    while (!signal.aborted && !(isWhole && sent === latest)) {
      if (sent === latest) await new Promise<void>((resolve) => (wake = resolve));
      else yield (sent = latest);
    }
  }
  const push = (code: string) => {
    latest = code;
    wake();
  };
  const rendered = sandbox.renderStream(snapshots(), { snapshots: true, signal });
  // Nobody waits for a preview that is cancelled.
  rendered.catch(() => {});
  return {
    id,
    isLive: () => !signal.aborted,
    push,
    finish(code) {
      isWhole = true;
      push(code);
      return rendered;
    },
    cancel: () => controller.abort(),
  };
}
