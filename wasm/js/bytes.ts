// Files that are handed in as bytes. Those of a text are decoded. Any others stay out of the wasm, which gets a short
// text that tells them apart.
import type { Source } from "./generated.js";

/** A source as it is handed in. Wherever a `Source` is given back, its files are as they came. */
export type SourceInput = string | { files: Record<string, string | Uint8Array>; entry?: string };

type Content = string | Uint8Array;

const TEXT = /\.([cm]?[jt]sx?|css|json|svg|x?html?|md|markdown|mmd|mermaid|txt|csv|glsl|xml|ya?ml)$/i;

const SECRET = /(^|\/)\.env(\.[^/]*)?$/;

const TYPES =
  `image/png image/jpeg:jpg image/jpeg image/gif image/webp image/avif image/bmp image/x-icon:ico image/svg+xml:svg
  font/woff font/woff2 font/ttf font/otf audio/mpeg:mp3 audio/wav audio/ogg audio/mp4:m4a video/mp4 video/webm
  application/pdf application/json text/css text/html text/csv text/plain:txt`.split(/\s+/);

const texts = new WeakMap<Uint8Array, string>();
const urls = new WeakMap<Uint8Array, string>();
let lastNumber = 0;

export const isSecret = (name: string) => SECRET.test(name);
export const isText = (name: string) => TEXT.test(name);

/** The media type of a file, or nothing. */
export function typeOf(name: string): string {
  const extension = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  return TYPES.find((type) => type.split(/[/:]/).at(-1) === extension)?.split(":")[0] ?? "";
}

/** The text that stands for a file. A page takes an image as a `data:` URL. */
export function textOf(name: string, content: Content, isOfPage = false): string {
  if (typeof content === "string") return content;
  if (isOfPage && !isText(name) && typeOf(name)) return dataUrl(name, content);
  if (!texts.has(content)) texts.set(content, isText(name) ? new TextDecoder().decode(content) : `\0${++lastNumber}`);
  return texts.get(content)!;
}

/** The text of a file as a person would read it. Bytes that are none have none. */
export function readFile(source: SourceInput, name: string): string {
  const content = typeof source === "string" ? source : (source.files[name] ?? "");
  return typeof content === "string" || isText(name) ? textOf(name, content) : "";
}

/** The same source as JSON can hold it, and without its secrets. One that needs no change is given back itself. */
export function withoutBytes(source: SourceInput, write = asJson): Source {
  if (typeof source === "string") return source;
  const all = Object.entries(source.files);
  if (all.every(([name, it]) => typeof it === "string" && !SECRET.test(name))) return source as Source;
  return {
    ...source,
    files: Object.fromEntries(all.flatMap(([name, it]) => (SECRET.test(name) ? [] : [[name, write(name, it)]]))),
  };
}

function asJson(name: string, content: Content): string {
  return typeof content === "string" || isText(name) ? textOf(name, content) : dataUrl(name, content);
}

export function dataUrl(name: string, bytes: Uint8Array): string {
  if (!urls.has(bytes)) {
    let binary = "";
    for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
    urls.set(bytes, `data:${typeOf(name) || "application/octet-stream"};base64,${btoa(binary)}`);
  }
  return urls.get(bytes)!;
}
