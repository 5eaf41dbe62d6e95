// One file that runs a screen offline. It holds what a sandbox would send its frame, and a host that only replays that.
import player from "embed:./player.ts";
import { dataUrl } from "../../../../wasm/js/bytes.js";
import type { Recording } from "../../../protocol/export.js";
import type { Bundle } from "../../../protocol/guest.js";
import { EXTRAS } from "../../../protocol/messages.js";
import { expect, expectShape } from "../../expect.js";
import type { Build } from "../compiler/build.js";
import { assetsToSend, filesToSend, FRAME_EXTRAS, RUNTIME, withLazyModules } from "../extras.js";
import type { Connection } from "../link/connection.js";
import type { Settings } from "../options.js";
import type { ExportOptions } from "../types.js";

/** What is exported: a build, the settings that it runs under, and what its frame has asked for, if it has one. */
export interface Subject {
  build: Build | undefined;
  settings: Pick<Settings, "profile" | "wasm" | "worker" | "theme" | "inlineSources" | "env" | "context" | "profiles">;
  asked?: Connection["asked"];
  path?: string;
}

const LOOP_GUARD_MS = 2000;

export async function exportHtml(subject: Subject, options: ExportOptions = {}): Promise<string> {
  expectShape(options, "the options of exportHtml", {
    title: "string",
    mock: "record",
    env: "",
    context: "",
    path: "string",
  });
  const { title = "Screen" } = options;
  const json = JSON.stringify(await record(subject, options), (key, value: unknown) => {
    expect(
      typeof value !== "function" && typeof value !== "bigint",
      `An exported file holds only JSON, and "${key}" is a ${typeof value}.`,
    );
    return value;
  });
  const packed = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = dataUrl("", new Uint8Array(packed)).split(",")[1];
  return `<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Vivarium, export format 1">
<title>${title.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</title>
<style>html,body,iframe{display:block;width:100%;height:100%;margin:0;border:0}</style>
<body>
<script type="text/plain" id="recording">${base64}</script>
<script>${player}</script>
</html>
`;
}

async function record({ build, settings, asked, path }: Subject, options: ExportOptions): Promise<Recording> {
  expect(build, "Nothing has been rendered, so there is nothing to export.");
  const linked = build.result.linked!;
  const profile = settings.profiles.all.find(({ name }) => name === build.result.profile);
  const { libraries: imports, provided } = profile?.lazyModules
    ? await withLazyModules(linked, profile, settings)
    : linked;
  const bundles = new Map<string, Bundle>();
  const add = (more: Bundle[] = []) => more.map((bundle) => (bundles.set(bundle.id, bundle), bundle.id));
  const first = await profile?.libraries?.boot();
  const boot = { ids: add([...(first?.bundles ?? []), FRAME_EXTRAS]), start: [EXTRAS, ...(first?.start ?? [])] };
  const ids = add(await profile?.libraries?.load(imports));

  // A library names those that it loads later. A Map's iterator also visits what is added on the way.
  const libraries = new Map<string, string[]>([[EXTRAS, []]]);
  const include = async (specifier: string) => {
    if (!libraries.has(specifier))
      libraries.set(specifier, add(await profile?.libraries?.load([{ specifier, names: ["*"] }]).catch(() => [])));
  };
  for (const specifier of asked?.libraries ?? []) await include(specifier);
  for (const { code } of bundles.values())
    for (const [, specifier] of code.matchAll(/\.load\("([^"\\]+)"\)\.then\(/g)) await include(specifier!);

  const assets = assetsToSend(build, {})!.map(async ([name, content]): Promise<[string, string | null]> => [
    name,
    content instanceof Blob ? dataUrl(name, new Uint8Array(await content.arrayBuffer())) : content,
  ]);
  const matching = { sites: Array.from({ length: linked.siteCount }, () => -1), guesses: [], components: {} };
  const mock = Object.entries(options.mock ?? {});
  const env = options.env === true ? settings.env : options.env || {};
  expect(
    Object.values(env ?? {}).every((value) => typeof value === "string"),
    "env must be true, or an object of strings.",
  );
  return {
    runtime: RUNTIME,
    inlineSources: settings.inlineSources,
    setup: {
      capabilities: mock.map(([name]) => ({ name, description: "" })),
      events: [],
      context: (options.context === true ? settings.context : options.context) || null,
      env: env ?? {},
      theme: settings.theme,
      autoHeight: false,
      loopGuardMs: LOOP_GUARD_MS,
      refPrefix: "",
    },
    bundles: [...bundles.values()],
    boot,
    render: {
      revision: 1,
      files: filesToSend({ build, matching, ms: 0 }),
      countsAcross: build.result.formatVersion === 1,
      project: linked.project,
      assets: await Promise.all(assets),
      path: options.path ?? path,
      ids,
      bundles: [],
      provided,
      mounts: linked.mounts,
      guesses: [],
      renamed: {},
      fresh: false,
      hasRoom: true,
    },
    libraries: [...libraries],
    addresses: [...(asked?.addresses ?? [])],
    mock,
  };
}
