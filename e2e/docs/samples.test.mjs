// Runs the code samples of the README and the manual. The word after a fence says how:
//
//   js, ts            in Chromium, in page order; `container`, `source`, `registry` and `sandbox` are ready
//   js node, ts node  the same in Node, in a project that has the package installed
//   tsx, jsx          generated code, which must render (also `js guest`); host code if it imports the package
//   html              served from that project; it must load with no error
//   sh                viv, curl and file commands run in that project; npm scripts and Node scripts must exist
//   json              must parse
//   text, jsonc, http, nginx, diff   not run
//
// `value; // => expected` is asserted. context/<page>.js exports stand-ins for a page's other free names.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { folder, startViv } from "../cli/support.mjs";
import { openPage } from "../harness/index.mjs";
import { installAlone, pack, run, serveFolder } from "../package/install.mjs";
import { programOf, readBlocks } from "./blocks.mjs";

const SOURCE = `import { useState } from "react";

export default function App() {
  const [items, setItems] = useState<string[]>(["Apples", "Pears"]);
  return (
    <main className="p-4">
      <h1>Basket</h1>
      <ul>
        {items.map((item) => (
          <li key={item}>
            {item} <button onClick={() => setItems(items.filter((each) => each !== item))}>Remove</button>
          </li>
        ))}
      </ul>
    </main>
  );
}
`;

const READY_NAMES = `{
  const { mountSandbox, CapabilityRegistry } = await import("vivarium-oxc");
  const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
  const container = document.querySelector("#box");
  const registry = new CapabilityRegistry();
  const sandbox = mountSandbox(container, { registry, profile, requestTimeoutMs: 100_000 });
  await sandbox.render(source);
  Object.assign(globalThis, { container, registry, sandbox });
}`;

const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const installed = await installAlone((await pack()).tarball);
// As the manual tells a host that packs to install them.
for (const name of ["esbuild", "typescript"])
  symlinkSync(join(root, "node_modules", name), join(installed, "node_modules", name));
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

test("every link to a file leads to one", () => {
  const broken = pages.flatMap((name) => {
    const prose = readFileSync(join(root, name), "utf8").replace(/```[^]*?```|`.*?`/g, "");
    const targets = Array.from(prose.matchAll(/\]\((?!\w+:)([^)#]+)/g), (match) => match[1]);
    return targets
      .filter((target) => !existsSync(join(root, name, "..", target)))
      .map((target) => `${name}: ${target}`);
  });
  assert.deepEqual(broken, []);
});

for (const name of pages) {
  test(name, async (t) => {
    const blocks = readBlocks(readFileSync(join(root, name), "utf8"));
    const of = (kind) => blocks.filter((block) => block.kind === kind);
    assert.deepEqual(
      of("unknown").map(({ line }) => `${name}:${line}`),
      [],
      "no fence word says how to run these",
    );
    for (const { code } of of("json")) JSON.parse(code);

    const project = folder({ "package.json": '{ "type": "module" }', "App.tsx": SOURCE, "src/App.tsx": SOURCE });
    symlinkSync(join(installed, "node_modules"), join(project, "node_modules"));
    for (const { file, code } of blocks) if (file) writeFileSync(join(project, file), code);
    const servers = new Map();
    for (const { code } of of("sh"))
      for (const command of commandsOf(code)) await runCommand(t, command, project, servers);

    const standIns = join(root, "e2e/docs/context", `${basename(name, ".md").toLowerCase()}.js`);
    const context = existsSync(standIns) ? standIns : undefined;
    const prelude = `globalThis.source = ${JSON.stringify(SOURCE)};`;
    if (of("node").length > 0) {
      writeFileSync(
        join(project, "sample.js"),
        await programOf(name, of("node"), { platform: "node", prelude, context }),
      );
      await run(process.execPath, ["sample.js"], project);
    }

    if (of("host").length + of("guest").length + of("html").length === 0) return;
    const program = await programOf(name, of("host"), { platform: "browser", prelude: prelude + READY_NAMES, context });
    const routes = {
      "/sample.js": { body: program },
      "/transform": (request) => forward(request, servers.get("8787")),
    };
    const page = await openPage("chromium", { routes });
    t.after(page.close);
    const errors = [];
    page.playwright.on("pageerror", (error) => errors.push(error.message));
    if (of("host").length > 0) await page.run(async () => void (await import("/sample.js")));
    assert.deepEqual(errors, []);

    if (of("guest").length > 0) await page.reload();
    for (const { code, line } of of("guest")) await page.run(renderGuest, { code, place: `${name}:${line}` });

    const site = await serveFolder(project);
    for (const { code, line } of of("html")) {
      errors.length = 0;
      writeFileSync(join(project, "sample.html"), code);
      await page.goto(`${site.url}/sample.html`);
      if (code.includes(".render(")) {
        const drawn = page
          .waitFor(() => document.querySelector("iframe"))
          .then(() => page.waitInFrame(() => document.querySelector("#vivarium-root")?.textContent));
        await drawn.catch((error) => errors.push(error.message));
      }
      assert.deepEqual(errors, [], `${name}:${line}`);
    }
  });
}

/** The commands of a shell block. One goes on past a line that ends in a backslash, or inside single quotes. */
function commandsOf(code) {
  return (
    code
      .replace(/(^|\s)#.*$/gm, "")
      .match(/(?:'[^']*'|\\\n|[^\n])+/g)
      ?.map((command) => command.trim()) ?? []
  );
}

/** A server gets a free port in place of the manual's, and `servers` maps one to the other. */
async function runCommand(t, written, project, servers) {
  const command = written.replace(/\bnpx viv\b/g, "viv");
  const [program, ...args] = command.replace(/^(\w+=\S+ )+| *&$/g, "").split(/\s+/);
  if (program === "viv" && ["serve", "dev"].includes(args[0]) && !args.includes("--help")) {
    const server = await startViv(args, { cwd: project });
    t.after(server.stop);
    servers.set(/--port[ =](\d+)/.exec(command)?.[1] ?? (args[0] === "serve" ? "8787" : "5180"), server.url);
  } else if (["viv", "curl", "cat", "cp", "echo", "mkdir"].includes(program)) {
    const aimed = command.replace(/https?:\/\/[^/\s]+/g, (origin) => {
      const url = /^http:\/\/(127\.0\.0\.1|localhost):/.test(origin) && servers.get(new URL(origin).port);
      return url || assert.fail(`"${written}" calls a server that its page did not start`);
    });
    assert.ok(program !== "curl" || aimed !== command, `"${written}" names no server of its page`);
    const PATH = join(project, "node_modules/.bin") + delimiter + process.env.PATH;
    const shell = aimed.replace(/^curl /, "curl --fail --noproxy '*' ");
    await run("bash", ["-e", "-o", "pipefail", "-c", shell], project, { PATH, CHROME_PATH: findBrowser("chromium") });
  } else {
    for (const [, script, builtIn] of command.matchAll(/\bnpm (?:run ([\w:-]+)|(start|test))/g)) {
      assert.ok(scripts[script ?? builtIn], `"${written}": package.json has no such script`);
    }
    for (const [, path] of command.matchAll(/\bnode (?:--\S+ )*((?:bench|scripts|e2e)\/[\w./-]+)(?!\S)/g)) {
      assert.ok(existsSync(join(root, path)), `"${written}": there is no ${path}`);
    }
  }
}

async function forward(request, url) {
  if (!url) return { status: 502, body: "This page starts no viv serve." };
  const response = await fetch(`${url}/transform`, { method: "POST", body: await buffer(request) });
  return { status: response.status, headers: { "content-type": "application/json" }, body: await response.text() };
}

/** In the page. The capabilities that a sample names are granted, and never answer. */
async function renderGuest({ code, place }) {
  const { mountSandbox, CapabilityRegistry } = await import("vivarium-oxc");
  const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
  const transformer = await (await import("vivarium-oxc/transform")).createTransformer();
  const registry = new CapabilityRegistry();
  for (const name of transformer.transform(code).capabilities.names) {
    registry.grant({ name, description: "" }, () => new Promise(() => {}));
  }
  for (const name of new Set(Array.from(code.matchAll(/\bapi\.on\("([^"]+)"/g), (match) => match[1]))) {
    registry.grantEvent({ name, description: "" });
  }
  const sandbox = mountSandbox(document.querySelector("#box"), { registry, profile, requestTimeoutMs: 100_000 });
  const problems = [];
  sandbox.onFault(({ message }) => problems.push(message));
  await sandbox
    .render(code)
    .then(() => sandbox.listIds())
    .catch(({ message }) => problems.push(message));
  sandbox.destroy();
  if (problems.length > 0) throw new Error(`${place}: ${problems.join("\n")}`);
}
