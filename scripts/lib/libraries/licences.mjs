// Gathers the licences of the packages that are built into the assets.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../run.mjs";
import { manifest } from "./cache.mjs";

/** @param {string[]} folders */
export function licences(folders) {
  const sections = folders.map((folder) => {
    const { name, version, license } = manifest(folder) ?? {};
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    const texts = files.map((file) => readFileSync(join(root, folder, file), "utf8").trim());
    if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be shipped.`);
    const body = texts.join("\n\n") || "The package states this licence, and has no file of it.";
    return `${"=".repeat(80)}\n${name} ${version}${typeof license === "string" ? ` (${license})` : ""}\n\n${body}\n`;
  });
  return `The files in this folder are built from these packages.\n\n${[...new Set(sections)].sort().join("\n")}`;
}
