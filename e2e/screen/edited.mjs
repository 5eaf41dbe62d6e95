// For tests of what an edit keeps: a source that is changed step by step, and a log that its code writes.
import assert from "node:assert/strict";

const PRELUDE = "const note = (line) => (self.log ??= []).push(line);";

/** Renders `first`, a text or its files. Each of those has `note(line)`, which writes to the frame's log. */
export async function open(screen, first) {
  const isOne = typeof first === "string";
  const files = isOne ? { "App.tsx": first } : { ...first };
  for (const name in files) if (/\.[jt]sx?$/.test(name)) files[name] = PRELUDE + files[name];
  const render = (options) => screen.render(isOne ? files["App.tsx"] : { files }, options);
  await render();
  return {
    render,
    /** Replaces each text with the one after it, wherever it is. Resolves to the messages about dropped state. */
    async edit(...texts) {
      for (let at = 0; at < texts.length; at += 2) {
        const name = Object.keys(files).find((each) => files[each].includes(texts[at]));
        assert.ok(name, `No file has ${texts[at]}`);
        files[name] = files[name].replace(texts[at], () => texts[at + 1]);
      }
      const { diagnostics } = await render();
      return diagnostics.filter(({ code }) => code === "state-dropped").map(({ message }) => message);
    },
    /** The lines that have been noted since the last call. */
    async notes() {
      await screen.idle();
      return screen.page.inFrame(() => self.log?.splice(0) ?? []);
    },
    /** Which lines go on being noted, once each of `awaited` has come twice. */
    async ticking(...awaited) {
      await screen.page.inFrame(() => void (self.log = []));
      await screen.page.waitInFrame(
        (lines) => lines.every((line) => self.log.filter((each) => each === line).length > 2),
        awaited,
      );
      return screen.page.inFrame(() => [...new Set(self.log)].sort());
    },
  };
}

/** Grants `ask`, whose calls stay open until `answer`. */
export async function grantAsk(screen) {
  await screen.page.run(() => {
    self.asked = [];
    const handler = (params, { signal }) => new Promise((go) => self.asked.push({ params, signal, go }));
    self.registry.grant({ name: "ask", description: "Asks" }, handler);
  });
  return {
    async calls(count) {
      await screen.page.waitFor((least) => self.asked.length >= least, count);
      return screen.page.run(() => self.asked.map(({ params, signal }) => (signal.aborted ? `${params}!` : params)));
    },
    answer: () => screen.page.run(() => self.asked.forEach(({ params, go }) => go(`${params} answered`))),
  };
}
