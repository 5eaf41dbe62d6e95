// Holds the rules of docs/architecture.md about what may import what.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { root } from "../../scripts/lib/run.mjs";

/** Each part, and the others that it may import. */
const PARTS = {
  "bridge/protocol/": [],
  "bridge/guest/": ["bridge/protocol/"],
  "bridge/look/": ["bridge/protocol/", "bridge/guest/"],
  "bridge/host/": ["bridge/protocol/", "wasm/js/"],
  "bridge/adapters/": ["bridge/protocol/", "bridge/host/", "wasm/js/", "profiles/"],
  "profiles/": ["bridge/protocol/", "bridge/host/", "wasm/js/"],
  "wasm/js/": [],
  "wasm/node/": ["wasm/js/", "bridge/host/", "bridge/protocol/", "profiles/"],
};

/** Each crate, and the others of ours that it may depend on. */
const CRATES = {
  identity: [],
  profiles: [],
  "transform/project": ["viv-profiles"],
  transform: ["viv-identity", "viv-profiles", "viv-project"],
  "transform/direct": ["viv-identity", "viv-transform"],
  "transform/reply": ["viv-identity", "viv-transform"],
  "wasm/calls": ["viv-direct", "viv-identity", "viv-profiles", "viv-reply", "viv-transform"],
};

const read = (path) => readFileSync(join(root, path), "utf8");
const partOf = (path) => Object.keys(PARTS).find((part) => path.startsWith(part));

const files = Object.keys(PARTS).flatMap((part) =>
  readdirSync(join(root, part), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[cm]?tsx?$/.test(name) && !name.endsWith(".d.ts"))
    .map((name) => part + name.replaceAll("\\", "/")),
);

/** What each file imports, types included. An `embed:` import takes a file as text, so it is none. */
const specifiers = new Map(
  files.map((file) => [file, ts.preProcessFile(read(file), true, true).importedFiles.map(({ fileName }) => fileName)]),
);

function importsOf(file) {
  const relative = specifiers.get(file).filter((specifier) => specifier.startsWith("."));
  return relative.flatMap((specifier) => {
    const stem = posix.join(posix.dirname(file), specifier).replace(/\.c?js$/, "");
    return [".ts", ".tsx", ".cts"].map((ending) => stem + ending).filter((path) => existsSync(join(root, path)));
  });
}

/** The files whose code, comments aside, has a match. */
function filesWith(pattern, folder) {
  const printer = ts.createPrinter({ removeComments: true });
  const codeOf = (file) => printer.printFile(ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest));
  return files.filter((file) => file.startsWith(folder) && pattern.test(read(file)) && pattern.test(codeOf(file)));
}

test("imports run one way between the parts", () => {
  const crossings = files.flatMap((file) =>
    importsOf(file)
      .filter((target) => ![partOf(file), ...PARTS[partOf(file)]].includes(partOf(target)))
      .map((target) => `${file} imports ${target}`),
  );
  assert.deepEqual(crossings, []);
  assert.ok(importsOf("bridge/host/index.ts").includes("bridge/host/screen/mount.ts"));
});

test("and between the crates", () => {
  for (const [crate, allowed] of Object.entries(CRATES)) {
    const [, dependencies] = /^\[dependencies\]([^]*?)(?=^\[|$(?![^]))/m.exec(read(`${crate}/Cargo.toml`));
    const ours = dependencies.match(/^viv-[\w-]+/gm) ?? [];
    assert.deepEqual(
      ours.filter((name) => !allowed.includes(name)),
      [],
      crate,
    );
  }
});

test("no file imports itself, however far round", () => {
  const cycles = [];
  const done = new Set();
  const visit = (file, way) => {
    if (way.includes(file)) return cycles.push([...way.slice(way.indexOf(file)), file].join(" > "));
    if (done.has(file) || !specifiers.has(file)) return;
    for (const target of new Set(importsOf(file))) visit(target, [...way, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  assert.deepEqual(cycles, []);
});

test("the frame and the protocol import no package, and know no React", () => {
  const inFrame = files.filter((file) => /^bridge\/(guest|protocol)\//.test(file));
  const isOurs = (name) => /^(\.|embed|vivarium\/kernel$)/.test(name);
  const packages = inFrame.flatMap((file) => specifiers.get(file).filter((name) => !isOurs(name)));
  assert.deepEqual(packages, []);
  assert.deepEqual(filesWith(/react/i, "bridge/guest/"), []);
});

test("one file reads React's internals", () => {
  const internals =
    /__react|_react[A-Z]|_internalRoot|__CLIENT_INTERNALS|_currentValue|memoized(Props|State)|stateNode/;
  assert.equal(filesWith(internals, "").length, 1, filesWith(internals, "").join(", "));
});

test("a screen reaches the wasm through one door", () => {
  const loadsWasm = (file) => /^import (?!type\b)[^;]*wasm\/js\/(index|linker|graph|engine|run)\.js"/m.test(read(file));
  const doors = files.filter((file) => file.startsWith("bridge/host/screen/") && loadsWasm(file));
  assert.deepEqual(
    doors.filter((file) => !file.startsWith("bridge/host/screen/compiler")),
    [],
  );
  assert.ok(doors.length);
});
