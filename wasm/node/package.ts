// The installed package, as seen from the command's bundle in dist/cli.
import { readFileSync } from "node:fs";

export const DIST = new URL("../", import.meta.url);

const manifest = JSON.parse(readFileSync(new URL("../package.json", DIST), "utf8")) as { version: string };
export const VERSION = manifest.version;
