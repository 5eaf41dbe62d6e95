/** The built-in classes that cross the bridge as themselves. */
const CROSSES = /^(Object|Array(Buffer)?|Map|Set|Date|RegExp|Blob|File)$/;

export interface CloneRules {
  /** An Error carries its stack with it, so it crosses only with this, which is for values that leave the guest. */
  errors?: boolean;
  /** Refuses an instance of a program's own class, which otherwise crosses as a plain object of its own fields. */
  exact?: boolean;
}

/** Says what in `value` cannot cross the bridge, and where: `input.rows[2].save is a function`. */
export function findUncloneable(value: unknown, name: string, { errors, exact }: CloneRules = {}): string | undefined {
  // A Map visits what is added while it is iterated, so it is both the queue and the record of what was seen.
  const paths = new Map<unknown, string>();
  const visit = (part: unknown, path: string, key: string) => {
    if ((Object(part) === part || typeof part === "symbol") && !paths.has(part)) {
      paths.set(part, path + (/^\d+$/.test(key) ? `[${key}]` : key && `.${key}`));
    }
  };
  visit(value, name, "");
  for (const [item, path] of paths) {
    if (typeof item !== "object") return `${path} is a ${typeof item}`;
    if (errors && item instanceof Error) continue;
    const kind: string = Object.getPrototypeOf(item)?.constructor?.name ?? "Object";
    // Typed arrays and DataViews are only bytes.
    if (ArrayBuffer.isView(item)) continue;
    if (!CROSSES.test(kind) && (exact || !CROSSES.test(builtInClassOf(item!)))) {
      return `${path} is an instance of ${kind || "a class"}`;
    }
    const parts = (item instanceof Map || item instanceof Set ? [...item] : item) as Record<string, unknown>;
    for (const key of Object.keys(parts)) visit(parts[key], path, key);
  }
  return undefined;
}

/** The nearest of the platform's classes that `item` descends from. It decides what a clone makes of it. */
function builtInClassOf(item: object): string {
  for (let owner = Object.getPrototypeOf(item); owner; owner = Object.getPrototypeOf(owner)) {
    const made: unknown = Object.hasOwn(owner, "constructor") && owner.constructor;
    if (typeof made === "function" && /\[native code\]\s*\}\s*$/.test(String(made))) return made.name;
  }
  return "Object";
}
