// Serves a project's files to its own screen: an address such as `/logo.png` leads to `public/logo.png`.
import type { Program } from "../../../bridge/protocol/project.js";
import { kernel } from "./frame.js";

let find: ((path: string) => string | undefined) | undefined;

export function serveAssets({ project, assetUrl }: Program): void {
  if (!project) return;
  if (!find) kernel.locateWith(locate);
  const { root } = project;
  find = (path) => assetUrl(`${root}public/${path}`) ?? assetUrl(path) ?? assetUrl(root + path);
}

function locate(address: string): string | undefined {
  if (/^(#|\/\/|[a-z][\w+.-]*:|$)/i.test(address)) return undefined;
  try {
    return find!(decodeURIComponent(new URL(address, "https://app.invalid/").pathname.slice(1)));
  } catch {
    return undefined;
  }
}
