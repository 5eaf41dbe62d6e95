// The playground. It uses nothing but the package's public entries, as any host would.
import { preload } from "vivarium-oxc";
import { loadHtmlProfile } from "vivarium-oxc/profiles/html";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { byId, messageOf, setStatus, tabs } from "./dom.js";
import { type Example, setUpExamples } from "./examples.js";
import { Shop } from "./orders.js";
import { Screen } from "./screen.js";
import { Scripts } from "./scripts.js";
import { Store } from "./store.js";
import { setUpTheme } from "./theme.js";

const VIEWS = ["screen", "script"] as const;

function setUpViews(shop: Shop, store: Store): void {
  let scripts: Scripts | undefined;
  const open = (index: number) => {
    const view = VIEWS[index]!;
    store.set("view", view);
    for (const each of VIEWS) byId(`${each}-view`).hidden = each !== view;
    byId("example").hidden = view !== "screen";
    if (view === "script") scripts ??= new Scripts(shop, store);
  };
  const mark = tabs(byId("views"), open);
  // A link to another example leads to that screen.
  const isLinked = !["", store.kept.example].includes(location.hash.slice(1));
  const first = isLinked ? 0 : VIEWS.indexOf(store.kept.view);
  mark(first);
  open(first);
}

async function start(): Promise<void> {
  const shop = new Shop();
  const store = new Store((message) => (byId("trouble").textContent = message));
  let screen: Screen | undefined;
  let theme = setUpTheme(store, (next) => {
    theme = next;
    screen?.setTheme(next);
  });
  setUpViews(shop, store);
  const [profile, examples] = await Promise.all([
    Promise.all([loadReactProfile(), loadHtmlProfile()]),
    fetch("examples.json").then((response) => response.json() as Promise<Example[]>),
  ]);
  await preload({ profile });
  screen = new Screen(profile, shop, theme);
  setUpExamples(screen, store, examples);
}

start().catch((error) => setStatus(byId("status"), "failed", `The playground could not start: ${messageOf(error)}`));
