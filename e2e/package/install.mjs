// Packs the built package, and installs it outside the checkout as a user would.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";
import { folder, launch } from "../cli/support.mjs";

export const consumers = join(root, "e2e/package/consumers");

/** The environment less what `npm test` adds about this checkout, which would mislead an npm run elsewhere. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|command|config_(local_)?prefix)|INIT_CWD|NODE_TEST_CONTEXT)/.test(name),
  ),
);

/** Runs a program that must succeed, and gives what it printed. */
export async function run(program, args, cwd, extraEnv) {
  const { code, stdout, stderr } = await launch(program, args, { cwd, env: { ...env, ...extraEnv } }).exited;
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

export const QUIETLY = ["--no-audit", "--no-fund", "--prefer-offline"];

export async function pack() {
  const destination = folder();
  const printed = await run("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", destination], root);
  const [{ filename, files }] = Object.values(JSON.parse(printed));
  return { tarball: join(destination, filename), files: files.map(({ path }) => path) };
}

/** An otherwise empty project with the package in it. It needs no network, as the package depends on nothing. */
export async function installAlone(tarball, files) {
  const project = folder({ "package.json": '{ "private": true, "type": "module" }', ...files });
  await run("npm", ["install", "--offline", ...QUIETLY, tarball], project);
  return project;
}

export function copyConsumers(project, names) {
  for (const name of names) cpSync(join(consumers, name), join(project, name), { recursive: true });
}

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".wasm": "application/wasm" };

/** A plain static server. Set `override` to answer some paths otherwise, as `{ status?, headers?, body? }`. */
export async function serveFolder(top) {
  const site = { url: "", requests: [], override: () => undefined };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    site.requests.push(path);
    const file = await readFile(join(top, path)).catch(() => undefined);
    const { status = file ? 200 : 404, headers, body = file } = site.override(path) ?? {};
    response.writeHead(status, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers }).end(body);
  });
  server.unref().on("connection", (socket) => socket.unref());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}`;
  return site;
}
