// The outer document and its policy. The inner document inherits that policy, and cannot navigate
// because the outer one's `default-src 'none'` is also its `frame-src`.
import bootstrap from "embed:../../guest/bootstrap.ts";
import hash from "embed-hash:../../guest/bootstrap.ts";

/** The bootstrap's hash, as a CSP source. */
export const BOOTSTRAP_HASH: string = hash;

/** What may load from `data:` and `blob:` URLs. Both are off unless asked for; neither reaches the network. */
export interface InlineSources {
  images?: boolean;
  media?: boolean;
}

/** The frame's Content-Security-Policy. `scripts` is what may run besides `blob:` scripts. */
export function framePolicy(scripts: string, { images, media }: InlineSources = {}): string {
  return (
    `default-src 'none'; script-src ${scripts} blob:; style-src 'unsafe-inline'; form-action 'none'; base-uri about:` +
    (images ? "; img-src data: blob:" : "") +
    (media ? "; media-src data: blob:" : "")
  );
}

/** The `<base>` keeps the host page's address, which a `srcdoc` frame would inherit, from generated code. */
export function outerDocument(inlineSources?: InlineSources): string {
  return (
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${framePolicy(hash, inlineSources)}">` +
    `<base href="about:srcdoc"><body><script>${bootstrap}</script>`
  );
}
