import { statSync } from "node:fs";
import type { ServerResponse } from "node:http";
import type { Command, Flags } from "../arguments.js";
import { readConfig } from "../config.js";
import { Failure, SUCCESS } from "../failure.js";
import { isFolder, readText, STDIN } from "../inputs.js";
import { untilStopped } from "../listen.js";
import { loadProfile, loadTransformer } from "../load.js";
import type { Update } from "../page/shared.js";
import { offerMedia } from "../preview/media.js";
import { startPreview } from "../preview/server.js";
import { oneFile, previewFlags, readSettings } from "../preview/settings.js";
import { displayPath, gatherProgram, withMedia } from "../program.js";
import { gatherProject } from "../project.js";
import { createDecoder } from "../reading.js";
import { printable, printFailure, printLine, printProblem } from "../terminal.js";

const DEFAULT_PORT = 5180;
/** Polling sees a save however it is made: in place, by a rename, or on a mounted disk that sends no events. */
const POLL_MS = 50;

const flags = {
  port: {
    short: "p",
    value: "n",
    range: [0, 65535],
    help: `The port (default: ${DEFAULT_PORT}, or any if that is taken)`,
  },
  ...previewFlags,
} as const satisfies Flags;

export const dev: Command<typeof flags> = {
  summary: "Show a file or a project in the sandbox, update it on save, and show the edit context on a click",
  usage: "<file|folder> [flags]",
  flags,
  async run(values, operands) {
    const path = oneFile("dev", operands);
    if (path === STDIN) throw new Failure("viv dev watches a file, so it cannot take standard input");
    const { mock } = values;
    const config = await readConfig(values.config);
    const [transformer, profile] = await Promise.all([loadTransformer(), loadProfile(values.profile, config)]);
    /** Each path that the screen depends on, as it was just before it was read. */
    const watched = new Map<string, string>();
    const watch = (file: string) => void watched.set(file, fingerprint(file));

    function read(): Update {
      const decode = createDecoder(values);
      watched.clear();
      for (const file of mock ? [path, mock] : [path]) watch(file);
      const options = { transformer, decode, onPath: watch };
      const program = isFolder(path)
        ? gatherProject(path, options, profile)
        : gatherProgram(path, readText(path, decode), options);
      const { source, filename } = program;
      const settings = readSettings(values, decode, config);
      for (const diagnostic of transformer.transform(withMedia(program), { filename, profile }).diagnostics) {
        printProblem(process.stderr, { ...diagnostic, file: displayPath(program, diagnostic.file) });
      }
      return { title: path, source, filename, media: offerMedia(program.media), settings };
    }

    let latest = read();
    const pages = new Set<ServerResponse>();
    const send = (page: ServerResponse) => page.write(`retry: 500\ndata: ${JSON.stringify(latest)}\n\n`);
    const serve = (port: number) =>
      startPreview("dev.html", port, {
        "/events"({ socket }, page) {
          page.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
          pages.add(page);
          // An answer that waits behind another on its connection gets no `close` of its own.
          socket.once("close", () => pages.delete(page));
          send(page);
        },
      });
    const server = await (values.port === undefined ? serve(DEFAULT_PORT).catch(() => serve(0)) : serve(values.port));

    let previous = "";
    const timer = setInterval(() => {
      const now = [...watched.keys()].map(fingerprint).join();
      // An editor may empty a file, or remove it, just before it writes it: wait until it holds still.
      const still = now === previous;
      previous = now;
      if (!still || now === [...watched.values()].join()) return;
      try {
        latest = read();
        printLine(process.stdout, `Updated ${printable(path)}`);
      } catch (error) {
        printFailure(error);
        latest = { title: path, failure: (error as Failure).message };
      }
      pages.forEach(send);
    }, POLL_MS);

    const stopped = untilStopped();
    printLine(process.stdout, `Showing ${printable(path)} at ${server.url}`);
    await stopped;
    clearInterval(timer);
    server.close();
    return SUCCESS;
  },
};

function fingerprint(path: string): string {
  try {
    const stat = statSync(path, { throwIfNoEntry: false });
    return stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : "missing";
  } catch {
    return "unreadable";
  }
}
