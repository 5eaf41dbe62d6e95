// Hands the command's page what is not text: a project's images, a brand's fonts, and packed libraries.
import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { placesOf, type ProfileOptions } from "../../../profiles/shared/options.js";

export const MEDIA_PATH = "/media/";

/** Files and folders, by key. An address holds no path, and changes with its file. */
const paths = new Map<string, string>();

function offer(path: string): string {
  if (/^(https?|data):/.test(path)) return path;
  const key = createHash("sha256")
    .update(`${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`)
    .digest("hex");
  paths.set(key, path);
  return MEDIA_PATH + key;
}

/** From names and paths to names and addresses. */
export function offerMedia(media: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(media).map(([name, path]) => [name, offer(path)]));
}

/** A configuration as JSON can hold it, and a page can use it. */
export function offerOptions(options: ProfileOptions): ProfileOptions {
  const fonts = options.fonts?.map(({ source, ...font }) => ({
    ...font,
    source:
      typeof source === "string"
        ? offer(source)
        : `data:;base64,${Buffer.from(source as Uint8Array).toString("base64")}`,
  }));
  return { ...options, fonts, packages: placesOf(options).map((place) => offer(String(place))) };
}

export const serveMedia: RequestListener = ({ url }, response) => {
  const [, key = "", file = ""] = /^\/media\/(\w+)(?:\/(\w[\w.-]*))?$/.exec(url!) ?? [];
  const path = paths.has(key) && join(paths.get(key)!, file);
  if (!path || !statSync(path, { throwIfNoEntry: false })?.isFile())
    return void response.writeHead(404).end("Not found.\n");
  pipeline(createReadStream(path), response.writeHead(200, { "content-type": "application/octet-stream" }), () => {});
};
