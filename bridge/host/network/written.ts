// The addresses that stand whole in a text. One that code has put together could carry data out.

const BARE = /(?:https?:)?\/\/[^\s"'`<>\\]+/gi;
/** Between quotes, an address may hold spaces and other quotes. */
const QUOTED = /(["'`])((?:https?:)?\/\/(?:(?!\1).){1,8192})\1/gi;

export function addressesIn(text: string): string[] {
  const plain = text.replaceAll("\\/", "/");
  const bare = Array.from(plain.matchAll(BARE), ([found]) => [
    found,
    found.split(")")[0]!,
    found.replace(/[),;.\]]$/, ""),
  ]);
  const written = [...bare.flat(), ...Array.from(plain.matchAll(QUOTED), (match) => match[2]!)];
  return written.flatMap((each) => [each, each.replaceAll("&amp;", "&")]).flatMap((each) => normal(each) ?? []);
}

export function normal(address: string, base = "https://app.invalid"): string | undefined {
  return URL.canParse(address, base) ? new URL(address, base).href.split("#")[0] : undefined;
}
