// `grantResources`: images, media, web fonts and their style sheets, fetched by the host.
import { readFile } from "../../../wasm/js/bytes.js";
import type { Program } from "../../../wasm/js/index.js";
import { LOAD_RESOURCE } from "../../protocol/ready-made.js";
import { permit } from "../checks.js";
import { expect, expectShape } from "../expect.js";
import type { CapabilityRegistry } from "../registry.js";
import { Body, grantBodies } from "./bodies.js";
import { listsOfGrants, programsOfCalls } from "./known.js";
import { NETWORK_OPTIONS, type NetworkOptions, readUrl, send } from "./request.js";
import { addressesIn, normal } from "./written.js";

export interface ResourceOptions extends NetworkOptions {
  /** Such as `images.example.com`, `*.example.com` or `localhost:8080`. Without a port, any. */
  hosts: string[];
  /** Also loads addresses that code has put together. Whatever a screen knows, it can then send to those hosts. */
  computed?: boolean;
}

const TYPES =
  /^((image|audio|video|font)\/|text\/css|application\/(ogg|octet-stream|(x-)?font|vnd\.ms-font)|binary\/octet-stream)/i;
const MAX_REMEMBERED = 20_000;

const written = new WeakMap<Program, Set<string>>();

/** Grants `resources.load`, for `<img>`, `<video>`, `url()`, `@font-face`, `@import` and `<link rel="stylesheet">`. */
export function grantResources(registry: CapabilityRegistry, options: ResourceOptions): void {
  expectShape(options, "the options of grantResources", { hosts: "list", computed: "boolean", ...NETWORK_OPTIONS });
  const { computed, fetch, maxBytes = 10_000_000 } = options;
  expect(options.hosts?.length, "grantResources needs hosts: those that a screen may load from.");
  const hosts = options.hosts.map(readHost);
  const isListed = (url: URL) => hosts.some((fits) => fits(url));
  /** What the style sheets that have been loaded name. A screen has had no say in those. */
  const inSheets = new Set<string>();

  const description = `Images, media, fonts and style sheets load from ${options.hosts.join(", ")}${computed ? "" : ", if the whole address is written in the source"}.`;
  const handler = grantBodies(
    registry,
    { name: LOAD_RESOURCE, description },
    options,
    async (params, signal, ofCall) => {
      const asked = readUrl(params.url);
      const check = ({ url }: { url: URL }) =>
        permit(isListed(url), `${url.host} is not among the hosts that are granted.`);
      check({ url: asked });
      const isWritten = computed || inSheets.has(asked.href) || writtenIn(programsOfCalls.get(ofCall)).has(asked.href);
      permit(
        isWritten,
        "Only an address that stands whole in the source is loaded. Write it out, and do not put it together.",
      );

      let { response, url } = await send(
        { url: asked, method: "GET", headers: new Headers() },
        { check, fetch },
        signal,
      );
      const type = response.headers.get("content-type") ?? "application/octet-stream";
      if (!response.ok || !TYPES.test(type)) void response.body?.cancel().catch(() => {});
      permit(response.ok, `${url.host} answered ${response.status}.`);
      permit(TYPES.test(type), `It is ${type.slice(0, 80)}, and no image, media, font or style sheet.`);
      if (/^text\/css/i.test(type)) response = new Response(await readSheet(new Body(response, maxBytes), url.href));
      return { head: { type }, response };
    },
  );
  listsOfGrants.set(handler, (address) => !!normal(address) && isListed(new URL(normal(address)!)));

  /** Gives it with whole addresses, and notes those. */
  async function readSheet(body: Body, base: string): Promise<string> {
    const parts = [await body.take(true)];
    while (!parts.at(-1)!.isOver) parts.push(await body.take(true));
    if (inSheets.size > MAX_REMEMBERED) inSheets.clear();
    const css = await new Blob(parts.map((part) => part.body)).text();
    return css.replace(
      /(url\(\s*["']?|@import\s*["'])(?!data:|#)([^"')\s]+)/g,
      (_, before: string, address: string) => {
        const whole = normal(address, base) ?? "";
        return inSheets.add(whole) && before + whole;
      },
    );
  }
}

function readHost(entry: string): (url: URL) => boolean {
  const [, star, name, port] = /^(\*\.)?([^/:*@\s?#]+|\[[\da-f:]+\])(?::(\d{1,5}))?$/i.exec(entry) ?? [];
  expect(
    name && URL.canParse(`http://${name}`),
    `"${entry}" in hosts must be a host's name, such as "images.example.com" or "localhost:8080".`,
  );
  const wanted = new URL(`http://${name}`).hostname;
  const portOf = (url: URL | Location) => url.port || (url.protocol === "https:" ? "443" : "80");
  return (url) => {
    const here = globalThis.location as Location | undefined;
    const isOwn = url.hostname === here?.hostname && portOf(url) === portOf(here);
    // The page's own origin has to be spelled out.
    if (isOwn && (star || (url.port && !port))) return false;
    return (star ? url.hostname.endsWith(`.${wanted}`) : url.hostname === wanted) && (!port || port === portOf(url));
  };
}

function writtenIn(program: Program | undefined): Set<string> {
  if (!program) return new Set();
  const { source } = program;
  const names =
    typeof source === "string" ? [""] : Object.keys(source.files).filter((name) => !/lock\.(json|yaml)$/.test(name));
  if (!written.has(program))
    written.set(program, new Set(names.flatMap((name) => addressesIn(readFile(source, name)))));
  return written.get(program)!;
}
