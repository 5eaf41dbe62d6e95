// The files of a project that the frame holds as they are, such as images. Each gets an address when it is first used.
import type { RenderRequest } from "../../../protocol/render.js";

const assets = new Map<string, { content: Blob | string; url?: string }>();

export function takeAssets(changes: RenderRequest["assets"] = []): void {
  for (const [given, content] of changes) {
    const name = plain(given);
    // An old address is not revoked: the screen that shows it stays if this render fails.
    if (content === null) assets.delete(name);
    else assets.set(name, { content });
  }
}

export function assetUrl(name: string): string | undefined {
  const asset = assets.get(plain(name));
  return (
    asset && (asset.url ??= typeof asset.content === "string" ? asset.content : URL.createObjectURL(asset.content))
  );
}

const plain = (name: string) => name.replace(/^(\.?\/)+/, "");
