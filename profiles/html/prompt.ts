// The text that tells a model what a page can do in the sandbox, and what it has been granted.
import type { Catalog, CatalogModule } from "../shared/catalog.js";
import { describeGrants, describeModule, type Grants, withNetwork } from "../shared/prompt.js";
import { section } from "../shared/section.js";

const PAGE = `# The page you are writing

Write one HTML document, with its CSS in <style> and its JavaScript in <script>. It runs at once in a sandbox.
A drawing may be an SVG document, a diagram Mermaid text, and an article Markdown.

- There is no network: no fetch, web fonts or images from a URL. Draw with CSS, SVG or canvas.
- There is no eval or new Function.
- localStorage lasts only as long as the sandbox. Ask and tell in the page, not with alert, confirm or prompt.
- Load only the libraries below.`;

const API = "A script has `api` as `window.vivarium`.";

export function createPrompt({ modules }: Catalog, grants: Grants | undefined): string {
  const of = (kind: CatalogModule["kind"]) => modules.filter((module) => module.kind === kind);
  const parts = [
    withNetwork(PAGE, grants),
    section(
      "The host's own modules",
      'Prefer these where they fit. Import them in a <script type="module">.',
      of("host").map(describeModule),
    ),
    section(
      "Libraries",
      "These tags load the sandbox's own copies.",
      of("library")
        .filter(({ tags }) => tags)
        .map(describeLibrary),
    ),
    describeGrants(grants, API),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function describeLibrary({ specifier, description, tags = [] }: CatalogModule): string {
  return [`- ${specifier}${description ? `: ${description}` : ""}`, ...tags].join("\n  ");
}
