// How icons are named and carried, for the host that picks them and the frame that draws them.

/** An SVG element inside an icon. */
export type Shape = [tag: string, attributes: Record<string, string>];

/** By name: an icon's file name and shapes, or the name that it is an alias of. */
export type Icons = Record<string, [file: string, shapes: Shape[]] | string>;

/** The names that an import may stand for. Lucide has `HouseIcon` and `LucideHouse` as well as `House`. */
export const spellings = (name: string) => [name, name.replace(/Icon$/, ""), name.replace(/^Lucide/, "")];

export function findIcon(icons: Icons, name: string): [file: string, shapes: Shape[]] | undefined {
  const found = icons[spellings(name).find((spelling) => Object.hasOwn(icons, spelling)) ?? ""];
  return typeof found === "string" ? findIcon(icons, found) : found;
}
