// The choice of example. The address names it, so that it can be linked to, and what was typed in each is kept.
import type { Source } from "vivarium-oxc";
import { byId, make, messageOf, setStatus } from "./dom.js";
import { onDrop } from "./dropping.js";
import type { Screen } from "./screen.js";
import type { Store } from "./store.js";
import type { Files } from "./workspace.js";

export interface Example {
  name: string;
  about: string;
  filename: string;
  source: Source;
}

const FIRST = "sales-dashboard";
const BLANK: Example = {
  name: "your-own",
  about: "Paste what a model wrote.",
  filename: "App.tsx",
  source: `// Paste a component here, or a whole chat answer with its prose and its fence.
// Or drop a project's folder or zip on this page.
export default function App() {
  return <h1 className="p-8 text-2xl font-bold">Paste what a model wrote</h1>;
}
`,
};

export function setUpExamples(screen: Screen, store: Store, written: Example[]): void {
  const examples = [BLANK, ...written];
  const choice = byId("example", HTMLSelectElement);
  const label = (name: string) => name.replaceAll("-", " ").replace(/^csv|^./, (start) => start.toUpperCase());
  choice.append(...examples.map(({ name, about }) => make("option", { value: name, title: about }, label(name))));
  const find = (name: string) => examples.find((example) => example.name === name);

  const open = () => {
    const { name, filename, source } = find(location.hash.slice(1)) ?? find(store.kept.example) ?? find(FIRST)!;
    // The editor reads every kind of line break as "\n", and a text that it has not changed must compare equal.
    const original = mapFiles(typeof source === "string" ? { [filename]: source } : source.files, (text) =>
      text.replace(/\r\n?/g, "\n"),
    );
    const restore = (changed: Files = {}) => ({ ...original, ...changed });
    const changesIn = (files: Files) =>
      Object.fromEntries(Object.entries(files).filter(([file, text]) => text !== original[file]));
    const kept = store.kept.sources[name];
    choice.value = name;
    store.set("example", name);
    screen.open({
      entry: filename,
      original,
      typed: restore(kept?.typed),
      good: restore(kept?.good),
      isPlaceholder: name === BLANK.name,
      pins: store.kept.pins?.[name] ?? [],
      savePins: (pins) => store.setPins(name, pins),
      save(typed, good) {
        const changes = { typed: changesIn(typed), good: changesIn(good) };
        store.setSource(name, Object.keys({ ...changes.typed, ...changes.good }).length ? changes : undefined);
      },
    });
  };
  onDrop(
    ({ name, texts, others }) => {
      const names = Object.keys(texts);
      const entry = names.find((path) => /(^|\/)(App|app\/page)\.[jt]sx$/.test(path)) ?? names[0]!;
      choice.querySelector("[value='']")?.remove();
      choice.append(make("option", { value: "", selected: true, disabled: true }, name));
      history.replaceState(null, "", location.pathname);
      // It stays on the person's disk, and is not stored.
      screen.open({
        entry,
        original: texts,
        typed: texts,
        good: texts,
        assets: others,
        isPlaceholder: false,
        pins: [],
        savePins() {},
        save() {},
      });
    },
    (error) => setStatus(byId("status"), "failed", `That could not be opened: ${messageOf(error)}`),
  );
  choice.onchange = () => (location.hash = choice.value);
  addEventListener("hashchange", open);
  open();
}

function mapFiles(files: Files, map: (text: string, name: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, map(text, name)]));
}
