// A project's CSS, through the version of Tailwind that it is written for.
import type { Program } from "../../../bridge/protocol/project.js";
import { messageOf } from "../../../bridge/protocol/errors.js";
import type { ProjectStyling } from "../tailwind/index.js";
import { kernel, replaceStyling } from "./frame.js";
import { NO_BOX, type Page } from "./shell.js";
import type { Build, Compile } from "./tailwind/compile.js";

const { loadFonts, locateInCss } = kernel;

/** What may be a class, in a file's text. Any that this misses is found when an element has it. */
const WORDS = /[!*@[a-z-][^\s"'`{};\\]{1,200}/g;

/** The styling of each revision that is open, the newest last. Two that have the same CSS share a sheet. */
const open: (Styling | undefined)[] = [];
const words = new Set<string>();
let scanned = new Set<string>();
/** Every class that the frame has seen, or a file has named, in the order in which they came. */
const classes: string[] = [];

kernel.use({ css: (text) => (void loadFonts((text = locateInCss(text))), text) });

/** Call it before a revision's code runs, and what it returns after that. */
export function beginStyling(program: Program, page: Page | undefined): () => Promise<void> {
  const { project, revision } = program;
  const styling = project && project.styling !== "profile" ? new Styling(program, page) : undefined;
  const starts = project?.main || project?.routes.length;
  // What is no Tailwind's comes after the profile's rules.
  const extra = kernel.adopt(document.createElement("style"));
  extra.textContent = (starts ? NO_BOX : "") + (styling ? "" : locateInCss(page?.css ?? ""));
  document.head.append(extra);
  open.push(styling);
  replaceStyling(styling);
  revision.defer(() => {
    extra.remove();
    open.splice(open.indexOf(styling), 1);
    replaceStyling(open.at(-1));
    showNewest();
  });
  return async () => {
    await styling?.compile();
    showNewest();
  };
}

function showNewest(): void {
  const shown = open.at(-1)?.sheet?.element;
  for (const element of document.head.querySelectorAll("style[data-viv-project]"))
    if (element !== shown) element.remove();
  if (shown && !shown.isConnected) document.head.append(shown);
  open.at(-1)?.sheet?.update();
}

function note(names: Iterable<string>): void {
  for (const name of names) if (name && !words.has(name) && words.add(name)) classes.push(name);
}

class Styling implements ProjectStyling {
  sheet: Sheet | undefined;
  readonly #program: Pick<Program, "project" | "files" | "run">;
  readonly #texts: string[];

  constructor({ project, files, run }: Program, page: Page | undefined) {
    this.#program = { project, files, run };
    this.#texts = [page?.css ?? ""];
  }

  see(attribute: string): void {
    const known = classes.length;
    note(attribute.split(/\s+/));
    if (classes.length > known) this.sheet?.update();
  }

  css(text: string): string {
    this.#texts.push(text);
    // A route that loads late brings its own.
    if (this.sheet) void this.compile().then(showNewest);
    return "";
  }

  async compile(): Promise<void> {
    const { project, files } = this.#program;
    const texts = new Set(files.flatMap(({ name, text }) => (/\.([cm]?[jt]sx?|html)$/.test(name) ? text : [])));
    for (const text of texts) if (!scanned.has(text)) note(text.match(WORDS) ?? []);
    scanned = texts;

    const [css, config, { styling }] = [this.#texts.join("\n"), await this.#config(), project!];
    const sheets = open.flatMap((each) => each?.sheet ?? []);
    let sheet = sheets.find((each) => each.css === css && each.config === config && each.styling === styling);
    sheet ??= new Sheet(css, config, styling, await createBuild(css, config, styling));
    await Promise.all([sheet.update(), loadFonts(locateInCss(css))]);
    this.sheet = sheet;
  }

  /** It is the same object for as long as an edit leaves its code alone. */
  async #config(): Promise<object | undefined> {
    const { project, run } = this.#program;
    const isInline = project!.styling === "cdn";
    const name = isInline ? project!.page : project!.config;
    if (!name) return undefined;
    const global = ((self as { tailwind?: { config?: object } }).tailwind ??= {});
    try {
      const exported = (await run(name)).default as object | undefined;
      return isInline
        ? this.#program.files.some(({ text }) => text.includes("tailwind.config"))
          ? global.config
          : undefined
        : exported;
    } catch (thrown) {
      kernel.report("warning", `Tailwind left out the configuration in ${name}: ${messageOf(thrown)}`, thrown);
      return undefined;
    }
  }
}

async function createBuild(css: string, config: object | undefined, styling: string): Promise<Build> {
  if (styling === "plain") return () => css;
  const { compile } = require(`vivarium/project/tailwind${styling === "tailwind4" ? 4 : 3}`) as { compile: Compile };
  const warn = (message: string) => kernel.report("warning", message);
  // One mistake is not to leave the whole app unstyled.
  const attempts: [what: string, css: string, config: object | undefined][] = [
    ["", css, config],
    ["every @apply", css.replace(/@apply[^;}]*;?/g, ""), config],
    ["the configuration", css.replace(/@apply[^;}]*;?/g, ""), undefined],
    ["the project's CSS", "", undefined],
  ];
  let problem: unknown;
  for (const [what, text, settings] of attempts) {
    try {
      const build = await compile(text, settings, {
        isCdn: styling === "cdn",
        classes,
        brand: kernel.brand()?.theme,
        warn,
      });
      if (what) warn(`Tailwind left out ${what}: ${messageOf(problem)}`);
      return build;
    } catch (thrown) {
      problem ??= thrown;
    }
  }
  throw problem;
}

/** The rules of one set of CSS files, for every class so far. */
class Sheet {
  readonly element = kernel.adopt(document.createElement("style"));
  readonly #build: Build;
  #count = -1;
  #text = "";
  #work: Promise<void> | undefined;

  constructor(
    readonly css: string,
    readonly config: object | undefined,
    readonly styling: string,
    build: Build,
  ) {
    this.#build = build;
    this.element.toggleAttribute("data-viv-project");
  }

  /** A compiler waits for nothing but microtasks, so the rules are there before the next paint. */
  update(): Promise<void> {
    return (this.#work ??= this.#catchUp().finally(() => (this.#work = undefined)));
  }

  async #catchUp(): Promise<void> {
    await undefined;
    while (this.#count < classes.length) {
      this.#count = classes.length;
      const text = await this.#build(classes);
      if (text !== this.#text) this.element.textContent = locateInCss((this.#text = text));
    }
  }
}
