// Opens the nested frame that screens and scripts share, and hands its runtime a private port.
// Nothing that a guest posts to the host's window is taken for a call.
import type { BootMessage } from "../../protocol/boot.js";
import { adviseOn, type Blocked, SERVE_IT } from "./advice.js";
import { framePolicy, outerDocument, type InlineSources } from "./document.js";
import { addTenant, type Tenant } from "./process.js";

export type { InlineSources };

/** Where the frame's document comes from: inline, or a URL that serves `frameDocument()` with `frameHeaders()`. */
export type FrameSource = { srcdoc: true } | { url: string | URL };

export interface OpenFrameOptions {
  container: Element;
  /** Puts the frame in the container. By default it goes last. */
  insert?: ((iframe: HTMLIFrameElement) => void) | undefined;
  frame?: FrameSource;
  inlineSources?: InlineSources;
  /** A classic script for the inner document. It gets its end of the port from `takePort()`. */
  runtime: string;
  /** Whether to refuse to start where the page's CSP would leave everything unstyled. */
  needsStyles?: boolean;
  timeoutMs: number;
  /** Called at most once, after `port` has resolved and before `close`, if the frame navigates or is reloaded. */
  onLost(reason: string): void;
  /** Another frame has fallen silent. Unless this one still answers, close it: it keeps a hung process alive. */
  onHang?(): void;
}

export interface OpenedFrame {
  /** The outer frame, already in the container. It is removed if it cannot boot. */
  iframe: HTMLIFrameElement;
  /** Resolves once the runtime has run. Messages wait in the port until it is given a listener. */
  port: Promise<MessagePort>;
  /** The same port, at once. What is posted to it waits for the runtime. */
  early: MessagePort;
  close(): void;
}

export function openFrame(options: OpenFrameOptions): OpenedFrame {
  const { container, frame, inlineSources, runtime, needsStyles, timeoutMs, onLost, onHang } = options;
  const iframe = document.createElement("iframe");
  const url = (frame as { url?: string | URL } | undefined)?.url;
  const page = container.ownerDocument;
  const ports: MessagePort[] = [];
  let booted: boolean;
  let ended: boolean;
  let end!: (cause: string) => void;

  /** Opens a channel whose near end goes to `listener`, and returns the far end. */
  const channel = (listener: ((event: MessageEvent) => void) | null) => {
    const { port1, port2 } = new MessageChannel();
    if (listener) port1.onmessage = listener;
    ports.push(port1);
    return port2;
  };
  const guestPort = channel(null);
  const early = ports[0]!;
  const lose = (reason: string) => {
    if (!ended) onLost(reason);
    ended = true;
  };

  const port = new Promise<MessagePort>((resolve, reject) => {
    let timer: ReturnType<typeof setTimeout>;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => end(`no answer in ${timeoutMs} ms`), Math.min(timeoutMs, 2 ** 31 - 1));
      tenant.waitingSince = performance.now();
    };
    const tenant: Tenant = { iframe, waitingSince: undefined, onRestart: wait, onHang: () => onHang?.() };
    const leave = addTenant(tenant);
    wait();
    // Not every engine fires `load` at a frame that frame-src has refused.
    const onViolation = ({ effectiveDirective, blockedURI, disposition }: SecurityPolicyViolationEvent) => {
      const isOurs = url && blockedURI && iframe.src.startsWith(blockedURI) && disposition === "enforce";
      if (isOurs && effectiveDirective === "frame-src") end(`the page's CSP blocks it. Add ${iframe.src} to frame-src`);
    };
    page.addEventListener("securitypolicyviolation", onViolation);
    const stopWaiting = () => {
      clearTimeout(timer);
      page.removeEventListener("securitypolicyviolation", onViolation);
    };
    end = (cause) => {
      ended = true;
      stopWaiting();
      iframe.remove();
      leave();
      for (const each of ports) each.close();
      reject(new Error(`The sandbox frame did not start: ${cause}.`));
    };

    const refuse = async (blocked: Blocked) => {
      stopWaiting();
      const served = `${url} must serve frameDocument() with frameHeaders(), and the page's CSP must allow it in frame-src`;
      end(url ? served : await adviseOn(blocked, page));
    };

    iframe.onload = () => {
      if (booted) return lose("The frame was reloaded.");
      tenant.waitingSince = undefined;
      const outer = iframe.contentWindow!;
      // Only the bootstrap makes the inner frame, so without one the bootstrap has not run.
      if (!outer.length) return refuse("bootstrap");
      // Neither sign is enough alone: WebKit fires `load` for a new fragment, and `pagehide` comes on removal too.
      const signs = new Set<unknown>();
      const onSign = ({ data }: MessageEvent) => {
        if (data === "load" || data === "pagehide") signs.add(data);
        if (signs.size > 1 || data === "securitypolicyviolation") lose("The frame navigated.");
      };
      const onRuntime = (event: MessageEvent) => {
        if (booted) return onSign(event);
        if (event.data !== "load") return void refuse(event.data === "style" ? "style" : "runtime");
        booted = true;
        stopWaiting();
        resolve(early);
      };
      // A hash in script-src also admits any URL whose `integrity` names that hash, and the request
      // leaves before the check fails. So the inner document adds the policy again, without the hash.
      const boot: BootMessage = [framePolicy("", inlineSources), runtime, needsStyles];
      outer[0]!.postMessage(boot, "*", [channel(onRuntime), guestPort]);
      outer.postMessage(0, "*", [channel(onSign)]);
    };

    if (!container.isConnected) return end("its container is not in the document");
    iframe.setAttribute("sandbox", "allow-scripts");
    iframe.referrerPolicy = "no-referrer";
    try {
      if (url) iframe.src = url as string;
      else iframe.srcdoc = outerDocument(inlineSources);
      if (options.insert) options.insert(iframe);
      else container.append(iframe);
    } catch {
      end(`the page's CSP has require-trusted-types-for, so ${SERVE_IT}`);
    }
  });

  return { iframe, port, early, close: () => end("it was closed") };
}
