// The parts of a system prompt that every built-in profile has: modules, and what has been granted.
import { expect } from "../../bridge/host/expect.js";
import type { CapabilityRegistry } from "../../bridge/host/registry.js";
import type { StandardSchema } from "../../bridge/host/schema.js";
import { jsonSchemaOf } from "../../bridge/host/script/json-schema.js";
import { FETCH, LOAD_RESOURCE } from "../../bridge/protocol/ready-made.js";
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
/** A packed library may have thousands of props. Past this, it is told as a primitive is, or by its names alone. */
const MOST_CHARS = 8000;
/** Ordinary code uses these without knowing of them. */
const NETWORK = [LOAD_RESOURCE, FETCH];
/** What is told of a component that has more. */
const CHIEF =
  /^(mode|selected|open|items|multiple|value|on(Select|OpenChange|ValueChange)|disabled|content|direction)$/;
/** Many parts are buttons, and only `Button` spells out their sizes and variants. */
const isButtons = (type: string) => ['"icon-lg"', '"link"'].some((choice) => type.includes(choice));

export function describeModule({ specifier, description, exports, kind, version }: CatalogModule): string {
  const head = `- ${specifier}${description ? `: ${description}` : ""}`;
  const brief = exports.map((item) => describeExport(item, false)).join(", ");
  const full = exports.map((item) => describeExport(item, true)).join("\n  ");
  const names = exports.map(({ name }) => name).join(", ");
  const shortened = () =>
    [full, brief, names].find(({ length }) => length <= MOST_CHARS) ??
    `${names.slice(0, names.lastIndexOf(" ", MOST_CHARS))} …`;
  const body = kind !== "host" ? brief : version ? shortened() : full;
  return body ? `${head}\n  ${body}` : head;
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

export function expectGrants(grants: Grants | undefined, method: string): void {
  const isRegistry = typeof grants?.list === "function" && typeof grants.listEvents === "function";
  expect(grants === undefined || isRegistry, `${method} takes a CapabilityRegistry, or nothing.`);
}

/** The rules of a sandbox, with the one about the network as the grants leave it. */
export function withNetwork(rules: string, grants: Grants | undefined): string {
  expectGrants(grants, "prompt");
  const ways = (grants?.list() ?? [])
    .filter(({ name }) => NETWORK.includes(name))
    .map(({ description }) => description);
  return ways.length
    ? rules.replace(/There is no network.*/, () => `There is no network but this. ${ways.join(" ")}`)
    : rules;
}

/** `reach` says how code gets hold of `api`. */
export function describeGrants(grants: Grants | undefined, reach: string): string {
  const note = (label: string, given: StandardSchema | undefined, side: "input" | "output") => {
    const schema = given && jsonSchemaOf(given, side);
    return typeof schema === "object" && `${label}: ${JSON.stringify({ ...schema, $schema: undefined })}`;
  };
  const item = (...lines: unknown[]) => lines.filter(Boolean).join("\n  ");
  const called = (grants?.list() ?? []).filter(({ name }) => !NETWORK.includes(name));
  const capabilities = called.map(({ name, description, input, output, approval }) =>
    item(
      `- ${name}: ${description}`,
      note("Params", input, "input"),
      note("Result", output, "output"),
      approval && "A person may have to approve it, and may refuse.",
    ),
  );
  const events = (grants?.listEvents() ?? []).map(({ name, description, payload }) =>
    item(`- ${name}: ${description}`, note("Payload", payload, "output")),
  );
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

export const EDITS = `## Changing the screen

Write the first version whole. To change it, send only blocks like this one, each under the path of its file:

App.tsx
<<<<<<< SEARCH
      <h1>Orders</h1>
=======
      <h1>Open orders</h1>
>>>>>>> REPLACE

- Copy the lines to search for from the file as it is now, with enough of them to fit in one place only.
- Use one block for each change. Write the replacement out, and put no comment in the place of code that stays.
- To make a file, leave the search empty.
- If one block does not fit, none is applied, and you are told why. Then send all of them again.
`;
