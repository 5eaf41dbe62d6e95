// A page in the linked form, and the one that this frame is showing.
import type { Kernel } from "../../../bridge/protocol/guest.js";
import type { PageRun } from "../../../bridge/protocol/page-renderer.js";

export interface Page {
  kind: "html" | "svg" | "mermaid" | "markdown";
  /** A document or a fragment. Each start tag has a stamp, and each script that runs is left as an empty element. */
  html: string;
  /** In document order. A stream's prefix has only its libraries, and the scripts that configure them. */
  scripts: PageScript[];
  handlers: Handler[];
  diagrams: Diagram[];
  /** The program's image files as `data:` URLs, by their paths from the page's folder. */
  images: Record<string, string>;
  /** Whether a script from outside has been left out. */
  lacksScripts?: boolean;
}

/** A piece of guarded code. Its numbers count from the starts that are given here, which an edit to markup moves. */
export interface Code {
  /** "0", "1" and so on for inline scripts, "h0" for handlers, and for a file a slash and its encoded name. */
  key: string;
  code: string;
  line: number;
  mark: number;
  firstSite: number;
}

export type PageScript = { site: number; defer: boolean; async: boolean } & (
  | ({ type: "classic"; file?: string; configures?: true } & Code)
  | ({ type: "module"; file?: undefined } & Code)
  | { type: "module"; file: string }
  | { type: "library"; library: string; address: string }
);

/** An `on…` attribute, or the `href` of a `javascript:` link. Its code is a function's body. */
export interface Handler extends Code {
  site: number;
  name: string;
  text: string;
}

export interface Diagram {
  site: number;
  text: string;
  line: number;
  /** The site of each of its lines that is not empty. */
  sites: (number | null)[];
}

declare const require: (id: "vivarium/kernel") => Kernel;

export const kernel = require("vivarium/kernel");

/** It is set before anything is drawn. */
export const current = {} as { page: Page; run: PageRun };

let codes = new Map<string, Code>();

export function setPage(page: Page): void {
  current.page = page;
  codes = new Map([...page.scripts, ...page.handlers].flatMap((each) => ("key" in each ? [[each.key, each]] : [])));
}

/** Where the code with this key is in the latest revision. */
export function startOf(key: string): ({ file: number } & Pick<Code, "line" | "mark" | "firstSite">) | undefined {
  if (!key.startsWith("/")) {
    const code = codes.get(key);
    return code && { file: 0, line: code.line, mark: code.mark, firstSite: code.firstSite };
  }
  const file = current.run.files.findIndex(({ name }) => key === `/${encodeURIComponent(name)}`);
  return file < 0 ? undefined : { file, line: 0, mark: 0, firstSite: 0 };
}

/** A line of the code with this key, as a line of its file's module. */
export function lineOf(key: string, line: number) {
  const start = startOf(key);
  return start && { file: start.file, line: start.line + line };
}
