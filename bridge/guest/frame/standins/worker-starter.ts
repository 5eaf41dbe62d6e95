// A classic worker that runs a module. Its first message is the module's code; the rest wait until that has run.
import { NOT_STARTED, STARTED } from "./worker-words.js";

const IMPORTS =
  "It can import only blob: URLs: there is no network, and it cannot reach the source's files or libraries.";

let held: MessageEvent[] | undefined;
let hasStarted = false;

function hold(event: MessageEvent): void {
  event.stopImmediatePropagation();
  if (held) return void held.push(event);
  held = [];
  import(URL.createObjectURL(event.data)).catch((error: unknown) => {
    const advice = error instanceof TypeError ? ` ${IMPORTS}` : "";
    setTimeout(() => {
      throw hasStarted ? error : new Error(`${NOT_STARTED}${String(error).replace(/\.?$/, ".")}${advice}`);
    });
  });
}

/** Not when the import resolves, since a top-level `await` may be waiting for one of these messages. */
function release(): void {
  hasStarted = true;
  removeEventListener("message", hold);
  for (const { data, ports } of held!.splice(0))
    dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
}

addEventListener("message", hold);
addEventListener(STARTED, () => setTimeout(release), { once: true });
