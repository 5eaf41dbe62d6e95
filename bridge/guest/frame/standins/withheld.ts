// What the frame's policy refuses becomes a fault of kind `blocked` that says what to do instead.
import type { Kernel } from "../../../protocol/guest.js";
import { LOAD_RESOURCE } from "../../../protocol/ready-made.js";
import { frame } from "../state.js";
import { PLACEHOLDER } from "./images.js";
import { assign, define, refuse } from "./tools.js";

type Method = (...args: unknown[]) => unknown;

const EVAL = "eval and new Function are blocked. Write the logic as code, or parse the text yourself.";
const CAPABILITY = "Leave it out, or use a capability that the host grants.";

export function explainWithheld(kernel: Kernel): void {
  const told = new Set<string>();
  kernel.use({ prepare: () => told.clear() });

  /** Lets the browser refuse in its own way, and reports that from the caller's line. */
  const explain = (owner: object | undefined, name: string, message = `${name} is blocked. ${CAPABILITY}`) => {
    const native = (owner as Record<string, Method> | undefined)?.[name];
    const fail = (error: Error, place?: Error) => {
      if (/Abort|Syntax/.test(error.name)) throw error;
      told.add(message);
      throw refuse(kernel, message, error, place);
    };
    if (!native) return;
    const wrapper = function (this: unknown, ...args: unknown[]) {
      try {
        const result = native.apply(this, args);
        if (message === EVAL || !(result instanceof Promise)) return result;
        const place = new Error();
        return result.catch((error) => fail(error, place));
      } catch (error) {
        return fail(error as Error);
      }
    };
    define(owner!, name, assign(wrapper, { prototype: native.prototype }));
  };
  explain(self, "eval", EVAL);
  explain(self, "Function", EVAL);
  define(Function.prototype, "constructor", Function);
  // The other ways to compile text throw these, and are reported by the violation below.
  for (const kind of [EvalError, WebAssembly.CompileError]) define(kind.prototype, "vivariumReported", true);
  explain(HTMLMediaElement.prototype, "play", "This audio or video cannot play here. Make sounds with Web Audio.");
  explain(IDBFactory.prototype, "open", "IndexedDB is blocked. Use localStorage.");
  explain(Element.prototype, "requestFullscreen");
  explain(Element.prototype, "requestPointerLock");
  explain(navigator, "share");
  for (const name of ["showOpenFilePicker", "showSaveFilePicker", "showDirectoryPicker"]) {
    explain(self, name, `${name} is blocked. Use a file input, or a link with download.`);
  }

  if ("SharedWorker" in self) {
    define(self, "SharedWorker", function () {
      throw refuse(kernel, "A SharedWorker cannot start here. Use a Worker.");
    });
  }

  const noDevice = () => refuse(kernel, `The camera, microphone and screen are blocked. ${CAPABILITY}`);
  const capture = () => Promise.reject(noDevice());
  const devices = { getUserMedia: capture, getDisplayMedia: capture, enumerateDevices: async () => [] };
  define(navigator, "mediaDevices", assign(new EventTarget(), devices));
  const locate = (_: unknown, onError?: (error: object) => void) => {
    const error = refuse(kernel, `Geolocation is blocked. ${CAPABILITY}`, {
      code: 1,
      message: "Geolocation is blocked.",
    });
    setTimeout(() => onError?.(error));
  };
  define(navigator, "geolocation", { getCurrentPosition: locate, watchPosition: locate, clearWatch() {} });
  define(self, "print", () => void refuse(kernel, `Printing is blocked. ${CAPABILITY}`));
  // Merely reading these throws. Without them, a feature check gives the right answer.
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  Reflect.deleteProperty(self, "caches");
  // The browser fetches a media session's artwork itself, and not always under the frame's policy.
  Reflect.deleteProperty(Navigator.prototype, "mediaSession");

  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    if (frame.copies && /img|media/.test(effectiveDirective)) return;
    // The host is asked for it instead, and a refusal is reported with its reason.
    if (kernel.granted(LOAD_RESOURCE) && /img|media|style/.test(effectiveDirective) && blockedURI.startsWith("http"))
      return;
    const message = adviceFor(effectiveDirective.split("-")[0]!, blockedURI);
    if (message && !told.has(message)) kernel.report("blocked", message);
    told.add(message);
  });
}

function adviceFor(kind: string, url: string): string {
  // A font has its fallback and a placeholder its box; requests and workers are reported by their stand-ins.
  if (/font|connect|trusted|worker/.test(kind) || (kind === "style" && /font|typekit/.test(url))) return "";
  // A page's inline code runs by other means, and the addresses in its markup have had their diagnostics.
  if (frame.pages && (url === "inline" || frame.pages.isInMarkup(url))) return "";
  if (kind === "img" && PLACEHOLDER.test(url)) return "";
  if (url === "eval") return EVAL;
  if (url === "wasm-eval") return `WebAssembly is blocked. ${CAPABILITY}`;
  if (url === "inline") return "Inline scripts and on… attributes are blocked. Use addEventListener.";
  if (/img|media/.test(kind) && /^(data|blob)/.test(url)) {
    const option = kind === "img" ? "images" : kind;
    return `data: and blob: sources are blocked unless the host sets inlineSources.${option}.`;
  }
  const instead = kind === "img" ? "Draw it with SVG or CSS." : CAPABILITY;
  return `Loading from ${url.split("/", 3).join("/")} is blocked: there is no network. ${instead}`;
}
