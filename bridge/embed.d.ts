/** `embed:./entry.ts` is that entry, bundled and minified into the text of a classic script. */
declare module "embed:*" {
  const text: string;
  export default text;
}
