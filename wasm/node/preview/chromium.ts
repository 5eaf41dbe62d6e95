// Drives the user's own Chromium over the DevTools protocol, on a pipe: no port is opened, and no package is needed.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { Failure, systemFailure } from "../failure.js";
import { isFile } from "../inputs.js";

export interface Chromium {
  send<Result>(method: string, params?: object, sessionId?: string): Promise<Result>;
  /** Resolves on the next event of this name. */
  once(method: string): Promise<void>;
  close(): Promise<void>;
}

interface Message {
  id?: number;
  method?: string;
  result?: unknown;
  error?: { message: string };
}

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

const ARGUMENTS = [
  "--headless",
  "--remote-debugging-pipe",
  "--hide-scrollbars",
  "--mute-audio",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-dev-shm-usage",
  "--disable-extensions",
  "--disable-sync",
  "--no-proxy-server",
  "--password-store=basic",
  "--use-mock-keychain",
  // Nothing that the page needs has a host name, so none is looked up.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export function findChromium(named = process.env.CHROME_PATH): string {
  const { PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programs32 } = process.env;
  const onPath = (name: string) => PATH.split(delimiter).map((folder) => join(folder, name));
  if (named) {
    const found = [named, ...onPath(named)].find(isFile);
    if (!found) throw new Failure(`there is no browser at ${named}`);
    return found;
  }
  const found = [
    ...NAMES.flatMap(onPath),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...[PROGRAMFILES, programs32, LOCALAPPDATA].flatMap((top) =>
      top ? WINDOWS_APPS.map((app) => join(top, app)) : [],
    ),
  ].find(isFile);
  if (!found) throw new Failure("no Chromium, Chrome or Edge was found; name one with --browser or CHROME_PATH");
  return found;
}

export function launchChromium(path: string): Chromium {
  const profile = mkdtempSync(join(tmpdir(), "viv-render-"));
  // Chromium refuses to start as root with its own sandbox on.
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const child = spawn(path, [...ARGUMENTS, ...asRoot, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  });
  const [, , errors, input, output] = child.stdio as unknown as [null, null, Readable, Writable, Readable];
  const waiting = new Map<number | string, (message: Message) => void>();
  let lastId = 0;
  let lastError = "";
  let unread = "";

  errors.setEncoding("utf8").on("data", (text: string) => (lastError = text.trim().split("\n").at(-1)!));
  // A closed pipe means that the browser has gone, which `ended` reports.
  for (const pipe of [input, output]) pipe.on("error", () => {});
  output.setEncoding("utf8").on("data", (text: string) => {
    const parts = text.split("\0");
    parts[0] = unread + parts[0];
    unread = parts.pop()!;
    for (const part of parts) {
      const message = JSON.parse(part) as Message;
      const key = message.id ?? message.method!;
      waiting.get(key)?.(message);
      waiting.delete(key);
    }
  });
  const ended = new Promise<Failure>((resolve) => {
    child.on("error", (error) => resolve(systemFailure(`start ${path}`, error)));
    child.on("exit", () => resolve(new Failure(`${path} exited early${lastError && `: ${lastError}`}`)));
  });
  const wait = (key: number | string) =>
    new Promise<Message>((resolve, reject) => {
      waiting.set(key, resolve);
      void ended.then(reject);
    });

  async function send<Result>(method: string, params = {}, sessionId?: string): Promise<Result> {
    input.write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const { result, error } = await wait(lastId);
    if (error) throw new Failure(`the browser refused ${method}: ${error.message}`);
    return result as Result;
  }

  return {
    send,
    once: async (method) => void (await wait(method)),
    async close() {
      const timer = setTimeout(() => child.kill("SIGKILL"), 3000);
      send("Browser.close").catch(() => {});
      await ended;
      clearTimeout(timer);
      for (const pipe of [errors, input, output]) pipe.destroy();
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
