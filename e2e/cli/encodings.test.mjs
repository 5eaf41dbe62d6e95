// What the command and the service make of bytes. The expected characters are those of the Encoding standard's tables.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { post } from "./contract.mjs";
import { folder, startViv, viv } from "./support.mjs";

const hex = (digits) => Buffer.from(digits, "hex");
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
/** A source whose second line has a string of this text, or of these bytes. */
const source = (inner) => join('// A label\nexport const label = "', inner, '";\n');
const utf16le = (text) => Buffer.from(String(text), "utf16le");
const utf16be = (text) => utf16le(text).swap16();
const utf32le = (text) => Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);
const utf32be = (text) => utf32le(text).swap32();

/** 状态 in GBK, which is also two characters of UTF-8. */
const TWO_WAYS = hex("d7b4ccac");
const CHINESE = "订单状态已经更新".repeat(40);

async function transform(input, flags = "") {
  const { code, stdout, stderr } = await viv(["transform", "-", ...flags.split(" ").filter(Boolean)], { input });
  return { code, label: /label = "(.*)"/.exec(stdout)?.[1], stderr };
}

/** Transforms a folder in one run, and gives each file's string or error. */
async function transformAll(files, ...flags) {
  const cwd = folder(Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${name}.ts`, bytes])));
  const { stdout, stderr } = await viv(["transform", ".", "--json", ...flags], { cwd });
  const outcome = ({ file, code, error }) => [file.slice(0, -3), error ?? /label = "(.*)"/.exec(code)[1]];
  return { labels: Object.fromEntries(JSON.parse(stdout).map(outcome)), stderr };
}

describe("the command", { concurrency: 2 }, () => {
  test("reads each form of Unicode with no flag", async () => {
    for (const label of ["Café 😀 注文", CHINESE, "一一 ".repeat(40), "a\0b \uFFFD"]) {
      const text = String(source(label));
      const files = { utf8: text, utf8Marked: `\uFEFF${text}`, little: utf16le(text), big: utf16be(text) };
      for (const encode of [utf16le, utf16be, utf32le, utf32be]) files[encode.name] = encode(`\uFEFF${text}`);
      const labels = Object.fromEntries(Object.keys(files).map((name) => [name, label]));
      assert.deepEqual(await transformAll(files), { labels, stderr: "" });
    }
  });

  for (const [encoding, bytes, label] of [
    ["windows-1252", "8093e994", "€“é”"],
    ["latin1", "80e9", "€é"],
    ["windows-1251", "c7e0eae0e7", "Заказ"],
    ["iso-8859-16", "aaa4", "Ș€"],
    ["gbk", "b6a9b5a5a2e3", "订单€"],
    ["GB18030", "95328236", "𠀀"],
    ["big5", "ad71b3e68740", "訂單䏰"],
    ["euc-kr", "c1d6b9ae8c63", "주문똠"],
    ["shift_jis", "955c8ea6", "表示"],
    ["euc-jp", "c9bdbca8", "表示"],
  ]) {
    test(`reads ${encoding} when it is named`, async () => {
      assert.deepEqual(await transform(source(hex(bytes)), `--encoding ${encoding}`), { code: 0, label, stderr: "" });
    });
  }

  test("reads Chinese as UTF-16 when that is named, in a source and in an import with nothing else", async () => {
    for (const encode of [utf16le, utf16be]) {
      const cwd = folder({
        "App.tsx": encode(`import text from "./a.txt";\nexport default () => <p title="${CHINESE}">{text}</p>;`),
        "a.txt": encode(CHINESE),
      });
      const flags = ["--json", "--profile=react", `--encoding=${encode.name.replace("16", "-16")}`];
      const { stdout, stderr } = await viv(["transform", "App.tsx", ...flags], { cwd });
      const { files } = JSON.parse(stdout).source;
      assert.deepEqual([stderr, files["a.txt"], files["App.tsx"].includes(CHINESE)], ["", CHINESE, true]);
    }
  });

  test("stops at a file that reads two ways, shows both, and takes either", async () => {
    assert.deepEqual(await transform(source(TWO_WAYS), "--encoding gbk"), {
      code: 1,
      label: undefined,
      stderr:
        String.raw`error: standard input reads two ways: line 2 has "${TWO_WAYS}\";" in utf-8 and "状态\";" in gbk; ` +
        "choose with --prefer gbk or --prefer utf-8\n",
    });
    for (const [input, flags, label] of [
      [source(TWO_WAYS), "--encoding gbk --prefer gbk", "状态"],
      [source("状态"), "--encoding gbk --prefer utf-8", "状态"],
      [source(hex("1b24423e7542561b2842")), "--encoding iso-2022-jp --prefer iso-2022-jp", "状態"],
      [source("é"), "--encoding latin1 --prefer windows-1252", "Ã©"],
    ]) {
      assert.deepEqual(await transform(input, flags), { code: 0, label, stderr: "" }, flags);
    }
    assert.match((await transform(utf16le(source("a")), "--encoding utf-16be")).stderr, /^error: .*reads two ways/);
  });

  test("still reads Chinese in UTF-8 whose bytes also fit the named encoding, and says so", async () => {
    const { code, label, stderr } = await transform(source("你好"), "--encoding gbk");
    assert.deepEqual([code, label], [0, "你好"]);
    assert.match(stderr, /^warning: standard input reads two ways.*it was read as utf-8.*--prefer gbk/);
  });

  test("reads a folder of mixed encodings, and says where it did not use the one that is named", async () => {
    const files = {
      ascii: source("plain"),
      legacy: source(hex("e9")),
      marked: join("\uFEFF", source("é")),
      utf8: source("é"),
      wide: utf16le(source("é")),
    };
    const labels = { ascii: "plain", legacy: "é", marked: "é", utf8: "é", wide: "é" };
    const told = await transformAll(files, "--encoding=windows-1252");
    assert.deepEqual(told.labels, labels);
    assert.deepEqual(told.stderr.trimEnd().split("\n"), [
      "warning: marked.ts has the byte order mark of utf-8; it was read as utf-8",
      String.raw`warning: utf8.ts reads two ways: line 2 has "é\";" in utf-8 and "Ã©\";" in windows-1252; ` +
        "it was read as utf-8; choose with --prefer windows-1252 or --prefer utf-8",
      "warning: wide.ts is not windows-1252; it was read as utf-16le",
    ]);
    assert.deepEqual(await transformAll(files, "--encoding=windows-1252", "--prefer=utf-8"), { labels, stderr: "" });
  });

  for (const [what, input, flags, message] of [
    ["windows-1252", source(hex("e9")), "", /is not UTF-8 or UTF-16 \(see line 2\).*--encoding/],
    ["a bad byte after a real U+FFFD", join("// \uFFFD\r\n", source(hex("ff"))), "", /\(see line 3\)/],
    ["windows-1252 as UTF-8", source(hex("e9")), "--encoding utf-8", /is not utf-8 \(see line 2\)/],
    ["windows-1252 as Shift JIS", source(hex("e9")), "--encoding shift_jis", /is not shift_jis \(see line 2\)/],
    ["a byte that GBK lacks", source(hex("ff")), "--encoding gbk", /is not gbk \(see line 2\)/],
    ["a byte that EUC-KR lacks", source(hex("80")), "--encoding euc-kr", /is not euc-kr \(see line 2\)/],
    ["a byte that windows-874 lacks", source(hex("db")), "--encoding windows-874", /is not windows-874/],
    ["GBK that is cut short", join(source("a"), "// ", hex("b6")), "--encoding gbk", /is not gbk \(see line 3\)/],
    ["UTF-16 that is cut short", utf16le(source("a")).subarray(0, -1), "--encoding utf-16le", /is not utf-16le/],
    ["half a pair in UTF-16", utf16le(`\uFEFF${source("a")}\ud800\n`), "", /is not utf-16le \(see line 3\).*mark/],
    ["half a pair in UTF-32", utf32be(`\uFEFF${source("a")}\ud800\n`), "", /is not utf-32be \(see line 3\).*mark/],
    ["other bytes after a mark", join("\uFEFF", source(hex("e9"))), "--encoding latin1", /is not utf-8.*mark/],
    ["binary data", Buffer.from(Array.from({ length: 999 }, (_, n) => n * 7)), "--encoding latin1", /binary file/],
  ]) {
    test(`refuses ${what}`, async () => {
      const { code, label, stderr } = await transform(input, flags);
      assert.match(stderr, /^error: standard input .*\n$/);
      assert.match(stderr, message);
      assert.deepEqual([code, label], [1, undefined]);
    });
  }

  test("checks its flags in every command, even for a file that needs none", async () => {
    const cwd = folder({ "App.tsx": "export default () => null;" });
    for (const [args, message] of [
      ...["transform", "check", "dev", "render"].map((name) => [`${name} --encoding klingon`, /unknown encoding/]),
      ["check --encoding iso-2022-kr", /unknown encoding/],
      ["check --prefer utf-8", /needs --encoding/],
      ["check --encoding gbk --prefer big5", /--prefer must be utf-8 or gbk/],
    ]) {
      const { code, stderr } = await viv([...args.split(" "), "App.tsx"], { cwd });
      assert.match(stderr, message);
      assert.equal(code, 2);
    }
  });
});

describe("the service", async () => {
  const service = await startViv(["serve", "--workers=1"]);
  after(service.stop);
  const body = (inner) => join(`{ "source": "export const label = '`, inner, `';" }`);
  const send = async (bytes, charset) => {
    const { json } = await post(
      service.url,
      bytes,
      charset && { "content-type": `application/json; charset=${charset}` },
    );
    return json.error?.message ?? /label = '(.*)'/.exec(json.code)[1];
  };

  test("reads Unicode whatever the charset says, and another encoding when it is named", async () => {
    const text = String(body("Café"));
    for (const bytes of [body("Café"), join("\uFEFF", text), utf16le(text), utf16be(`\uFEFF${text}`)]) {
      for (const charset of [undefined, "UTF-8", "ISO-8859-1", "klingon"])
        assert.equal(await send(bytes, charset), "Café");
    }
    assert.equal(await send(body(hex("b6a9b5a5")), '"GBK"'), "订单");
    assert.equal(await send(body(hex("b6a9b5a5")), "windows-1252"), "¶©µ¥", "the cache tells charsets apart");
  });

  test("refuses a body that does not fit, or that reads two ways", async () => {
    assert.match(await send(body(hex("e9"))), /^The body is not UTF-8 or UTF-16 \(see line 1\)/);
    assert.match(await send(body(hex("e9")), "klingon"), /the charset "klingon" is unknown/);
    assert.match(await send(body(hex("ff")), "gbk"), /^The body is not gbk/);
    assert.match(await send(body(TWO_WAYS), "gbk"), /^The body reads two ways.*状态.*Send UTF-8/);
  });
});
