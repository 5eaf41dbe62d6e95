// Where a wasm of the package is, once a bundler has had its way with the script that names it.

// Bundlers look for these exact expressions, and some answer with an object that is not a URL.
export const wholeWasm = () => locateWasm(String(new URL("./viv.wasm", import.meta.url)), "viv.wasm");
/** What a sandbox starts with. It has only what it takes to draw an ordinary source. */
export const firstWasm = () => locateWasm(String(new URL("./first/viv.wasm", import.meta.url)), "first/viv.wasm");

/** `url` is what the bundler has left of the address, and `name` the file's path in dist/. */
function locateWasm(url: string, name: string): string {
  // Before version 8, Vite's dev server moves a package's scripts and leaves its assets where they were.
  return installedCopy(url, name) ?? url.replace(/\/\.vite\/deps\/[\w/-]+\.wasm$/, `/vivarium-oxc/dist/${name}`);
}

/** In code bundled for a server, as by Next.js, `url` leads to no file. The installed package still has it. */
function installedCopy(url: string, name: string): string | undefined {
  const node = globalThis.process;
  if (!node?.getBuiltinModule || /^(https?|data|blob):/.test(url)) return undefined;
  if (url.startsWith("file:") && node.getBuiltinModule("node:fs").existsSync(new URL(url))) return undefined;
  try {
    return node.getBuiltinModule("node:module").createRequire(`${node.cwd()}/`).resolve(`vivarium-oxc/${name}`);
  } catch {
    return undefined;
  }
}
