// The only inline script that the frame's policy admits, pinned by its hash. The same text runs in
// both documents. In the outer one it makes the inner one, and reports what becomes of it.
// In the inner one it seals the policy and runs the runtime that the host sends.
import type { BootMessage } from "../protocol/boot.js";
import type { PortHolder } from "./port.js";

// No policy covers WebRTC. It goes before anything else, so a copy of this script gains nothing.
const globals = self as { RTCPeerConnection?: unknown; webkitRTCPeerConnection?: unknown } & PortHolder;
delete globals.RTCPeerConnection;
delete globals.webkitRTCPeerConnection;

// The outer document has this script in its body. The inner one has it in its head, before there is a body.
const home = document.body ?? document.head;
const add = <Tag extends "iframe" | "meta" | "script" | "style">(tag: Tag, properties: object) =>
  home.appendChild(Object.assign(document.createElement(tag), properties));

const inner =
  document.body &&
  add("iframe", {
    sandbox: "allow-scripts",
    title: "Content",
    style: "position:fixed;inset:0;width:100%;height:100%;border:0",
    srcdoc: "<!doctype html>" + document.currentScript!.outerHTML,
  });

onmessage = ({ source, data, ports: [status, port] }: MessageEvent<BootMessage>) => {
  // Other sandboxes on the page can post to this window too, but they are never its ancestors.
  if (source !== top && source !== (inner ? parent : parent.parent)) return;
  onmessage = null;
  const report = (event: Event) => status!.postMessage(event.type);
  if (inner) {
    inner.onload = report;
    // This policy has refused the inner frame a navigation. WebKit tells it of other refusals too.
    addEventListener("securitypolicyviolation", (event) => event.effectiveDirective === "frame-src" && report(event));
  } else if (data[2] && !add("style", { textContent: " " }).sheet) {
    status!.postMessage("style");
  } else {
    addEventListener("pagehide", (event) => event.persisted || report(event));
    globals.__vivariumPort = port;
    add("meta", { httpEquiv: "Content-Security-Policy", content: data[0] });
    const runtime = new Blob([data[1]], { type: "text/javascript" });
    add("script", { src: URL.createObjectURL(runtime), onload: report, onerror: report });
  }
};
