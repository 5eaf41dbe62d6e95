// Anchors. Rust marks and finds the sites, and the frame tells apart the elements that one site makes.
import { type Anchor, type InstanceMark, MAX_LEVELS, type RowMark } from "../../../protocol/anchor.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import type { ElementDescriptor } from "../../../protocol/inspect.js";
import { expect } from "../../expect.js";
import { extend } from "../link/extend.js";
import { fields, list, text, whole } from "../link/validate.js";
import type { Parts } from "../parts.js";
import { expectLive } from "./context.js";
import { descriptorReader } from "./layout.js";

const numbers = (value: unknown, most: number) => list(value, most).map((each) => whole(each) ?? 0);

/** From the guest, or from a host's store. */
function readMark(value: unknown): InstanceMark {
  const { rows, way, steps, look, among } = fields(value);
  const readRow = (row: unknown) => numbers(row, 10) as RowMark;
  const [index = 0, count = 0] = numbers(among, 2);
  return {
    rows: list(rows, MAX_LEVELS).map(readRow),
    way: whole(way) ?? 0,
    steps: list(steps, MAX_LEVELS).map((row) => (row ? readRow(row) : null)),
    look: whole(look) ?? 0,
    among: [index, count],
  };
}

export async function anchor({ compiler, connection, revisions }: Parts, target: string): Promise<Anchor> {
  expect(typeof target === "string", "anchor takes a ref or an id.");
  const answer = await extend(connection).ask("mark", target);
  expectLive([target], [answer]);
  const { revision, sites } = fields(answer);
  const build = revisions.get(revision)?.build;
  const marks = build ? (await compiler.anchors(build, numbers(sites, MAX_LEVELS), []))[0] : [];
  if (!marks.length || marks.includes(null))
    throw new RpcError(INVALID_PARAMS, `Nothing in the source made "${target}", so it cannot be found again.`);
  const written = marks.map((own) => own!.map((mark) => (mark ? mark.toString(36) : "")).join("."));
  return { version: 1, sites: written, ...readMark(answer) };
}

export async function resolve(parts: Parts, given: Anchor): Promise<ElementDescriptor | null> {
  const { compiler, revisions } = parts;
  const { version, sites: written } = fields(given);
  expect(typeof version === "number" && Array.isArray(written), "resolve takes what `anchor` has given.");
  expect(version === 1, `This release reads anchors of version 1, not ${version}.`);
  const marks = list(written, MAX_LEVELS).map((own) =>
    numbers(
      text(own, 400)
        .split(".")
        .map((it) => parseInt(it, 36)),
      32,
    ),
  );
  for (;;) {
    const shown = revisions.draft ?? revisions.current;
    if (!shown) return null;
    const [, sites] = await compiler.anchors(shown.build, [], marks);
    const question = { ...readMark(given), revision: shown.id, sites: sites as number[] };
    const found = sites.includes(null) ? null : await extend(parts.connection).ask("find", question);
    if (found) return descriptorReader(parts)(found);
    if (shown === (revisions.draft ?? revisions.current)) return null;
  }
}
