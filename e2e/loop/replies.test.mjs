// A model's reply is applied to the screen whole or not at all.
import assert from "node:assert/strict";
import { COUNTER, screenSuite } from "../screen/suite.mjs";
import { block, changesetOf } from "./support.mjs";

const PAGE = `const Title = () => <h1>One</h1>;
const Note = () => <p>Two</p>;
export default function App() {
  return <main><Title /><Note /></main>;
}
`;

const state = (screen) => screen.page.run(() => [sandbox.source, sandbox.canUndo]);

function openReply(screen) {
  return screen.page.run(() => {
    const { readable, writable } = new TransformStream();
    self.stream = { writer: writable.getWriter(), abort: new AbortController() };
    stream.outcome = sandbox
      .applyReply(readable, { signal: stream.abort.signal })
      .catch(({ name, data }) => ({ name, data }));
  });
}
const write = (screen, text) => screen.page.run((chunk) => stream.writer.write(chunk), text);

screenSuite((test) => {
  for (const worker of [false, true]) {
    test(`it keeps the state, and is one step${worker ? ", through a worker" : ""}`, { worker }, async (screen) => {
      await screen.render(COUNTER);
      await screen.press("button");
      const { source, diff, prose } = await screen.sandbox.applyReply(
        `Renamed.\n${block("Count {count}", "Sum {count}")}`,
      );
      assert.deepEqual(
        [source, prose, await screen.text()],
        [COUNTER.replace("Count {", "Sum {"), "Renamed.", "Sum 1"],
      );
      assert.match(diff, /^\+.*Sum/m);
      const error = await screen.sandbox
        .applyReply({ command: "update", old_str: "Count {", new_str: "" })
        .catch((it) => it);
      assert.deepEqual([error.code, error.data.diagnostics[0].code], [-32602, "reply-not-found"]);
      assert.equal((await screen.sandbox.undo()).source, COUNTER);
    });
  }

  test("each whole block of a stream shows, and the end is one step", async (screen) => {
    await screen.render(PAGE);
    await openReply(screen);
    await write(screen, `${block("One", "1")}<<<<<<< SEARCH\nTwo\n=======\n2`);
    await screen.waitForText("main", "1Two");
    assert.equal((await screen.endStream("\n>>>>>>> REPLACE")).source, PAGE.replace("One", "1").replace("Two", "2"));
    await screen.sandbox.undo();
    assert.deepEqual(await state(screen), [PAGE, false]);
  });

  test("a failure or an abort goes back to where the reply began", async (screen) => {
    await screen.render(PAGE);
    const endings = [
      [() => screen.endStream(block("Three", "3")), "reply-not-found"],
      [() => screen.endStream(block("<p>Two</p>", "<p>{missing}</p>")), "runtime"],
      [() => screen.endStream("<<<<<<< SEARCH\nTwo"), "reply-unfinished"],
      [() => screen.page.run(() => (stream.abort.abort(), stream.outcome)), "AbortError"],
    ];
    for (const [end, cause] of endings) {
      await openReply(screen);
      await write(screen, block("One", "1"));
      await screen.waitForText("main", "1Two");
      const { name, data } = await end();
      assert.match(data?.diagnostics[0].code ?? name, new RegExp(cause));
      assert.deepEqual([await screen.text(), ...(await state(screen))], ["OneTwo", PAGE, false]);
    }
  });

  test("a reply of whole files needs no source, and a lone text may gain a file", async (screen) => {
    await screen.sandbox.applyReply(`Here:\n\`\`\`tsx\n${PAGE}\`\`\``);
    const reply = `\`\`\`ts file="word.ts"\nexport default "Far";\n\`\`\`\nApp.tsx\n${block("const Title = () => <h1>One</h1>;", 'import word from "./word";\nconst Title = () => <h1>{word}</h1>;')}`;
    const { source } = await screen.sandbox.applyReply(reply);
    assert.deepEqual(
      [Object.keys(source.files), source.entry, await screen.text()],
      [["App.tsx", "word.ts"], "App.tsx", "FarTwo"],
    );
  });

  test("render refuses a part of the file, and takes a whole program that has such a comment", async (screen) => {
    await screen.render(PAGE);
    const part =
      "// ... existing code ...\nexport default function App() {\n  return <main><Note /><Title /></main>;\n}\n";
    const refusal = await screen.refused(part);
    assert.deepEqual([refusal.code, refusal.text.trim()], ["partial-answer", "// ... existing code ..."]);
    assert.match(refusal.message, /applyReply/);
    await screen.openStream();
    assert.equal((await screen.endStream(block("One", "1"))).error.data.diagnostics[0].code, "partial-answer");
    await screen.sandbox.applyReply(part);
    assert.equal(await screen.text(), "TwoOne");
    await screen.render(`// ... rest of the code is as before\n${COUNTER}`);
    assert.equal(await screen.text(), "Count 0");
  });

  test("a page takes a reply too", { profile: "html" }, async (screen) => {
    await screen.render("<main>\n  <h1>One</h1>\n  <input>\n  <p>Two</p>\n</main>\n");
    const part = "<main>\n  <h1>1</h1>\n  <!-- rest unchanged -->\n</main>\n";
    assert.equal((await screen.refused(part)).code, "partial-answer");
    const { source } = await screen.sandbox.applyReply(`\`\`\`html\n${part}\`\`\``);
    assert.equal(source, "<main>\n  <h1>1</h1>\n  <input>\n  <p>Two</p>\n</main>\n");
  });

  test("a changeset's other patches are the host's, and their failure takes the screen back", async (screen) => {
    await screen.render(PAGE);
    const schema = [{ op: "entity.remove", entity: "note", explanation: "Unused" }];
    const changeset = changesetOf("screen", PAGE, PAGE.replace("One", "1"), { schema });
    const outcomes = await screen.page.run(async (given) => {
      const attempt = (options) =>
        sandbox.applyChangeset(given, options).then(
          ({ prose }) => prose,
          (error) => error.data?.diagnostics[0].code ?? error.message,
        );
      const taken = [];
      const refused = [
        await attempt({}),
        await attempt({ artifactId: "other" }),
        await attempt({ onPatches: () => Promise.reject(new Error("down")) }),
      ];
      return [
        ...refused,
        sandbox.source,
        await attempt({ artifactId: "screen", onPatches: (it) => taken.push(it) }),
        taken,
      ];
    }, changeset);
    assert.deepEqual(outcomes, [
      "changeset-host-patches",
      "changeset-artifact",
      "down",
      PAGE,
      "Reword",
      [{ schema, data: [] }],
    ]);
    assert.equal(await screen.text(), "1Two");
  });

  test("the edit tool tells a model what does not fit", async (screen) => {
    await screen.render(PAGE);
    const [made, refused] = await screen.page.run(
      async (edits) => {
        const tool = (await import("vivarium-oxc/ai")).editUiTool({ sandbox });
        return Promise.all([tool.execute({ edits }), tool.execute({ edits })]);
      },
      block("<h1>One</h1>", "<h1>1</h1>"),
    );
    assert.deepEqual([made, refused.ok], [{ ok: true }, false]);
    assert.match(refused.diagnostics, /reply-not-found[^]*<h1>1<\/h1>/);
  });
});
