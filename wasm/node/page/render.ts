// The page that `viv render` photographs.
import type { Sandbox } from "../../../bridge/host/index.js";
import type { Problem } from "../terminal.js";
import { openSandbox, show } from "./screen.js";
import type { RenderPage } from "./shared.js";

const problems = new Map<string, Problem>();
// An interval can throw the same error many times before the screenshot.
const report = (problem: Problem) => void problems.set(JSON.stringify([problem.message, problem.range]), problem);

let sandbox: Sandbox;

const viv: RenderPage = {
  async show(screen, { fullPage, timeoutMs }) {
    const options = { height: fullPage ? "auto" : "100vh", requestTimeoutMs: timeoutMs };
    document.documentElement.style.colorScheme = screen.settings.theme;
    sandbox = await openSandbox(screen.settings, options, report);
    return show(sandbox, screen, report);
  },
  // Any question will do. A frame that cannot answer is reported as a fault.
  caughtUp: async () => void (await sandbox.getSelection().catch(() => {})),
  problems: () => [...problems.values()],
  outline: () => sandbox.outline().catch(() => undefined),
  height: () => document.documentElement.scrollHeight,
};
Object.assign(window, { viv });
