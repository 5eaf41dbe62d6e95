// The main job, as each consumer's page runs it. The tests drive it through `window.job`.
export const source = `import { useState } from "react";
import { Trash2 } from "lucide-react";
import { sum } from "lodash";
import { Badge } from "@/components/ui/badge";

type Row = { id: number; name: string };

export default function Basket({ api }) {
  const [rows, setRows] = useState<Row[]>([{ id: 1, name: "Café ☕" }, { id: 2, name: "梨" }, { id: 3, name: "Figs" }]);
  const [answer, setAnswer] = useState("");
  const ask = (name: string) => api.invoke(name).then(setAnswer, (error) => setAnswer("refused " + error.code));
  return (
    <main className="p-4">
      <ul>
        {rows.map((row) => (
          <li key={row.id}>
            {row.name}
            <button onClick={() => setRows(rows.filter((each) => each !== row))}>Remove this row <Trash2 /></button>
          </li>
        ))}
      </ul>
      <Badge id="total">{sum(rows.map((row) => row.id))}</Badge>
      <button id="granted" onClick={() => ask("shop.name")}>Shop</button>
      <button id="ungranted" onClick={() => ask("shop.close")}>Close</button>
      <output>{answer}</output>
    </main>
  );
}
`;

export function createRegistry(CapabilityRegistry) {
  const registry = new CapabilityRegistry();
  registry.grant({ name: "shop.name", description: "The shop's name" }, () => "Corner shop");
  return registry;
}

/** A server that renders the page has no address. */
export const wantsWorker = () => globalThis.location?.search === "?worker";

export function runJob({ mountSandbox, CapabilityRegistry, loadReactProfile }, { wasm, assets } = {}) {
  window.job = (async () => {
    const profile = await loadReactProfile({ assets });
    const options = { registry: createRegistry(CapabilityRegistry), profile, wasm, requestTimeoutMs: 100_000 };
    const sandbox = mountSandbox(document.querySelector("#box"), { ...options, worker: wantsWorker() });
    await sandbox.render(source);
    return sandbox;
  })();
}

/** The tests call `window.showPage` for a second sandbox, with a page that needs a library. */
export function offerPage(mountSandbox, loadHtmlProfile) {
  window.showPage = async () => {
    const sandbox = mountSandbox(document.body, { profile: await loadHtmlProfile(), requestTimeoutMs: 100_000 });
    await sandbox.render(
      `<script src="https://d3js.org/d3.v7.min.js"></script><script>document.write(d3.sum([1, 2]))</script>`,
    );
  };
}
