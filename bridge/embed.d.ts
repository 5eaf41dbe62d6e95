/** `embed:./entry.ts` is that entry, bundled and minified into the text of a classic script. */
declare module "embed:*" {
  const text: string;
  export default text;
}

/** `embed-part:./entry.ts` is the same for a part of the frame's runtime, which expects a `require` in scope. */
declare module "embed-part:*" {
  const text: string;
  export default text;
}

/** `embed-hash:./entry.ts` is the hash of that text, as a CSP source: `'sha256-…'`. */
declare module "embed-hash:*" {
  const source: string;
  export default source;
}
