// Tries a source in a sandbox of its own, which nobody sees.
import type { Diagnostic, SourceInput } from "../../../../wasm/js/index.js";
import { GENERATED_CODE_FAULT, RpcError } from "../../../protocol/errors.js";
import * as READY_MADE from "../../../protocol/ready-made.js";
import { expect, expectShape } from "../../expect.js";
import { CapabilityRegistry } from "../../registry.js";
import { unlessAborted } from "../../tasks.js";
import { partsOf, settle } from "../extras.js";
import { fields } from "../link/validate.js";
import { sleep } from "../link/waiting.js";
import type { Parts } from "../parts.js";
import type { CheckOptions, CheckResult, Fault, Finding, Sandbox, SandboxOptions } from "../types.js";
import { actOn, readAction } from "./act.js";
import { findings } from "./findings.js";
import { outline } from "./outline.js";

type Mount = (container: Element, options: SandboxOptions) => Sandbox;

const [DESKTOP, PHONE, HEIGHT] = [1280, 390, 800];
const MAX_STEPS = 100;
const SETTLE_MS = 3000;
const HARMLESS = ["blocked", "warning"];
const SHAPE = {
  steps: "object",
  registry: "object",
  mock: "record",
  filename: "name",
  path: "string",
  signal: "object",
} as const;

export async function check(
  live: Parts,
  mount: Mount,
  life: AbortSignal,
  source: SourceInput,
  options: CheckOptions = {},
): Promise<CheckResult> {
  expectShape(options, "the options of check", SHAPE);
  const { steps = [], filename, path } = options;
  expect(Array.isArray(steps) && steps.length <= MAX_STEPS, `steps must be a list of at most ${MAX_STEPS}.`);
  expect(!options.registry || !options.mock, "check takes a registry or a mock, and not both.");
  const moves = steps.map((step, at) => {
    const { role, name, ...action } = fields(step);
    expect(
      typeof role === "string" && typeof (name ?? "") === "string",
      `Step ${at + 1} needs a role, and may have a name.`,
    );
    return [{ role, name: name as string | undefined }, readAction(action, `Step ${at + 1}`)] as const;
  });
  const signal = options.signal ? AbortSignal.any([life, options.signal]) : life;
  signal.throwIfAborted();

  const unanswered = new Set<string>();
  const registry = options.registry ?? standIn(live.settings.registry, options.mock ?? {}, unanswered);
  // A frame that is hidden, or out of the window, is not painted.
  const box = Object.assign(live.connection.iframe.ownerDocument.createElement("div"), { ariaHidden: "true" });
  Object.assign(box.style, {
    position: "fixed",
    top: "0",
    left: "0",
    width: `${DESKTOP}px`,
    opacity: "0",
    pointerEvents: "none",
    zIndex: "-1",
  });
  box.ownerDocument.body.append(box);
  const { profile, context, env, inlineSources, requestTimeoutMs, loopGuardMs, frame, theme, wasm, worker, caps } =
    live.settings;
  const shared = {
    profile,
    context,
    env,
    inlineSources,
    requestTimeoutMs,
    loopGuardMs,
    frame,
    theme,
    wasm,
    worker,
    caps,
  };
  let trial: Sandbox | undefined;

  async function run(sandbox: Sandbox): Promise<CheckResult> {
    const parts = partsOf.get(sandbox)!;
    const [faults, diagnostics, found] = [[] as Fault[], [] as Diagnostic[], new Map<string, Finding>()];
    const rest = () => settle(parts, () => options.registry && parts.revisions.calls, { timeoutMs: SETTLE_MS });
    const resize = async (width: number) => {
      box.style.width = `${width}px`;
      // The frame hears of its new size in its own time.
      const isThere = async () => fields(await parts.connection.ask("viewport")).width === width;
      for (let tries = 0; tries < 200 && !(await isThere()); tries++) await sleep(25);
      await rest();
    };
    const survey = async () => {
      for (const width of [PHONE, DESKTOP]) {
        for (const it of await findings(parts)) {
          const key = `${it.code} ${it.file} ${it.range.start.offset}`;
          // A screen may show nothing until its data has come.
          if (!found.has(key) && !(it.code === "blank" && unanswered.size) && !isUnasked(it)) found.set(key, it);
        }
        await resize(width);
      }
    };
    const isUnasked = ({ code, message }: Finding) =>
      code === "broken-image" &&
      message.includes('"http') &&
      !options.registry &&
      live.settings.registry.has(READY_MADE.LOAD_RESOURCE);
    const note = (severity: Diagnostic["severity"], code: string, message: string) => {
      const [start, file] = [
        { line: 1, column: 1, offset: 0 },
        parts.revisions.current?.build.result.filenames[0] ?? filename ?? "App.tsx",
      ];
      diagnostics.push({ severity, code, message, file, range: { start, end: start }, frame: "" });
    };

    sandbox.onFault((fault) => faults.push(fault));
    sandbox.iframe.tabIndex = -1;
    let said = "";
    try {
      diagnostics.push(...(await sandbox.render(source, { filename, path })).diagnostics);
      await rest();
      await survey();
      for (const [at, [target, action]] of moves.entries()) {
        const error = await actOn(parts, target, action).catch((thrown: Error) => thrown);
        if (error) note("error", "step-failed", `Step ${at + 1}: ${error.message}`);
        if (error) break;
        await rest();
      }
      said = await outline(parts);
      if (moves.length) await survey();
      await sandbox.settled({ timeoutMs: 0 });
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      if (error.code === GENERATED_CODE_FAULT)
        diagnostics.push(...(error.data as { diagnostics: Diagnostic[] }).diagnostics);
      else note("error", "check-failed", error.message);
    }
    if (unanswered.size)
      note("warning", "not-answered", `The trial left these calls unanswered: ${[...unanswered].join(", ")}.`);
    const ok =
      diagnostics.every(({ severity }) => severity !== "error") && faults.every(({ kind }) => HARMLESS.includes(kind));
    return { ok, diagnostics, faults, findings: [...found.values()], outline: said };
  }

  try {
    const { watchdog } = live.settings;
    trial = mount(box, {
      ...shared,
      registry,
      height: HEIGHT,
      watchdog: watchdog !== false && { ...watchdog, restore: false },
    });
    return await unlessAborted(run(trial), signal);
  } finally {
    trial?.destroy();
    box.remove();
  }
}

/** The live grants' names, with none of their handlers. A call that has no mock waits, as for a slow server. */
function standIn(live: CapabilityRegistry, mock: Record<string, unknown>, unanswered: Set<string>): CapabilityRegistry {
  const registry = new CapabilityRegistry();
  const readyMade: unknown[] = Object.values(READY_MADE);
  for (const [name, answer] of Object.entries(mock))
    registry.grant({ name, description: "" }, (params) => (typeof answer === "function" ? answer(params) : answer));
  for (const { name } of live.list().filter((it) => !registry.has(it.name) && !readyMade.includes(it.name)))
    registry.grant({ name, description: "" }, () => new Promise(() => unanswered.add(name)));
  for (const event of live.listEvents()) registry.grantEvent(event);
  return registry;
}
