// Of a page's metadata, only its title shows in a frame.
import type { Visit } from "./app.js";

/** A layout's template applies to the folders below it. */
export async function titleOf({ files }: Visit, propsAt: (depth: number) => object): Promise<string | undefined> {
  let [title, template]: (string | undefined)[] = [];
  for (const [depth, { layout, page }] of files.entries()) {
    const above = template ?? "%s";
    for (const module of [layout, page]) {
      const given = ((await module?.generateMetadata?.(propsAt(depth))) ?? module?.metadata)?.title;
      const own = typeof given === "string" ? { default: given } : (given ?? {});
      title = own.absolute ?? (own.default ? above.replaceAll("%s", () => own.default!) : title);
      template = own.template ?? template;
    }
  }
  return title;
}
