import assert from "node:assert/strict";
import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createTransformer } from "vivarium-oxc/transform";
import { root } from "../../scripts/lib/run.mjs";
import { folder, launch, VIV, viv } from "./support.mjs";

const APP = `import { useState } from "react";
export default function App({ api }: { api: { invoke(name: string): void } }) {
  const [label] = useState<string>("Café 😀 注文");
  return <button onClick={() => api.invoke("orders.list")}>{label}</button>;
}
`;
const BROKEN = "export default function App() {\n  const total = ;\n  return <p>{total}</p>;\n}\n";
const PNG = Buffer.from(`89504e470d0a1a0a0000000d49484452${"00ff10".repeat(200)}`, "hex");
const read = (...path) => readFileSync(join(...path), "utf8");
const transformer = await createTransformer();
const plain = (value) => JSON.parse(JSON.stringify(value));

describe("viv transform", { concurrency: 2 }, () => {
  test("prints what the library gives, from a file or from standard input", async () => {
    const cwd = folder({ "App.tsx": APP });
    const expected = plain(transformer.transform(APP));
    assert.deepEqual(await viv(["transform", "App.tsx"], { cwd }), { code: 0, stdout: expected.code, stderr: "" });
    assert.deepEqual(JSON.parse((await viv(["transform", "-", "--json"], { input: APP })).stdout), expected);
  });

  test("mirrors a folder as code that runs, with maps that lead back to the sources", async () => {
    const cwd = folder({
      "package.json": '{ "type": "module" }',
      "src/App.tsx": APP,
      "src/lib/sum.ts": "type N = number;\n\nexport const sum = (a: N, b: N): N => a + b;\n",
      "src/types.d.ts": "declare const x: 1;",
      "src/node_modules/dep/index.js": "export {};",
      "src/notes.txt": "not source",
    });
    symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
    assert.equal((await viv(["transform", "src", "-o", "out", "--standalone"], { cwd })).code, 0);
    const written = readdirSync(join(cwd, "out"), { recursive: true }).sort();
    assert.deepEqual(written, ["App.js", "App.js.map", "lib", "lib/sum.js", "lib/sum.js.map"]);
    assert.equal((await import(pathToFileURL(join(cwd, "out/lib/sum.js")))).sum(2, 3), 5);
    assert.equal(typeof (await import(pathToFileURL(join(cwd, "out/App.js")))).default, "function");

    const lines = read(cwd, "out/lib/sum.js").split("\n");
    assert.equal(lines.at(-2), "//# sourceMappingURL=sum.js.map");
    const line = lines.findIndex((text) => text.includes("a + b"));
    const map = new SourceMap(JSON.parse(read(cwd, "out/lib/sum.js.map")));
    const { originalSource, originalLine } = map.findEntry(line, lines[line].indexOf("a + b"));
    assert.deepEqual([originalSource, originalLine], ["../../src/lib/sum.ts", 2]);
  });

  test("names a source in its map by a URL that leads to it", async () => {
    const name = "a b#1%?.tsx";
    const cwd = folder({ [`src é/${name}`]: APP });
    await viv(["transform", "src é", "-o", "out"], { cwd });
    const code = pathToFileURL(join(cwd, "out", name.replace(".tsx", ".js")));
    const map = new URL(/sourceMappingURL=(.*)/.exec(readFileSync(code, "utf8"))[1], code);
    assert.equal(readFileSync(new URL(JSON.parse(readFileSync(map, "utf8")).sources[0], map), "utf8"), APP);
  });

  test("goes on past bad files, and exits with the worst code", async () => {
    const cwd = folder({ "src/a.tsx": BROKEN, "src/b.tsx": PNG, "src/c.tsx": APP });
    const { code, stderr } = await viv(["transform", "src", "-o", "out"], { cwd });
    assert.equal(code, 1);
    assert.match(stderr, /src\/a\.tsx:2:\d+: error[^]*src\/b\.tsx is a binary file[^]*1 file into out; 2 failed/);
    assert.deepEqual(readdirSync(join(cwd, "out")), ["c.js", "c.js.map"]);

    const json = await viv(["transform", "gone.tsx", "src", "--json"], { cwd });
    assert.equal(json.code, 2);
    const verdicts = JSON.parse(json.stdout).map(({ file, ok }) => `${file} ${ok}`);
    assert.deepEqual(verdicts, ["gone.tsx false", "src/a.tsx false", "src/b.tsx false", "src/c.tsx true"]);
  });

  test("never overwrites an input, by any name, nor one output with another", async () => {
    const text = "export const el = <p />;\n";
    const cwd = folder({ "src/a.js": text, "src/a.tsx": APP, "two/b.ts": "export {};", "two/b.tsx": APP });
    symlinkSync("src/a.js", join(cwd, "soft.js"));
    linkSync(join(cwd, "src/a.js"), join(cwd, "hard.js"));
    for (const args of ["src/a.js -o src/a.js", "src/a.js -o soft.js", "src/a.js -o hard.js", "src -o src"]) {
      const { code, stderr } = await viv(["transform", ...args.split(" ")], { cwd });
      assert.equal(code, 2, args);
      assert.match(stderr, /is an input/);
    }
    const imported = folder({ "App.tsx": 'import "./a.js";\nexport default () => null;', "a.js": text });
    assert.equal((await viv(["transform", "App.tsx", "--profile=react", "-o", "a.js"], { cwd: imported })).code, 2);
    assert.deepEqual([read(cwd, "src/a.js"), read(imported, "a.js")], [text, text]);
    assert.match((await viv(["transform", "two", "-o", "out"], { cwd })).stderr, /both be written to out\/b\.js/);
  });

  test("reads UTF-16 and a BOM like UTF-8, and other encodings only when told", async () => {
    const little = Buffer.from(`\uFEFF${APP}`, "utf16le");
    const big = Buffer.from(little).swap16();
    const forms = {
      utf8: APP,
      bom: `\uFEFF${APP}`,
      little,
      big,
      bareLittle: little.subarray(2),
      bareBig: big.subarray(2),
    };
    const cwd = folder(Object.fromEntries(Object.entries(forms).map(([name, bytes]) => [`${name}/App.tsx`, bytes])));
    const results = JSON.parse((await viv(["transform", ".", "--json"], { cwd })).stdout);
    assert.equal(results.length, 6);
    for (const { file, ...result } of results) assert.deepEqual(result, plain(transformer.transform(APP)), file);

    const input = Buffer.from('\nexport const price = "\x805";', "latin1");
    assert.match((await viv(["transform", "-"], { input })).stderr, /not UTF-8 or UTF-16 \(see line 2\).*--encoding/);
    assert.match((await viv(["transform", "-", "--encoding", "windows-1252"], { input })).stdout, /"€5"/);
  });

  test("with a profile, follows local imports into one result", async () => {
    const cwd = folder({
      "app/App.tsx": 'import { Card } from "../parts";\nimport "./look.css";\nexport default () => <Card />;',
      "app/look.css": '@import "./base.css";',
      "app/base.css": "p { color: red }",
      "lib/title.ts": 'export default "Hello";',
      "parts/index.ts": 'export * from "./Card.js";',
      "parts/Card.tsx": 'import title from "@/lib/title";\nexport const Card = () => <p>{title}</p>;',
    });
    const result = JSON.parse(
      (await viv(["transform", "app/App.tsx", "--profile", "react", "--json"], { cwd })).stdout,
    );
    assert.deepEqual(result.diagnostics, []);
    assert.equal(result.formatVersion, 2);
    assert.equal(
      result.filenames.join(" "),
      "app/App.tsx app/base.css app/look.css lib/title.ts parts/Card.tsx parts/index.ts",
    );

    const confined = await viv(["transform", "App.tsx", "--profile", "react", "--json"], { cwd: join(cwd, "app") });
    assert.deepEqual([confined.code, confined.stdout], [1, ""]);
    assert.match(confined.stderr, /App\.tsx imports \.\.\/parts, which is outside/);
  });
});

describe("viv check", { concurrency: 2 }, () => {
  test("lists the imports and capabilities", async () => {
    const { code, stdout } = await viv(["check", "App.tsx"], { cwd: folder({ "App.tsx": APP }) });
    assert.equal(code, 0);
    assert.equal(stdout, "App.tsx: ok\n  imports:      react (useState)\n  capabilities: orders.list\n");
  });

  test("shows a code frame, and holds imports to a profile when given one", async () => {
    const cwd = folder({ "Bad.tsx": BROKEN, "Net.tsx": 'import pad from "left-pad";\nexport default () => pad();' });
    const { code, stdout } = await viv(["check", "."], { cwd });
    assert.equal(code, 1);
    assert.match(stdout, /^Bad\.tsx:2:17: error\[.*\n.*\n> 2 \|   const total = ;\n.*\^[^]*2 files checked, 1 failed/);
    const held = await viv(["check", "Net.tsx", "--profile", "react"], { cwd });
    assert.equal(held.code, 1);
    assert.match(held.stdout, /^Net\.tsx:1:\d+: error.*left-pad/);
  });
});

describe("the command line", { concurrency: 2 }, () => {
  test("has --help and --version", async () => {
    assert.equal((await viv(["--version"])).stdout.trim(), JSON.parse(read(root, "package.json")).version);
    const { code, stdout } = await viv(["--help"]);
    assert.equal(code, 0);
    for (const name of ["transform", "check", "dev", "render", "serve"])
      assert.match(stdout, new RegExp(`\n  ${name} `));
    assert.equal((await viv([])).code, 2);
  });

  const cwd = folder({ "App.tsx": APP, "logo.png": PNG, "empty/.keep": "", "mock.json": '{ "Bad Name": 1 }' });
  for (const [args, exit, message] of [
    ["check gone.tsx", 2, /cannot read gone\.tsx: no such file/],
    ["check logo.png", 1, /logo\.png is a binary file/],
    ["check empty", 2, /empty holds no/],
    ["check", 2, /name a file/],
    ["transform App.tsx --jsno", 2, /unknown flag --jsno; did you mean --json/],
    ["transform App.tsx --out", 2, /--out needs a value/],
    ["transform App.tsx empty", 2, /several inputs need --out/],
    ["transform App.tsx --profile vue", 2, /--profile must be .* not "vue"/],
    ["trnasform", 2, /unknown command trnasform; did you mean transform/],
    ["serve --port 70000", 2, /--port must be a whole number from 0 to 65535/],
    ["dev gone.tsx", 2, /cannot read gone\.tsx/],
    ["render App.tsx -o App.tsx", 2, /App\.tsx is an input/],
    ["render App.tsx --browser ./gone", 2, /no browser at \.\/gone/],
    ["render App.tsx --mock mock.json", 2, /mock\.json: .*Bad Name/],
  ]) {
    test(`answers "viv ${args}" with one line`, async () => {
      const { code, stdout, stderr } = await viv(args.split(" "), { cwd });
      assert.match(stderr, /^error: .*\n$/);
      assert.match(stderr, message);
      assert.deepEqual([code, stdout, existsSync(join(cwd, "App.png"))], [exit, "", false]);
    });
  }

  test("uses colour only on a terminal, and shows progress once a batch is long", async () => {
    // Stands in for a terminal, and for a clock on which each file takes a second.
    const pretend = (code) => ["--import", `data:text/javascript,${code}`, VIV, "check", "."];
    const terminal = pretend("process.stdout.isTTY = true");
    const slow = pretend("let now = 0; performance.now = () => (now += 1000)");
    const files = folder(Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [`${name}.tsx`, BROKEN])));
    const run = (args, env) => launch(process.execPath, args, { cwd: files, env: { TERM: "xterm", ...env } }).exited;
    assert.ok((await run(terminal)).stdout.includes("\x1b[31merror"));
    assert.ok(!(await run(terminal, { NO_COLOR: "1" })).stdout.includes("\x1b"));
    const piped = await run(slow);
    assert.ok(!(piped.stdout + piped.stderr).includes("\x1b"));
    assert.match(piped.stderr, /^\d of 5 files\n/);
  });
});
