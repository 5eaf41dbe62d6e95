// Capabilities that most hosts want, with safe defaults. Once one is granted, the frame routes ordinary code to it.
// Generated code can also invoke them directly, so every check is made here.
import { COPY, DOWNLOAD, LOAD_STORAGE, OPEN_LINK, SAVE_STORAGE, type StorageChange } from "../protocol/ready-made.js";
import { permit, valid } from "./checks.js";
import { expect, expectShape } from "./expect.js";
import { listenForGestures, withGesture } from "./gesture.js";
import type { CapabilityRegistry } from "./registry.js";

export interface GestureOptions {
  /** Puts each call through the sandbox's `approval`, in place of the check for a click or key press. */
  approval?: boolean;
}

export interface LinkOptions extends GestureOptions {
  /** The default is https, http, mailto and tel. */
  schemes?: string[];
  /** Where web links may go, such as `example.com` or `*.example.com`. The default is any host but the page's own. */
  hosts?: string[];
  /** Takes the place of opening a new tab. */
  open?(url: string): unknown;
}

export interface DownloadOptions extends GestureOptions {
  /** The default is data, text and pictures: nothing that runs when it is opened. */
  extensions?: string[];
  /** The default is 1,000,000. For more, raise the sandbox's `caps.maxInputBytes` too. */
  maxBytes?: number;
  /** Takes the place of the browser's download. */
  save?(file: File): unknown;
}

export interface ClipboardOptions extends GestureOptions {
  /** The default is 100,000. */
  maxChars?: number;
  /** Takes the place of `navigator.clipboard.writeText`. */
  write?(text: string): unknown;
}

export interface StorageOptions {
  /** Screens with the same namespace share their data, so make it name the user and the app. */
  namespace: string;
  /** The size of the stored text, in UTF-8. The default is 500,000. */
  maxBytes?: number;
  /** The default is the host page's `localStorage`. */
  store?: {
    getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
    setItem(key: string, value: string): unknown;
  };
}

const STORAGE_VERSION = 1;
const MAX_URL_CHARS = 2048;

/** Grants `links.open`, for `<a href>` and `window.open`. Whatever a screen knows, it can put in a link. */
export function grantLinks(registry: CapabilityRegistry, options: LinkOptions = {}): void {
  expectShape(options, "the options of grantLinks", {
    approval: "boolean",
    schemes: "list",
    hosts: "list",
    open: "function",
  });
  const { schemes = ["https", "http", "mailto", "tel"], hosts } = options;
  const { open = (url) => window.open(url, "_blank", "noopener,noreferrer") } = options;
  expect(
    schemes.every((scheme) => /^(?!(javascript|data|blob|about|file)$)[a-z][a-z\d+.-]*$/.test(scheme)),
    "schemes are lower-case names without a colon, and cannot be javascript, data, blob, about or file.",
  );
  const allows = (hostname: string) =>
    hosts?.some((host) => (host.startsWith("*.") ? hostname.endsWith(host.slice(1)) : hostname === host)) ??
    // A link to the host's own site would arrive with the person's cookies.
    hostname.replace(/\.$/, "") !== location.hostname;
  grantGesture(registry, OPEN_LINK, "Opens { url } in a new tab. Links and window.open use it.", options, ({ url }) => {
    valid(typeof url === "string" && url.length <= MAX_URL_CHARS, `url must be at most ${MAX_URL_CHARS} characters.`);
    valid(URL.canParse(url), "url must be absolute.");
    const { protocol, hostname, username, password, href } = new URL(url);
    permit(schemes.includes(protocol.slice(0, -1)), `Links may use only: ${schemes.join(", ")}.`);
    permit(!username && !password, "A link may not hold a user name or password.");
    permit(!/^https?:/.test(protocol) || allows(hostname), `Links may not go to ${hostname}.`);
    return () => open(href);
  });
}

/** Grants `files.download`, for `<a download>`. */
export function grantDownloads(registry: CapabilityRegistry, options: DownloadOptions = {}): void {
  const shape = { approval: "boolean", extensions: "list", maxBytes: "positive", save: "function" } as const;
  expectShape(options, "the options of grantDownloads", shape);
  const { extensions = "txt md csv tsv json ics pdf png jpg jpeg gif webp wav mp3 webm".split(" ") } = options;
  const { maxBytes = 1_000_000, save = download } = options;
  const description = "Saves { name, data } as a file; data is text or a Blob. Links with `download` use it.";
  grantGesture(registry, DOWNLOAD, description, options, ({ name, data }) => {
    valid(typeof name === "string", "name must be a string.");
    valid(typeof data === "string" || data instanceof Blob, "data must be a string or a Blob.");
    // No paths, and none of the invisible characters that make one extension look like another.
    let safe =
      name
        .replace(/[\p{C}/\\:*?"<>|]/gu, "_")
        .slice(-120)
        .replace(/^[. ]+|[. ]+$/g, "") || "download";
    if (!safe.includes(".")) safe += `.${/\/(?!plain)(\w+)/.exec((data as Blob).type)?.[1] ?? "txt"}`;
    const extension = safe.split(".").pop()!.toLowerCase();
    permit(extensions.includes(extension), `A file's name must end in one of: ${extensions.join(", ")}.`);
    // The file gets a URL on the host's origin, where a type of the guest's choosing could be a page with scripts.
    const file = new File([data], safe, { type: "application/octet-stream" });
    permit(file.size <= maxBytes, `A file may have at most ${maxBytes} bytes.`);
    return () => save(file);
  });
}

/** Grants `clipboard.write`, for `navigator.clipboard.writeText` and `execCommand("copy")`. */
export function grantClipboard(registry: CapabilityRegistry, options: ClipboardOptions = {}): void {
  expectShape(options, "the options of grantClipboard", {
    approval: "boolean",
    maxChars: "positive",
    write: "function",
  });
  const { maxChars = 100_000, write = copy } = options;
  grantGesture(registry, COPY, "Copies { text }. navigator.clipboard.writeText uses it.", options, ({ text }) => {
    valid(typeof text === "string", "text must be a string.");
    permit(text.length <= maxChars, `At most ${maxChars} characters may be copied.`);
    return () => write(text);
  });
}

/** Grants `storage.load` and `storage.save`, which make a screen's `localStorage` last. */
export function grantStorage(registry: CapabilityRegistry, options: StorageOptions): void {
  expectShape(options, "the options of grantStorage", { namespace: "string", maxBytes: "positive", store: "object" });
  const { namespace, maxBytes = 500_000, store = localStorage } = options;
  expect(namespace, "grantStorage needs a namespace, which keeps one app's data from another's.");
  expect(
    typeof store?.getItem === "function" && typeof store.setItem === "function",
    "store must have getItem and setItem.",
  );
  const key = `vivarium:storage:${namespace}`;
  const read = async (): Promise<[string, string][]> => {
    const text = await store.getItem(key);
    if (!text) return [];
    let kept;
    try {
      kept = JSON.parse(text);
    } catch {
      // Refused below, like any other text that this release did not write.
    }
    const isKnown = kept?.version === STORAGE_VERSION && isChanges(kept.entries);
    permit(isKnown, `What is stored is not in format version ${STORAGE_VERSION}, so it was left as it is.`);
    return kept.entries;
  };
  // The store may be asynchronous, and each save rewrites what the one before it wrote.
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = (job: () => Promise<unknown>) => (queue = queue.then(job, job));

  registry.grant({ name: LOAD_STORAGE, description: "Makes localStorage last. Just use localStorage." }, () =>
    inTurn(read),
  );
  registry.grant({ name: SAVE_STORAGE, description: "Called for you when localStorage changes." }, (params) =>
    inTurn(async () => {
      const { changes } = Object(params);
      valid(isChanges(changes), "changes must be a list of [key, value or null].");
      const entries = [...new Map([...(await read()), ...changes])].filter(([, value]) => value !== null);
      const text = JSON.stringify({ version: STORAGE_VERSION, entries });
      permit(new Blob([text]).size <= maxBytes, `At most ${maxBytes} bytes may be stored.`);
      await store.setItem(key, text);
    }),
  );
}

/** Grants something that a person should have asked for. `check` refuses bad input, or returns the deed. */
function grantGesture(
  registry: CapabilityRegistry,
  name: string,
  description: string,
  { approval }: GestureOptions,
  check: (params: Record<string, unknown>) => () => unknown,
): void {
  let recent: number[] = [];
  listenForGestures();
  registry.grant({ name, description, ...(approval && { approval }) }, async (params) => {
    const act = check(Object(params));
    if (!approval) {
      // A click in the frame counts for the host page too, and goes on counting for a few seconds.
      permit(navigator.userActivation?.isActive, "This works only just after a click or a key press.");
      const now = performance.now();
      recent = recent.filter((time) => now - time < 5000);
      permit(recent.length < 5, "This was asked for too often.");
      recent.push(now);
    }
    await withGesture(act);
  });
}

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function copy(text: string): Promise<void> {
  permit(navigator.clipboard, "The host page has no clipboard, because it is not served over https.");
  return navigator.clipboard.writeText(text);
}

function isChanges(value: unknown): value is StorageChange[] {
  const isChange = (change: unknown) =>
    Array.isArray(change) && typeof change[0] === "string" && (change[1] === null || typeof change[1] === "string");
  return Array.isArray(value) && Array.from(value).every(isChange);
}
