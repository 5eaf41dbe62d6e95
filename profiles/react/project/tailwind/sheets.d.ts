/** The style sheets that a project on Tailwind 4 may import, by their specifiers without `.css`. */
declare module "libraries:tailwind-sheets" {
  const sheets: Record<string, string | undefined>;
  export default sheets;
}
