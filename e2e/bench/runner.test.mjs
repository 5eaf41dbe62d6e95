// The benchmark runner, on the one benchmark that involves no clock.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/run.mjs";

const bench = (...args) => spawnSync(process.execPath, [join(root, "bench/run.mjs"), ...args], { encoding: "utf8" });

test("it prints a table, writes JSON and a chart, and --check follows the targets", (t) => {
  const out = mkdtempSync(join(tmpdir(), "vivarium-bench-"));
  t.after(() => rmSync(out, { recursive: true }));
  const { status, stdout, stderr } = bench("size", "--no-build", "--check", "--markdown", "--out", out);
  assert.match(stdout, /^\| wasm \| [\d,]+ KB \| at most 350: (met|MISSED) \|$/m, stderr);

  const { formatVersion, machine, reports } = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
  assert.equal(formatVersion, 1);
  assert.match(machine, /\d+ cores/);
  assert.equal(status, reports[0].rows.some(({ pass }) => pass === false) ? 1 : 0);
  assert.match(readFileSync(join(out, "results.svg"), "utf8"), /^<svg [^]*host and guest JavaScript/);
});

test("bad use is named before anything is built", () => {
  const cases = [
    [["pixel"], /no benchmark "pixel"/],
    [["--fast"], /--fast/],
    [["--rounds", "0"], /--rounds takes/],
    [["--file", "missing.tsx"], /missing\.tsx does not exist/],
    [["project", "--dist", "missing"], /missing holds no build/],
    [["size", "--dist", join(root, "dist")], /--dist needs the name/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = bench(...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
