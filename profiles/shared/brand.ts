// A host's own look: its Tailwind theme, its CSS and its fonts.
import { expect, expectShape } from "../../bridge/host/expect.js";
import type { Bundle } from "../../bridge/protocol/guest.js";
import { BRAND } from "../../bridge/protocol/messages.js";
import { readServed } from "./assets.js";
import { section } from "./section.js";

export type Scales = Record<string, Record<string, unknown>>;

export interface BrandOptions {
  /** A Tailwind 3 configuration. Its `theme` is used, and must be plain data. */
  tailwind?: {
    theme?: { extend?: Scales } & Record<string, unknown>;
    content?: unknown;
    darkMode?: unknown;
    plugins?: never[];
  };
  /** A style sheet that every screen has. */
  css?: string;
  fonts?: BrandFont[];
}

export interface BrandFont {
  family: string;
  /** A URL that the host reads, or the file's bytes. */
  source: string | URL | Uint8Array | ArrayBuffer;
  weight?: string | number;
  style?: string;
  unicodeRange?: string;
}

const MOST_NAMES = 80;

export function expectBrand({ tailwind = {}, fonts = [] }: BrandOptions): void {
  expectShape(tailwind, '"tailwind"', { theme: "record", content: "", darkMode: "", plugins: "object" });
  expect(
    !tailwind.plugins?.length,
    'In "tailwind", plugins are code, which cannot cross to the frame. Put their rules in "css".',
  );
  JSON.stringify(tailwind.theme, (key, value: unknown) => {
    expect(
      typeof value !== "function",
      `In "tailwind", "${key}" is a function, which cannot cross to the frame. Give its values.`,
    );
    return value;
  });
  expect(Array.isArray(fonts), '"fonts" must be an array.');
  for (const font of fonts) {
    expectShape(font, "a font", { family: "name", source: "", weight: "", style: "string", unicodeRange: "string" });
    const { family, source } = font;
    const isSource =
      typeof source === "string" ||
      source instanceof URL ||
      source instanceof ArrayBuffer ||
      ArrayBuffer.isView(source);
    expect(family && isSource, 'A font needs a "family", and a "source" that is a URL or bytes.');
  }
}

/** Gives the function that makes its module, once. Without a brand there is none. */
export function brandBundle({ tailwind, css = "", fonts = [] }: BrandOptions): (() => Promise<Bundle>) | undefined {
  const brand = JSON.stringify({ theme: tailwind?.theme, css });
  if (!tailwind?.theme && !css && !fonts.length) return undefined;
  const make = async () => {
    const faces = await Promise.all(fonts.map(readFont));
    const body = `module.exports=JSON.parse(${JSON.stringify(brand)});for(const face of ${JSON.stringify(faces)})require("vivarium/kernel").addFont(...face)`;
    return { id: BRAND, code: `__vivarium.provide("${BRAND}",(require,module)=>{${body}});` };
  };
  let made: Promise<Bundle> | undefined;
  return () => (made ??= make().catch((error: unknown) => ((made = undefined), Promise.reject(error))));
}

async function readFont({ family, source, ...descriptors }: BrandFont) {
  const fail = (cause: Error): never => {
    throw new Error(`The font "${family}" could not be read from ${source}: ${cause.message}.`, { cause });
  };
  const isUrl = typeof source === "string" || source instanceof URL;
  const response = isUrl ? await readServed(String(source)).catch(fail) : new Response(source as BodyInit);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return [family, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")), descriptors];
}

/** The part of a prompt that names what a brand adds. */
export function describeBrand({ tailwind, css = "", fonts = [] }: BrandOptions): string {
  const { extend, ...replaced } = tailwind?.theme ?? {};
  const scales = [...Object.entries(replaced), ...Object.entries(extend ?? {})];
  const named = (pattern: RegExp) =>
    Array.from(css.replace(/url\([^)]*\)|"[^"]*"|\/\*[^]*?\*\//g, "").matchAll(pattern), ([, name]) => name!);
  const lists: [string, string[]][] = [
    ...scales.map(([key, scale]): [string, string[]] => [
      `Tailwind's ${key}`,
      namesIn(scale, key.toLowerCase().includes("color")),
    ]),
    ["CSS classes", named(/\.([a-z_][\w-]*)(?=[^{};]{0,500}\{)/gi)],
    ["CSS variables", named(/(--[\w-]+)\s*:/g)],
    ["Font families", fonts.map(({ family }) => JSON.stringify(family))],
  ];
  const lines = lists
    .filter(([, names]) => names.length)
    .map(([what, names]) => `- ${what}: ${[...new Set(names)].slice(0, MOST_NAMES).join(", ")}`);
  return section(
    "The host's brand",
    "Prefer these names. A colour called brand is bg-brand, text-brand and so on.",
    lines,
  );
}

function namesIn(scale: unknown, isNested: boolean): string[] {
  return Object.entries(Object(scale)).flatMap(([name, value]) =>
    isNested && typeof value === "object"
      ? namesIn(value, true).map((step) => (step === "DEFAULT" ? name : `${name}-${step}`))
      : name,
  );
}
