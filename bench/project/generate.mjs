// An admin app of 100 files and 400 KB, or its first screen alone in 3.
import { INSERTION, MARKER, OBSERVER, REVISION } from "../pixels/subjects.mjs";
import { section, SECTIONS } from "./section.mjs";

/** @typedef {{ files: Record<string, string>, entry: string }} Project */

/** The entry's first import, so that an element added to it comes before those of nearly every other file. */
export const EDITED = "components/Header.tsx";

/**
 * @param {{ small?: boolean, mountAll?: boolean, sections?: string[] }} [kind] `mountAll` draws every section below the overview.
 * @returns {Project}
 */
export function makeProject({ small, mountAll, sections = SECTIONS } = {}) {
  const files = { "App.tsx": app(small, mountAll), [EDITED]: HEADER, "components/Overview.tsx": OVERVIEW };
  if (!small) Object.assign(files, { "routes.ts": routes(sections) }, ...sections.map(section));
  return { files, entry: "App.tsx" };
}

const app = (small, mountAll) => `import { useState } from "react";
import { Header } from "./components/Header";
import { Overview } from "./components/Overview";
${small ? "\nconst routes: { title: string; Page: () => null }[] = [];" : 'import { routes } from "./routes";'}

export default function App() {
  const [current, setCurrent] = useState<string | null>(null);
  const shown = routes.filter((route) => ${mountAll ? "current === null || " : ""}route.title === current);
  return (
    <div className="min-h-screen bg-slate-50 text-slate-900">
      <Header titles={routes.map((route) => route.title)} current={current} onSelect={setCurrent} />
      <main className="mx-auto max-w-6xl space-y-8 px-6 py-6">
        {current === null && <Overview />}
        {shown.map(({ title, Page }) => (
          <Page key={title} />
        ))}
      </main>
    </div>
  );
}
`;

const routes = (sections) => `${sections.map((name) => `import { ${name}Page } from "./pages/${name}Page";`).join("\n")}

export const routes = [
${sections.map((name) => `  { title: "${name}s", Page: ${name}Page },`).join("\n")}
];
`;

const HEADER = `import { useState } from "react";
import { Bell, ChevronDown, Menu, Search } from "lucide-react";

${OBSERVER}

interface HeaderProps {
  titles: string[];
  current: string | null;
  onSelect: (title: string | null) => void;
}

export function Header({ titles, current, onSelect }: HeaderProps) {
  const [open, setOpen] = useState(false);
  const [query, setQuery] = useState("");
  const revision = ${REVISION};
  const found = titles.filter((title) => title.toLowerCase().includes(query.toLowerCase()));
  return (
    <>
      ${MARKER}
      ${INSERTION}
      <header className="flex items-center gap-4 border-b border-slate-200 bg-white px-6 py-4 shadow-sm">
        <button aria-label="Sections" className="rounded-md p-2 hover:bg-slate-100" onClick={() => setOpen(!open)}>
          <Menu className="h-5 w-5" />
        </button>
        <h1 className="text-lg font-semibold tracking-tight" onClick={() => onSelect(null)}>
          Harbour Supply <span className="font-normal text-slate-500">{current ?? "Overview"}</span>
        </h1>
        <label className="ml-auto flex items-center gap-2 rounded-lg border border-slate-300 px-3 py-1.5">
          <Search className="h-4 w-4 text-slate-400" />
          <input
            className="w-56 text-sm outline-none"
            placeholder="Find a section"
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        </label>
        <button aria-label="Notifications" className="relative rounded-full p-2 hover:bg-slate-100">
          <Bell className="h-5 w-5" />
          <span className="absolute right-1 top-1 h-2 w-2 rounded-full bg-rose-500" />
        </button>
        <button className="flex items-center gap-2 text-sm font-medium">
          <span className="grid h-8 w-8 place-items-center rounded-full bg-indigo-600 text-white">AK</span>
          <ChevronDown className="h-4 w-4 text-slate-500" />
        </button>
      </header>
      {(open || query) && (
        <nav className="grid grid-cols-4 gap-2 border-b border-slate-200 bg-white px-6 py-3">
          {found.map((title) => (
            <button key={title} className="rounded px-3 py-2 text-left hover:bg-slate-100" onClick={() => onSelect(title)}>
              {title}
            </button>
          ))}
          {found.length === 0 && <p className="col-span-4 text-sm text-slate-500">No section has that name.</p>}
        </nav>
      )}
    </>
  );
}
`;

const OVERVIEW = `import { useState } from "react";
import { Clock, TrendingDown, TrendingUp } from "lucide-react";

const figures = [
  { label: "Revenue", value: "$84,210", change: 12.4 },
  { label: "Open orders", value: "318", change: 3.1 },
  { label: "Late shipments", value: "9", change: -18.2 },
  { label: "New customers", value: "47", change: 6.8 },
];
const weeks = [42, 55, 48, 61, 58, 72, 66, 80, 74, 88, 83, 95];
const activity = [
${SECTIONS.slice(0, 10)
  .map((name, at) => `  { id: ${at}, text: "${name} ${1040 + at * 7} was updated", minutes: ${4 + at * 11} },`)
  .join("\n")}
];

export function Overview() {
  const [week, setWeek] = useState(weeks.length - 1);
  return (
    <section className="grid grid-cols-4 gap-4">
      {figures.map(({ label, value, change }) => (
        <div key={label} className="rounded-xl border border-slate-200 bg-white p-4 shadow-sm">
          <p className="text-sm text-slate-500">{label}</p>
          <p className="mt-1 text-2xl font-bold">{value}</p>
          <p className={"mt-2 flex items-center gap-1 text-xs " + (change > 0 ? "text-emerald-600" : "text-rose-600")}>
            {change > 0 ? <TrendingUp className="h-3 w-3" /> : <TrendingDown className="h-3 w-3" />}
            {Math.abs(change)}% on last month
          </p>
        </div>
      ))}
      <div className="col-span-2 rounded-xl border border-slate-200 bg-white p-4 shadow-sm">
        <h2 className="font-semibold">Orders in week {week + 1}: {weeks[week]}</h2>
        <div className="mt-4 flex h-64 items-end gap-2">
          {weeks.map((count, index) => (
            <button
              key={index}
              aria-label={"Week " + (index + 1)}
              className={"flex-1 rounded-t " + (index === week ? "bg-indigo-600" : "bg-indigo-200 hover:bg-indigo-300")}
              style={{ height: count + "%" }}
              onClick={() => setWeek(index)}
            />
          ))}
        </div>
      </div>
      <div className="col-span-2 rounded-xl border border-slate-200 bg-white p-4 shadow-sm">
        <h2 className="font-semibold">Recent activity</h2>
        <ul className="mt-2 divide-y divide-slate-100">
          {activity.map(({ id, text, minutes }) => (
            <li key={id} className="flex items-center gap-2 py-2 text-sm">
              <span className="flex-1 truncate">{text}</span>
              <Clock className="h-3 w-3 text-slate-400" />
              <time className="text-xs text-slate-500">{minutes} min ago</time>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
`;
