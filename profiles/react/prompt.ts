// The text that tells a model what exists in the sandbox, and what it has been granted.
import { expect } from "../../bridge/host/expect.js";
import type { CapabilityRegistry } from "../../bridge/host/registry.js";
import { jsonSchemaOf } from "../../bridge/host/script/json-schema.js";
import type { Catalog, CatalogExport, CatalogModule } from "./catalog.js";

export type Grants = Pick<CapabilityRegistry, "list" | "listEvents">;

const SCREEN = `# The screen you are writing

Write one React 19 module in TSX or JSX that default-exports a component with no required props.
It runs at once in a sandbox, with no build step.

- Style it with Tailwind CSS 3 classes; arbitrary values work.
- The host sets the theme, so prefer its colours, which follow light and dark mode: background, foreground, card,
  popover, primary, secondary, muted, accent and destructive (most with a -foreground, as in text-muted-foreground),
  border, input, ring, and chart-1 to chart-5. In CSS and SVG they are var(--primary) and so on.
- There is no network: no fetch, web fonts, scripts or images from a URL. Draw with CSS, SVG or canvas.
- There is no eval or new Function.
- localStorage lasts only as long as the sandbox. Ask and tell in the page, not with alert, confirm or prompt.
- Import only the modules below.`;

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

export function createPrompt({ modules }: Catalog, grants: Grants | undefined): string {
  expect(
    grants === undefined || (typeof grants?.list === "function" && typeof grants.listEvents === "function"),
    "prompt takes a CapabilityRegistry, or nothing.",
  );
  const of = (...kinds: CatalogModule["kind"][]) => modules.filter((module) => kinds.includes(module.kind));
  const section = (title: string, lead: string, lines: string[]) =>
    lines.length > 0 ? [`## ${title}`, lead, lines.join("\n")].filter(Boolean).join("\n\n") : "";
  const primitives = of("primitive").filter((module) => module.exports.length > 0);
  const parts = [
    SCREEN,
    section("The host's own modules", "Prefer these where they fit.", of("host").map(describeModule)),
    section(
      "Primitives",
      "They have shadcn/ui's names and props. Most also take className, asChild and the attributes of their element.",
      primitives.map(describeModule),
    ),
    section("Libraries", "", listLibraries(of("library", "icons"))),
    section("Stand-ins", "These work in memory, with no server.", of("stand-in").map(describeModule)),
    describeGrants(grants),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function describeModule({ specifier, description, exports, kind }: CatalogModule): string {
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

/** One line for each package, with its subpaths. */
function listLibraries(modules: CatalogModule[]): string[] {
  const lines = new Map<string, CatalogModule[]>();
  for (const module of modules) {
    const owner = module.specifier.split("/")[0]!;
    lines.set(owner, [...(lines.get(owner) ?? []), module]);
  }
  return Array.from(lines.values(), (same) => {
    const [version, other] = new Set(same.map((module) => module.version));
    return `- ${same.map((module) => module.specifier).join(", ")}${other ? "" : ` (${version})`}`;
  });
}

function describeGrants(grants: Grants | undefined): string {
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
    'The component gets an `api` prop, and any component can call `useApi()` from "vivarium". ' +
      "`api.context` is data from the host.",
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
