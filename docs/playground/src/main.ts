// The playground. It uses nothing but the package's public entries, as any host would.
import { preload, type Source, type Theme } from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { button, byId, isPressed, make, messageOf, onToggle, setStatus, tabs } from "./dom.js";
import { Shop } from "./orders.js";
import { Screen } from "./screen.js";
import { Scripts } from "./scripts.js";

interface Example {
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
export default function App() {
  return <h1 className="p-8 text-2xl font-bold">Paste what a model wrote</h1>;
}
`,
};

const accent = byId("accent", HTMLSelectElement);

/** Applies the chosen theme to this page, and gives the same for the sandbox. */
function applyTheme(): Theme {
  const dark = isPressed(button("dark"));
  document.documentElement.classList.toggle("dark", dark);
  const color = accent.value;
  return {
    mode: dark ? "dark" : "light",
    tokens: color ? { primary: color, "primary-foreground": "#fff", ring: color } : {},
  };
}

function setUpViews(shop: Shop): void {
  let scripts: Scripts | undefined;
  tabs(byId("views"), (index) => {
    byId("screen-view").hidden = index !== 0;
    byId("script-view").hidden = index !== 1;
    if (index === 1) scripts ??= new Scripts(shop);
  });
}

/** The address names the example, so that it can be linked to. What was typed in each is kept until a reload. */
function setUpExamples(screen: Screen, examples: Example[]): void {
  const choice = byId("example", HTMLSelectElement);
  const label = (name: string) => name.replaceAll("-", " ").replace(/^csv|^./, (start) => start.toUpperCase());
  choice.append(...examples.map(({ name, about }) => make("option", { value: name, title: about }, label(name))));
  const find = (name: string) => examples.find((example) => example.name === name);
  let current: Example | undefined;
  const open = () => {
    if (current) current.source = screen.source;
    current = find(location.hash.slice(1)) ?? find(FIRST)!;
    choice.value = current.name;
    screen.open(current.source, current.filename);
  };
  choice.onchange = () => (location.hash = choice.value);
  addEventListener("hashchange", open);
  open();
}

async function start(): Promise<void> {
  const shop = new Shop();
  setUpViews(shop);
  const [profile, examples] = await Promise.all([
    loadReactProfile(),
    fetch("examples.json").then((response) => response.json() as Promise<Example[]>),
    preload(),
  ]);
  const screen = new Screen(profile, shop, applyTheme());
  accent.onchange = () => screen.setTheme(applyTheme());
  onToggle(button("dark"), () => screen.setTheme(applyTheme()));
  setUpExamples(screen, [BLANK, ...examples]);
}

start().catch((error) => setStatus(byId("status"), "failed", `The playground could not start: ${messageOf(error)}`));
