// Whether a reply, an outline and a check cost time in proportion to what they are given.
import { withPage } from "./lib/page.mjs";
import { atMost, progress, runAlone } from "./lib/summary.mjs";

const many = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");
const component = (n, title = "Card") =>
  `function Card${n}({ value }) {\n  const share${n} = value / ${n + 1};\n  return (\n    <section>\n      <h2>${title} ${n}</h2>\n      <p>{share${n}}</p>\n    </section>\n  );\n}\n\n`;

/** Each changes the heading of every fourth component. */
const FORMS = {
  "search and replace": (n) =>
    `<<<<<<< SEARCH\n      <h2>Card ${n}</h2>\n=======\n      <h2>Tile ${n}</h2>\n>>>>>>> REPLACE\n`,
  "a diff": (n) =>
    `@@ ... @@\n     <section>\n-      <h2>Card ${n}</h2>\n+      <h2>Tile ${n}</h2>\n       <p>{share${n}}</p>\n`,
  "a file with gaps": (n) => `${component(n, "Tile")}// ... existing code ...\n\n`,
};

const least = (times) => Math.min(...times);

async function replies() {
  const transformer = await (await import("../dist/transform.js")).createTransformer();
  return Object.entries(FORMS).flatMap(([name, block]) => {
    const [small, large] = [200, 2000].map((count) => {
      const source = many(count, component);
      const reply = many(count / 4, (n) => block(n * 4));
      const expected = many(count, (n) => component(n, n % 4 ? "Card" : "Tile"));
      const time = () => {
        const start = performance.now();
        const result = transformer.applyReply({ source, reply });
        const ms = performance.now() - start;
        if (result.source.trim() !== expected.trim())
          throw new Error(`${name} went wrong: ${result.diagnostics[0]?.message}`);
        return ms;
      };
      return least(Array.from({ length: 9 }, time));
    });
    return [
      { name: `${name}: 50 changes in 200 components`, value: small, unit: "ms" },
      atMost({ name: `${name}: time for 10 times as much`, value: large / small, unit: "x" }, 15),
    ];
  });
}

/** In the page. Five elements make a row, and lists are too short to be folded. */
async function look(elements) {
  const { mountSandbox } = await import("vivarium-oxc");
  const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
  const source = `const tree = (count, name) => count <= 5
      ? <li key={name}><b>Row {name}</b><i>Open</i><input aria-label="Note" /><button>Edit</button></li>
      : <div key={name}>{Array.from({ length: 10 }, (_, at) => tree(count / 10, name + at))}</div>;
    export default () => tree(${elements}, "");`;
  const sandbox = mountSandbox(document.querySelector("#box"), {
    profile,
    requestTimeoutMs: 1e6,
    loopGuardMs: 1e6,
    watchdog: false,
  });
  await sandbox.render(source);
  const time = async (times, work) => {
    let best = Infinity;
    for (let round = 0; round < times; round++) {
      const start = performance.now();
      await work();
      best = Math.min(best, performance.now() - start);
    }
    return best;
  };
  const times = {
    "outline, all of it": await time(3, () => sandbox.outline({ maxChars: 1e7 })),
    findings: await time(3, () => sandbox.findings()),
  };
  await sandbox.requestUnmount();
  times.check = await time(
    1,
    async () => (await sandbox.check(source)).ok || Promise.reject(new Error("The check failed.")),
  );
  sandbox.destroy();
  return times;
}

export default async function loop() {
  const rows = await replies();
  const sizes = [500, 5000, 50_000];
  const times = [];
  for (const size of sizes) {
    progress(`${size} elements`);
    times.push(await withPage((page) => page.run(look, size)));
  }
  for (const name of Object.keys(times[0])) {
    rows.push(...sizes.map((size, at) => ({ name: `${name}: ${size} elements`, value: times[at][name], unit: "ms" })));
    rows.push(
      atMost({ name: `${name}: time for 100 times as much`, value: times[2][name] / times[0][name], unit: "x" }, 150),
    );
  }
  return {
    title: "Replies, outlines and checks",
    method:
      "A reply changes every fourth component of one file, in Node. The screens are generated, and are looked at in " +
      "Chromium. Each time is the least of several runs, but a check runs once.",
    unfair: "A check has a fixed cost, for its frame and its waits, which makes its ratio smaller.",
    rows,
  };
}

await runAlone(import.meta.url, loop);
