// The parts of a system prompt that every built-in profile has: modules, and what has been granted.
import { expect } from "../../bridge/host/expect.js";
import type { CapabilityRegistry } from "../../bridge/host/registry.js";
import { jsonSchemaOf } from "../../bridge/host/script/json-schema.js";
import type { CatalogExport, CatalogModule } from "./catalog.js";

export type Grants = Pick<CapabilityRegistry, "list" | "listEvents">;

/** Radix has these on many parts, and a screen seldom needs them. The catalogue lists them. */
const RARE = new RegExp(
  "^(render|nativeButton|elementRef|tagName|initialFocus|finalFocus|" +
    "asChild|children|className|style|id|deferPointerDownOutside|virtualRef|forceMount|dir|container|nonce|" +
    "textValue|loop|form|sticky|hideWhenDetached|updatePositionStrategy|alignOffset|arrowPadding|avoidCollisions|" +
    "collision\\w+|on\\w+(Outside|AutoFocus|KeyDown)|on(Swipe|Pause|Resume)\\w*)$",
);
const MOST_PROPS = 16;
/** What is told of a component that has more. */
const CHIEF =
  /^(mode|selected|open|items|multiple|value|on(Select|OpenChange|ValueChange)|disabled|content|direction)$/;
/** Many parts are buttons, and only `Button` spells out their sizes and variants. */
const isButtons = (type: string) => ['"icon-lg"', '"link"'].some((choice) => type.includes(choice));

/** Nothing, if it has no lines. */
export function section(title: string, lead: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${title}`, lead, lines.join("\n")].filter(Boolean).join("\n\n") : "";
}

export function describeModule({ specifier, description, exports, kind }: CatalogModule): string {
  const head = `- ${specifier}${description ? `: ${description}` : ""}`;
  const lines = exports.map((item) => describeExport(item, kind === "host"));
  return lines.length > 0 ? `${head}\n  ${lines.join(kind === "host" ? "\n  " : ", ")}` : head;
}

/** A model knows the primitives already, so of those it is told names and choices. Of the host's, everything. */
function describeExport({ name, description, props = [] }: CatalogExport, full: boolean): string {
  const shown = full
    ? props
    : props.filter((prop) => !RARE.test(prop.name) || (prop.name === "render" && prop.required));
  const many = !full && shown.length > MOST_PROPS;
  const list = shown
    .filter((prop) => !many || prop.required || CHIEF.test(prop.name))
    .map((prop) => {
      const isRepeat = isButtons(prop.type) && name !== "Button" && name !== "Badge";
      const type = full || (!isRepeat && /^("[^"]*"( \| |$))+$|^number\[\]$/.test(prop.type)) ? `: ${prop.type}` : "";
      const note = full && prop.description ? ` /* ${prop.description} */` : "";
      return `${prop.name}${prop.required ? "" : "?"}${type}${note}`;
    });
  const signature = list.length > 0 ? `${name} { ${list.join(", ")}${many ? ", …" : ""} }` : name;
  return full && description ? `${signature}: ${description}` : signature;
}

/** `reach` says how code gets hold of `api`. */
export function describeGrants(grants: Grants | undefined, reach: string): string {
  expect(
    grants === undefined || (typeof grants?.list === "function" && typeof grants.listEvents === "function"),
    "prompt takes a CapabilityRegistry, or nothing.",
  );
  const capabilities = (grants?.list() ?? []).map(({ name, description, input, approval }) => {
    const schema = input && jsonSchemaOf(input);
    const notes = [
      typeof schema === "object" && `Params: ${JSON.stringify({ ...schema, $schema: undefined })}`,
      approval && "A person may have to approve it, and may refuse.",
    ];
    return [`- ${name}: ${description}`, ...notes].filter(Boolean).join("\n  ");
  });
  const events = (grants?.listEvents() ?? []).map(({ name, description }) => `- ${name}: ${description}`);
  return [
    "## The host",
    `${reach} \`api.context\` is data from the host.`,
    capabilities.length > 0
      ? "`await api.invoke(name, params)` calls one of these capabilities, and throws if it fails. There are no others."
      : "No capability is granted, so do not call `api.invoke`.",
    capabilities.join("\n"),
    events.length > 0 && "`api.on(name, listener)` listens for one of these events, and returns its unsubscribe.",
    events.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
