// Runs Vite's dev server on a project in a temporary folder, set up as its own React template is, with Tailwind.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { createServer } from "vite";
import { root } from "../../scripts/lib/run.mjs";
import { INSERTION, REVISION } from "../pixels/subjects.mjs";
import { EDITED } from "./generate.mjs";

const SCAFFOLD = {
  "package.json": '{ "type": "module" }',
  "index.html": '<!doctype html><div id="root"></div><script type="module" src="/src/main.tsx"></script>',
  "src/index.css": '@import "tailwindcss" source(".");',
  "src/main.tsx": `import { createRoot } from "react-dom/client";
import "./index.css";
import App from "./App";
createRoot(document.getElementById("root")!).render(<App />);`,
};
/** React and the icons are the very packages that the profile is built from. */
const PACKAGES = { react: ".", "react-dom": ".", "lucide-react": ".", tailwindcss: "bench" };

/** @typedef {import("./generate.mjs").Project} Project */

/** @param {Project} project */
export async function startVite(project) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "vivarium-vite-")));
  /** @type {(path: string, contents: string) => void} */
  const write = (path, contents) => {
    const file = join(folder, path);
    if (existsSync(file) && readFileSync(file, "utf8") === contents) return;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents);
  };
  /** @param {Project} next */
  const writeProject = ({ files }) => {
    for (const [path, source] of Object.entries(files))
      write(`src/${path}`, source.replace(REVISION, "0").replace(INSERTION, ""));
  };
  for (const [path, contents] of Object.entries(SCAFFOLD)) write(path, contents);
  writeProject(project);
  mkdirSync(join(folder, "node_modules"));
  for (const [name, home] of Object.entries(PACKAGES))
    symlinkSync(join(root, home, "node_modules", name), join(folder, "node_modules", name), "junction");

  /** Writes the edited file, and answers with the time at which it did. */
  const edit = async (request, response) => {
    const contents = await text(request);
    const since = performance.timeOrigin + performance.now();
    writeFileSync(join(folder, "src", EDITED), contents);
    response.setHeader("Access-Control-Allow-Origin", "*").end(JSON.stringify(since));
  };
  const editor = { name: "editor", configureServer: ({ middlewares }) => void middlewares.use("/__edit", edit) };
  const server = await createServer({
    root: folder,
    configFile: false,
    logLevel: "warn",
    plugins: [react(), tailwind(), editor],
    server: { host: "127.0.0.1", port: 0 },
  });
  await server.listen();

  return {
    url: server.resolvedUrls.local[0],
    /** Goes to a project's first revision, and drops every transformed file. */
    reset(/** @type {Project} */ next) {
      writeProject(next);
      server.environments.client.moduleGraph.invalidateAll();
    },
    async close() {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}
