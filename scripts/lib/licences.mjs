// The notices of the Rust crates that are compiled into the wasm. Each profile writes its own, beside its assets.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output, root } from "./run.mjs";
import { WASM_TARGET } from "./toolchain.mjs";

export function writeCrateLicences() {
  const args = ["metadata", "--format-version=1", "--locked", "--filter-platform", WASM_TARGET];
  const metadata = output("cargo", args, { maxBuffer: 2 ** 28 }) ?? fail("`cargo metadata` failed.");
  const { packages, resolve } = JSON.parse(metadata);
  const crates = new Map(packages.map((crate) => [crate.id, crate]));
  const dependencies = new Map(resolve.nodes.map(({ id, deps }) => [id, deps]));

  const linked = new Set([packages.find(({ name }) => name === "viv-wasm")]);
  for (const crate of linked) {
    for (const { pkg, dep_kinds: kinds } of dependencies.get(crate.id)) {
      const isMacro = crates.get(pkg).targets.some(({ kind }) => kind.includes("proc-macro"));
      if (!isMacro && kinds.some(({ kind }) => kind === null)) linked.add(crates.get(pkg));
    }
  }

  /** @type {Map<string, string[]>} Many crates share one text. */
  const byText = new Map();
  for (const crate of [...linked].filter(({ source }) => source).sort((a, b) => a.name.localeCompare(b.name, "en"))) {
    const text = licenceText(crate);
    byText.set(text, [...(byText.get(text) ?? []), `${crate.name} ${crate.version} (${crate.license})`]);
  }
  const sections = [...byText].map(([text, names]) => `${"=".repeat(80)}\n${names.join("\n")}\n\n${text}\n`);
  writeFileSync(
    join(root, "wasm/pkg/LICENSES.txt"),
    ["The wasm holds code from these crates.\n", ...sections].join("\n"),
  );
}

/** @param {{ manifest_path: string, license: string | null, authors: string[], repository: string | null }} crate */
function licenceText({ manifest_path: manifest, license, authors, repository }) {
  const folder = dirname(manifest);
  const names = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|copying|notice)/i.test(name) && statSync(join(folder, name)).isFile())
    .sort();
  // Where a crate offers a choice, it is taken under the MIT licence, as this package is.
  const mit = license?.includes("AND") ? [] : names.filter((name) => /mit/i.test(name));
  const texts = (mit.length > 0 ? mit : names).map((name) => readFileSync(join(folder, name), "utf8").trim());
  const by = authors.length > 0 ? `By ${authors.join(", ")}. ` : "";
  return texts.join("\n\n") || `${by}The crate has no licence file of its own; see ${repository}.`;
}
