// The text that tells a model what exists in the sandbox, and what it has been granted.
import type { Catalog, CatalogModule } from "../shared/catalog.js";
import { describeGrants, describeModule, type Grants, withNetwork } from "../shared/prompt.js";
import { section } from "../shared/section.js";

const API = 'The component gets an `api` prop, and any component can call `useApi()` from "vivarium".';

const MOST_PATHS = 40;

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

export function createPrompt({ modules }: Catalog, grants: Grants | undefined): string {
  const of = (...kinds: CatalogModule["kind"][]) => modules.filter((module) => kinds.includes(module.kind));
  const primitives = of("primitive").filter((module) => module.exports.length > 0);
  const parts = [
    withNetwork(SCREEN, grants),
    section("The host's own modules", "Prefer these where they fit.", of("host").map(describeModule)),
    section(
      "Primitives",
      "They have shadcn/ui's names and props. Most also take className, asChild and the attributes of their element.",
      primitives.map(describeModule),
    ),
    section("Libraries", "", listLibraries(of("library", "icons"))),
    section("Stand-ins", "These work in memory, with no server.", of("stand-in").map(describeModule)),
    describeGrants(grants, API),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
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
    const names = same.map((module) => module.specifier);
    return `- ${(names.length > MOST_PATHS ? [...names.slice(0, MOST_PATHS), "…"] : names).join(", ")}${other || !version ? "" : ` (${version})`}`;
  });
}
