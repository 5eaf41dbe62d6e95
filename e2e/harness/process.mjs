// Browsers never keep a test process alive, and never outlive it. Whatever waits on one does so through `within`.
import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** How long any one step may take. It is long because it only matters when something is broken. */
export const PATIENCE_MS = Number(process.env.VIV_PATIENCE_MS ?? 120_000);

// The shell leads a process group of its own. Its input ends when this process does, however that happens.
const KEEPER = `"$@" & exec >&- 2>&- 3>&- 4>&-; read _
trap "" TERM; kill -TERM 0; sleep 1; rm -rf "$HOME"; kill -KILL 0`;

/** A new folder to be a program's home. `start` removes it. */
export const newHome = () => mkdtempSync(join(tmpdir(), "vivarium-"));

/**
 * Starts a program in a throwaway home.
 * @param {string} program
 * @param {string[]} args
 * @param {{ home?: string, env?: Record<string, string> }} [options]
 */
export function start(program, args, { home = newHome(), env } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^XDG_|_proxy$/i.test(name));
  const child = spawn("sh", ["-c", KEEPER, "sh", program, ...args], {
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe", "pipe"],
    env: { ...Object.fromEntries(inherited), ...env, HOME: home },
  });
  child.unref();
  for (const stream of child.stdio) stream.on("error", () => {}).unref();
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      log = (log + chunk).slice(-4000);
      if (process.env.VIV_BROWSER_LOG) process.stderr.write(chunk);
    });
  }
  let ended = false;
  child.stderr.on("close", () => (ended = true));
  /** Polls `probe` with the program's output, and fails with that output if the program ends first. */
  const ready = (probe) =>
    until(
      () => {
        if (ended) throw new Error(`${program} ended as it started:\n${log}`);
        return probe(log);
      },
      `${program} to start`,
      PATIENCE_MS,
    );
  return { child, ready, stop: () => child.stdin.destroy() };
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {string} what
 * @returns {Promise<T>}
 */
export function within(promise, what, ms = PATIENCE_MS) {
  const late = new Error(`Waited ${ms} ms for ${what}`);
  let timer;
  const deadline = new Promise((_, reject) => (timer = setTimeout(reject, ms, late)));
  return Promise.race([promise, deadline]).finally(() => clearTimeout(timer));
}

/**
 * Calls `probe` until it gives something truthy, and returns that.
 * @template T
 * @param {() => T | Promise<T>} probe
 * @returns {Promise<T>}
 */
export async function until(probe, what = String(probe), ms = PATIENCE_MS / 4) {
  const deadline = Date.now() + ms;
  for (let pause = 10; ; pause = Math.min(pause * 1.5, 200)) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Waited ${ms} ms for ${what}`);
    await sleep(pause);
  }
}

/** @returns {Promise<number>} */
export function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}
