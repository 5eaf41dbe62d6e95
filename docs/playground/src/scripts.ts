// The Script view: model-written code with no UI, under caps and approval.
import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { createSandbox, describe, type RunResult } from "vivarium-oxc/script";
import { button, byId, make, setStatus, show } from "./dom.js";
import { createState } from "./editor.js";
import { formatCall, Log } from "./log.js";
import type { Shop } from "./orders.js";

const BUSY_MS = 2000;

const SCRIPTS: Record<string, string> = {
  "Cancel stale orders": `// Model-written example: cancel the open orders over 30 days old.
const orders = await sdk.orders.list();
const stale = orders.filter(
  (order) => order.status === "open" && order.ageDays > 30,
);
console.log(\`\${stale.length} of \${orders.length} orders are stale\`);

const outcomes = await Promise.allSettled(
  stale.map((order) => sdk.orders.cancel({ id: order.id })),
);

return stale.map((order, i) => ({
  id: order.id,
  cancelled: outcomes[i].status === "fulfilled",
}));
`,
  "An endless loop": `// Stopped after ${BUSY_MS / 1000} seconds. The page's clock keeps counting meanwhile.
for (;;);
`,
  "A bad input": `// The schema refuses this before anyone is asked to approve it.
return await sdk.orders.cancel({ id: "all of them" });
`,
};

export class Scripts {
  readonly #log = new Log(byId("script-log"));
  readonly #view = new EditorView({ parent: byId("script-editor") });
  readonly #sandbox = createSandbox({ caps: { busyMs: BUSY_MS } });
  #running: AbortController | undefined;

  constructor(private readonly shop: Shop) {
    const choice = byId("script", HTMLSelectElement);
    const load = () =>
      this.#view.setState(createState("script.js", SCRIPTS[choice.value]!, () => this.#run(), EditorView.lineWrapping));
    choice.append(...Object.keys(SCRIPTS).map((name) => make("option", {}, name)));
    choice.onchange = load;
    load();
    button("run").onclick = () => this.#run();
    button("abort").onclick = () => this.#running?.abort();
    button("reset-orders").onclick = () => shop.reset();
    byId("functions").textContent = describe(shop.createRegistry(), { format: "ts" });
    shop.addEventListener("change", () => this.#showOrders());
    this.#showOrders();
  }

  async #run(): Promise<void> {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    this.#log.clear();
    this.#underline();
    byId("result").textContent = " ";
    button("abort").disabled = false;
    let result = await timed(
      this.#sandbox.run({
        code: this.#view.state.doc.toString(),
        functions: this.shop.createRegistry(),
        approval: { mode: "collect" },
        signal,
        onLog: (line) => this.#log.console(line),
        onCall: (call) => this.#log.call(call),
      }),
    );
    while (result.status === "pending") {
      const approve = await choose(result.pending, signal);
      const reject = result.pending.map(({ callId }) => callId).filter((id) => !approve.includes(id));
      result = await timed(result.resume({ approve, reject }));
    }
    this.#running = undefined;
    button("abort").disabled = true;
    this.#showResult(result);
  }

  #showResult(result: Exclude<RunResult, { status: "pending" }>): void {
    const status = result.status === "limit" ? `limit: ${result.limit}` : result.status;
    setStatus(byId("run-status"), result.status === "ok" ? "shown" : "failed", status);
    if (result.status === "ok") byId("result").textContent = show(result.value, 2);
    else if (result.status === "aborted") byId("result").textContent = "The run was aborted.";
    else byId("result").textContent = `${result.error.name}: ${result.error.message}`;
    if (result.status === "error") this.#underline(result.error);
  }

  #underline(error?: { message: string; line?: number }): void {
    const { state } = this.#view;
    const line = error?.line && error.line <= state.doc.lines ? state.doc.line(error.line) : undefined;
    const marks =
      error && line ? [{ from: line.from, to: line.to, severity: "error" as const, message: error.message }] : [];
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  #showOrders(): void {
    const rows = this.shop.orders.map(({ id, item, ageDays, status }) => {
      const cells = [`${id}`, item, `${ageDays} days`, status, `${this.shop.cancelRuns.get(id) ?? 0}×`];
      return make("tr", { className: status }, ...cells.map((text) => make("td", {}, text)));
    });
    byId("orders").replaceChildren(...rows);
  }
}

/** Shows a clock on the page for as long as the script runs. */
async function timed(run: Promise<RunResult>): Promise<RunResult> {
  const start = performance.now();
  const tick = () => (byId("clock").textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`);
  const timer = setInterval(tick, 100);
  setStatus(byId("run-status"), "busy", "running");
  tick();
  return run.finally(() => clearInterval(timer));
}

/** Resolves to the ids of the calls that the person approves: none, if the run is aborted first. */
function choose(pending: { callId: string; fn: string; input: unknown }[], signal: AbortSignal): Promise<string[]> {
  const form = byId("pending", HTMLFormElement);
  const boxes = pending.map(({ callId }) => make("input", { type: "checkbox", value: callId }));
  const labels = pending.map(({ fn, input }, index) =>
    make("label", {}, boxes[index]!, make("code", {}, formatCall(fn, input))),
  );
  byId("pending-calls").replaceChildren(...labels);
  setStatus(byId("run-status"), "waiting", "waiting for approval");
  form.hidden = false;
  boxes[0]?.focus();
  return new Promise<string[]>((resolve) => {
    signal.addEventListener("abort", () => resolve([]));
    form.onsubmit = (event) => {
      event.preventDefault();
      resolve(boxes.filter((box) => box.checked).map((box) => box.value));
    };
  }).finally(() => {
    form.hidden = true;
    button("run").focus();
  });
}
