// esbuild and TypeScript are the host's own, since only `viv pack` needs them.
import { createRequire } from "node:module";
import { join } from "node:path";
import { Failure } from "../failure.js";

function findInstalled<Tool>(name: string, isFit: (tool: Tool) => unknown): Tool | undefined {
  for (const from of [join(process.cwd(), "package.json"), import.meta.url]) {
    try {
      const tool = createRequire(from)(name) as Tool;
      if (isFit(tool)) return tool;
    } catch {
      // The next place may have it.
    }
  }
  return undefined;
}

export function findBundler(): typeof import("esbuild") {
  const esbuild = findInstalled<typeof import("esbuild")>("esbuild", (tool) => tool.build);
  if (!esbuild) throw new Failure("viv pack needs esbuild; install it with npm install --save-dev esbuild");
  return esbuild;
}

/** From version 7 the package has no checker that JavaScript can call. */
export const findChecker = () => findInstalled<typeof import("typescript")>("typescript", (tool) => tool.createProgram);
