// The Script view: model-written code with no UI, under caps and approval.
import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { createSandbox, describe, type RunResult } from "vivarium-oxc/script";
import { action, button, byId, choose, enable, make, setStatus, show } from "./dom.js";
import { createState, difference } from "./editor.js";
import { formatCall, Log } from "./log.js";
import type { Shop } from "./orders.js";
import type { Store } from "./store.js";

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
  "Replace an order": `// Model-written example: cancel an order, then create its replacement.
// Only the cancelling needs approval. Reject it, and nothing is created.
await sdk.orders.cancel({ id: 1043 });
return await sdk.orders.create({ item: "Grow light, large" });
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

  constructor(
    private readonly shop: Shop,
    store: Store,
  ) {
    const choice = byId("script", HTMLSelectElement);
    const save = EditorView.updateListener.of(({ docChanged, state }) => {
      const text = state.doc.toString();
      if (docChanged) store.setScript(choice.value, text === SCRIPTS[choice.value] ? undefined : text);
    });
    const load = () => {
      const text = store.kept.scripts[choice.value] ?? SCRIPTS[choice.value]!;
      store.set("script", choice.value);
      this.#view.setState(createState("script.js", text, () => this.#run(), [EditorView.lineWrapping, save]));
    };
    choice.append(...Object.keys(SCRIPTS).map((name) => make("option", {}, name)));
    choose(choice, store.kept.script);
    choice.onchange = load;
    load();
    action("run", () => this.#run());
    action("abort", () => this.#running?.abort());
    action("reset-script", () =>
      this.#view.dispatch({ changes: difference(this.#view.state.doc.toString(), SCRIPTS[choice.value]!) }),
    );
    action("reset-orders", () => shop.reset());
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
    enable("abort", true);
    let result = await timed(
      this.#sandbox.run({
        code: this.#view.state.doc.toString(),
        functions: this.shop.createRegistry(),
        // Creating an order needs no approval, so it must not run ahead of a cancellation that may be rejected.
        approval: { mode: "collect", afterHeld: "stop" },
        signal,
        onLog: (line) => this.#log.console(line),
        onCall: (call) => this.#log.call(call),
      }),
    );
    while (result.status === "pending") {
      const approve = await askWhich(result.pending, signal);
      const reject = result.pending.map(({ callId }) => callId).filter((id) => !approve.includes(id));
      result = await timed(result.resume({ approve, reject }));
    }
    this.#running = undefined;
    enable("abort", false);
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
function askWhich(pending: { callId: string; fn: string; input: unknown }[], signal: AbortSignal): Promise<string[]> {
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
