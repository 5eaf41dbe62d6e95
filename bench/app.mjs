// An app of median size as it is checked in, cold to pixels, against Vite's dev server from its start.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { dist } from "../scripts/lib/entries.mjs";
import { root } from "../scripts/lib/run.mjs";
import { launchBare } from "./lib/browser.mjs";
import { atLeast, progress, runAlone } from "./lib/summary.mjs";
import { ratio, timed } from "./pixels/samples.mjs";
import { serveSite } from "./pixels/server.mjs";
import { buildVivarium } from "./pixels/site.mjs";
import { INSERTION, REVISION } from "./pixels/subjects.mjs";
import { makeApp, PACKAGES } from "./project/checked-in.mjs";
import { EDITED } from "./project/generate.mjs";

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function app({ quick, rounds = quick ? 1 : 5 } = {}) {
  const site = await buildVivarium(dist);
  site.set("/cold-vite.js", readFileSync(new URL("project/cold-vite.js", import.meta.url)));
  const [server, browser] = [await serveSite(site), launchBare()];
  const rows = [];
  try {
    for (const version of [3, 4]) {
      const source = makeApp(version);
      const vite = await prepareVite(source, version);
      const plans = {
        Vivarium: { contender: "/vivarium/main.js" },
        Vite: { contender: "/cold-vite.js", options: vite.url },
      };
      const samples = { Vivarium: [], Vite: [] };
      // The first round is not counted: the system reads every file in it.
      for (let round = 0; round <= rounds; round++) {
        for (const [name, plan] of Object.entries(plans)) {
          progress(`app: Tailwind ${version}, round ${round} of ${rounds}, ${name}`);
          const whole = { ...plan, source, edited: `src/${EDITED}`, placeholder: REVISION, place: INSERTION };
          const { error, first } = await browser.visit(server.url, server.expect(whole)).finally(vite.stop);
          if (error) throw new Error(`${name} could not draw: ${error}`);
          if (round) samples[name].push(first);
        }
      }
      vite.close();
      const label = `Tailwind ${version}`;
      rows.push(timed(`${label}: Vivarium`, samples.Vivarium), {
        ...timed(`${label}: Vite`, samples.Vite),
        stages: {},
      });
      rows.push(atLeast(ratio(`${label}: Vite / Vivarium`, samples.Vite, samples.Vivarium), 2));
    }
  } finally {
    browser.stop();
    server.close();
  }
  const texts = Object.values(makeApp(3).files);
  return {
    title: "An app as it is checked in",
    method:
      `A generated app of ${texts.length} files and ${Math.round(texts.join("").length / 1000)} KB, with an index.html, ` +
      "a router, react-query, lucide-react and its own Tailwind theme. Vivarium is timed from a blank page with empty " +
      "caches. Vite is timed from the start of its process, with its packages installed and none of them optimised yet. " +
      `The clock stops at the presented frame. Medians of ${rounds} interleaved rounds.`,
    unfair: [
      "To Vivarium: Vite's packages are installed already, and a second start of Vite would find its own cache.",
      "To Vite: it serves React's development build, and shares the machine's cores with the browser.",
    ],
    rows,
  };
}

/** Writes the app to a folder. A request to `url` starts Vite there, and is answered with its address. */
async function prepareVite({ files }, version) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "vivarium-app-")));
  const place = (path) => (mkdirSync(dirname(join(folder, path)), { recursive: true }), join(folder, path));
  for (const [path, text] of Object.entries(files))
    writeFileSync(place(path), text.replace(REVISION, "0").replace(INSERTION, ""));
  const link = (name, home) =>
    symlinkSync(join(root, home, "node_modules", name), place(`node_modules/${name}`), "junction");
  for (const name of PACKAGES) link(name, ".");
  for (const name of ["vite", "@vitejs/plugin-react", "@tailwindcss/vite"]) link(name, "bench");
  link("tailwindcss", version === 3 ? "." : "bench");

  let child;
  const starter = createServer((_, response) => {
    child = spawn(process.execPath, ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0"], {
      cwd: folder,
      env: { ...process.env, NO_COLOR: "1" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    child.stdout.on("data", (line) => {
      const [url] = /http:\S+/.exec(line) ?? [];
      if (url) response.setHeader("Access-Control-Allow-Origin", "*").end(url);
    });
  });
  await once(starter.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${starter.address().port}/`,
    async stop() {
      if (child?.kill("SIGKILL")) await once(child, "close");
      rmSync(join(folder, "node_modules/.vite"), { recursive: true, force: true });
    },
    close() {
      starter.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}

await runAlone(import.meta.url, app);
