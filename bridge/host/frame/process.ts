// Chromium runs a page's sandboxed frames in one process. When code hangs there, the process ends only once every
// frame has left it, and half a second after the last. A frame that is added before then joins it, never loads, and
// keeps it alive in turn. So the page's frames have to act together, those of scripts included.

/** A frame, as the others see it. */
export interface Tenant {
  iframe: HTMLIFrameElement;
  /** When it was put in the document. Undefined once it has loaded. */
  waitingSince: number | undefined;
  /** It has been put in the document again, and is starting over. */
  onRestart(): void;
  /** Another frame has fallen silent. This one is to close unless it still answers. */
  onHang(): void;
}

/** When to look, after a frame has left, for frames that joined a process that should have ended. */
const CHECKS_MS = [1200, 4000];
const STALLED_MS = 1000;

const tenants = new Set<Tenant>();

/** Returns the function to call when the frame has left the document for good. */
export function addTenant(tenant: Tenant): () => void {
  tenants.add(tenant);
  return () => {
    if (!tenants.delete(tenant) || tenant.waitingSince !== undefined) return;
    for (const ms of CHECKS_MS) setTimeout(restartStalled, ms);
  };
}

/** Tells the frames that are left that one has fallen silent. */
export function announceHang(): void {
  for (const tenant of tenants) if (tenant.waitingSince === undefined) tenant.onHang();
}

/** All leave before any comes back, or each would join the process that another still holds. */
function restartStalled(): void {
  const waiting = Array.from(tenants).filter((each) => each.waitingSince !== undefined && each.iframe.isConnected);
  if (!waiting.some(({ waitingSince }) => performance.now() - waitingSince! > STALLED_MS)) return;
  const returns = waiting.map(({ iframe }) => {
    const place = new Comment();
    iframe.replaceWith(place);
    return () => place.replaceWith(iframe);
  });
  for (const comeBack of returns) comeBack();
  for (const tenant of waiting) tenant.onRestart();
}
