// Asks the person about a screen's call, one dialog at a time.
import { byId } from "./dom.js";
import { formatCall } from "./log.js";

type Decision = "approve" | "reject";

let queue: Promise<unknown> = Promise.resolve();

export function askApproval(call: { fn: string; input: unknown }, { signal }: { signal: AbortSignal }) {
  const answer = queue.then(() => (signal.aborted ? "reject" : ask(formatCall(call.fn, call.input), signal)));
  queue = answer;
  return answer;
}

function ask(call: string, signal: AbortSignal): Promise<Decision> {
  const dialog = byId("approval", HTMLDialogElement);
  const dismiss = () => dialog.close();
  byId("approval-call").textContent = call;
  dialog.returnValue = "";
  dialog.showModal();
  signal.addEventListener("abort", dismiss);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      signal.removeEventListener("abort", dismiss);
      resolve(dialog.returnValue === "approve" ? "approve" : "reject");
    };
  });
}
