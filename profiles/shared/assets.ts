// Reads a profile's prebuilt assets, each once a page for each place.

/** For each file, `<name>-<hash>.js` or another profile's `../<folder>/<name>-<hash>.js`, a literal `import()` or nothing. */
export type AssetTable = Record<string, (() => Promise<{ default: string }>) | null>;

export interface ReadAsset {
  (name: string): Promise<string>;
  /** An asset's file, from the profile's own folder. */
  fileOf(name: string): string;
}

const PREFIX = "export default ";
const texts = new Map<string, Promise<string>>();

/** Reads assets from the folder at `place`, or else from wherever the host's bundler put them. */
export function assetReader(title: string, table: AssetTable, place: string | URL | undefined): ReadAsset {
  const files = new Map(Object.keys(table).map((file) => [file.replace(/^.*\/|-\w+\.js$/g, ""), file]));
  const folder = place === undefined ? undefined : folderUrl(place);
  if (!folder && Object.values(table).includes(null))
    throw new TypeError(
      "vivarium-oxc/profiles/served holds no assets. Copy them with `viv assets`, and give their URL as `assets`.",
    );
  const read = (name: string) => {
    const file = files.get(name)!;
    const url = folder && new URL(file, folder).href;
    const key = url ?? file;
    let text = texts.get(key);
    if (!text) {
      text = (url ? readServed(url).then(textOfAsset) : table[file]!().then((module) => module.default, explain)).catch(
        (cause: unknown) => {
          texts.delete(key);
          const home = file.split("/").at(-2);
          throw new Error(
            `The ${title} profile could not load its asset ${key}: ${cause instanceof Error ? cause.message : cause}. ` +
              `Serve this version's vivarium-oxc/dist/profiles/${home ?? title.toLowerCase()}/ folder ` +
              (url
                ? `${home ? "beside the one " : ""}at the URL given as \`assets\`.`
                : "as JavaScript, or give its URL as `assets`."),
            { cause },
          );
        },
      );
      texts.set(key, text);
    }
    return text;
  };
  return Object.assign(read, { fileOf: (name: string) => files.get(name)! });
}

function folderUrl(place: string | URL): URL {
  let url: URL;
  try {
    url = new URL(place, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw new TypeError(`"assets" must be the URL of a folder, and outside a page an absolute one: got "${place}".`);
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

/** A failed `import()` gives no reason, but most engines give the URL, and its server can be asked. */
async function explain(error: unknown): Promise<never> {
  const url = /https?:\/\/\S+\.js/.exec(String(error))?.[0];
  const response = url ? await fetch(url).catch(() => undefined) : undefined;
  const type = response?.headers.get("content-type") ?? "none";
  if (!response || (response.ok && type.includes("javascript"))) throw error;
  throw new Error(`${url} ${response.ok ? `has the MIME type ${type}` : `answered ${response.status}`}`);
}

/** What is at a URL or, in Node, at a path. */
export async function readServed(place: string, init?: RequestInit): Promise<Response> {
  // No import of node:fs, which a bundler for the browser would try to resolve.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (fs && !/^(https?|data|blob):/.test(place))
    return new Response((await fs.promises.readFile(place.startsWith("file:") ? new URL(place) : place)) as BodyInit);
  const response = await fetch(place, init);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** An asset is a module that exports one JSON string, so it can be read without running it in the host. */
export async function textOfAsset(response: Response): Promise<string> {
  const body = await response.text();
  if (!body.startsWith(`${PREFIX}"`)) {
    throw new Error(`the server answered with something else (${response.headers.get("content-type") ?? "no type"})`);
  }
  return JSON.parse(body.slice(PREFIX.length, body.lastIndexOf('"') + 1)) as string;
}
