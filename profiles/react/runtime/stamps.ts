// Which JSX made a React element. It is kept beside the element's props, so that it never shows in them.

/** One render of one of the source's components. */
export interface Scope {
  name: string;
  /** The sites that use this component, its user's, and so on. */
  owners: number[];
  up: Scope | undefined;
}

export interface Stamp {
  /** The site's key. */
  site: number;
  /** Where the JSX was evaluated, if that was while a component rendered. */
  scope: Scope | undefined;
}

export const stamps = new WeakMap<object, Stamp>();

export const rendering: { scope?: Scope | undefined } = {};

export function enterScope(name: string, props: unknown): void {
  const stamp = stamps.get(props as object);
  rendering.scope = { name, owners: stamp ? [stamp.site, ...(stamp.scope?.owners ?? [])] : [], up: stamp?.scope };
}
