// Hands a project's images and fonts to the command's page. An address holds no path, and changes with its file.
import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import type { RequestListener } from "node:http";
import { pipeline } from "node:stream";

export const MEDIA_PATH = "/media";

const paths = new Map<string, string>();

/** From names and paths to names and addresses. */
export function offerMedia(media: Record<string, string> = {}): Record<string, string> {
  paths.clear();
  const offer = (path: string) => {
    const key = createHash("sha256")
      .update(`${path} ${statSync(path).mtimeMs}`)
      .digest("hex");
    paths.set(key, path);
    return `${MEDIA_PATH}?${key}`;
  };
  return Object.fromEntries(Object.entries(media).map(([name, path]) => [name, offer(path)]));
}

export const serveMedia: RequestListener = ({ url }, response) => {
  const path = paths.get(url!.split("?")[1] ?? "");
  if (!path) return void response.writeHead(404).end("Not found.\n");
  pipeline(createReadStream(path), response.writeHead(200, { "content-type": "application/octet-stream" }), () => {});
};
