// The five shapes of an edit, and their translation to the one that Rust reads.

/** A change to one element that needs no model. */
export type Edit =
  | { text: string }
  | { className: string }
  /** `null` removes the attribute. */
  | { attribute: string; value: string | number | boolean | null }
  | { remove: true }
  | { source: string };

export const EDIT_SHAPES = "{ text }, { className }, { attribute, value }, { remove: true } or { source }";

/** The JSON of Rust's `Edit`, or what is wrong with `edit`. */
export function encodeEdit(edit: unknown): { encoded: unknown } | { mistake: string } {
  if (typeof edit !== "object" || edit === null) return { mistake: "The edit must be an object." };
  const fields = Object.entries(edit).filter(([, value]) => value !== undefined);
  const { text, className, attribute, value, remove, source }: Record<string, unknown> = Object.fromEntries(fields);
  const keys = fields.map(([key]) => key);
  const withString = (key: string, given: unknown, encoded: unknown) =>
    typeof given === "string" ? { encoded } : { mistake: `The edit's \`${key}\` must be a string.` };

  switch (keys.toSorted().join()) {
    case "text":
      return withString("text", text, { text });
    case "className":
      return withString("className", className, { attribute: ["className", { string: className }] });
    case "source":
      return withString("source", source, { source });
    case "remove":
      return remove === true ? { encoded: "remove" } : { mistake: "The edit's `remove` must be true." };
    case "attribute":
    case "attribute,value":
      if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
        return withString("attribute", attribute, {
          attribute: [attribute, value === null ? null : { [typeof value]: value }],
        });
      }
      return { mistake: "The edit's `value` must be a string, a finite number, a boolean or null." };
    default:
      return { mistake: `{ ${keys.join(", ")} } is not an edit.` };
  }
}
