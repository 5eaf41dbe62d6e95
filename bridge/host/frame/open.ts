// Opens the nested frame that screens and scripts share, and hands its runtime a private port.
// Nothing that a guest posts to the host's window is taken for a call.
import type { BootMessage } from "../../protocol/boot.js";
import { BOOTSTRAP_HASH, framePolicy, outerDocument, type InlineSources } from "./document.js";

export type { InlineSources };

/** Where the frame's document comes from: inline, or a URL that serves `frameDocument()` with `frameHeaders()`. */
export type FrameSource = { srcdoc: true } | { url: string | URL };

export interface OpenFrameOptions {
  container: Element;
  frame?: FrameSource;
  inlineSources?: InlineSources;
  /** A classic script for the inner document. It gets its end of the port from `takePort()`. */
  runtime: string;
  /** Whether to refuse to start where the page's CSP would leave everything unstyled. */
  needsStyles?: boolean;
  timeoutMs: number;
  /** Called at most once, after `port` has resolved and before `close`, if the frame navigates or is reloaded. */
  onLost(reason: string): void;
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
  const { container, frame, inlineSources, runtime, needsStyles, timeoutMs, onLost } = options;
  const iframe = document.createElement("iframe");
  const url = (frame as { url?: string | URL } | undefined)?.url;
  const serveIt = "serve frameDocument() and pass frame: { url }";
  const blocked = (sources: string, directive: string) =>
    url
      ? `${url} must serve frameDocument() with frameHeaders(), and the page's CSP must allow it in frame-src`
      : `the page's CSP blocks it. Add ${sources} to ${directive}, or ${serveIt}`;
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
    const timer = setTimeout(() => end(`no answer in ${timeoutMs} ms`), Math.min(timeoutMs, 2 ** 31 - 1));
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
      for (const each of ports) each.close();
      reject(new Error(`The sandbox frame did not start: ${cause}.`));
    };

    iframe.onload = () => {
      if (booted) return lose("The frame was reloaded.");
      const outer = iframe.contentWindow!;
      // Only the bootstrap makes the inner frame, so without one the bootstrap has not run.
      if (!outer.length) return end(blocked(`${BOOTSTRAP_HASH} blob:`, "script-src"));
      // Neither sign is enough alone: WebKit fires `load` for a new fragment, and `pagehide` comes on removal too.
      const signs = new Set<unknown>();
      const onSign = ({ data }: MessageEvent) => {
        if (data === "load" || data === "pagehide") signs.add(data);
        if (signs.size > 1 || data === "securitypolicyviolation") lose("The frame navigated.");
      };
      const onRuntime = (event: MessageEvent) => {
        if (booted) return onSign(event);
        if (event.data === "style") return end(blocked("'unsafe-inline'", "style-src"));
        if (event.data !== "load") return end(blocked("blob:", "script-src"));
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
      container.append(iframe);
    } catch {
      end(`the page's CSP has require-trusted-types-for, so ${serveIt}`);
    }
  });

  return { iframe, port, early, close: () => end("it was closed") };
}
