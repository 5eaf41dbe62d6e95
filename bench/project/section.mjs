// One section of the generated app: its data, a hook, and four components. Each has its own fields, colour and icon.

export const SECTIONS = `Order Customer Invoice Product Shipment Supplier Ticket Project Contract Employee Payment
  Campaign Vehicle Warehouse Refund Report`.split(/\s+/);
const COLOURS = "red orange amber yellow lime green emerald teal cyan sky blue indigo violet purple pink rose".split(
  " ",
);
const ICONS = `ShoppingCart Users FileText Package Truck Factory Ticket Folder Signature Briefcase CreditCard Megaphone
  Car Warehouse Undo2 ChartColumn`.split(/\s+/);
const TEXTS = "Owner Region Channel Category Contact Team Reference Location Source Stage Reviewer".split(" ");
const NUMBERS = "Amount Quantity Cost Margin Weight Score Hours Budget Discount".split(" ");
const WORDS = "Alder Birch Cedar Delta Ember Fjord Garnet Harbour Indigo Juniper Kestrel Linden Meadow".split(" ");
const ROWS = 19;

/**
 * @param {string} name
 * @param {number} at Its place among the sections.
 * @returns {Record<string, string>} Its files, by path.
 */
export function section(name, at) {
  const pick = (labels, count, type) =>
    Array.from({ length: count }, (_, step) => labels[(at + step) % labels.length]).map((label) => ({
      label,
      key: label.toLowerCase(),
      type,
    }));
  const [texts, numbers] = [pick(TEXTS, 5, "string"), pick(NUMBERS, 5, "number")];
  const fields = [...texts, ...numbers];
  const [noun, colour, icon] = [name.toLowerCase(), COLOURS[at], `${ICONS[at]}Icon`];
  const each = (list, print) => list.map(print).join("\n");
  const value = ({ type }, seed) => (type === "string" ? `"${WORDS[seed % WORDS.length]}"` : (seed * 7919) % 997);
  const record = (_, id) => fields.map((field, column) => `${field.key}: ${value(field, at + id * (column + 2))}`);
  const importType = `import type { ${name} } from "../data/${noun}s";`;

  return {
    [`data/${noun}s.ts`]: `export interface ${name} {
  id: number;
${each(fields, ({ key, type }) => `  ${key}: ${type};`)}
}

export const ${noun}s: ${name}[] = [
${each(Array.from({ length: ROWS }, record), (parts, id) => `  { id: ${id + 1}, ${parts.join(", ")} },`)}
];
`,

    [`hooks/use${name}s.ts`]: `import { useCallback, useMemo, useState } from "react";
import { type ${name}, ${noun}s } from "../data/${noun}s";

const PAGE_SIZE = 8;

export function validate${name}(draft: ${name}) {
  const errors: Partial<Record<keyof ${name}, string>> = {};
${each(texts, ({ key, label }) => `  if (!draft.${key}.trim()) errors.${key} = "${label} is required.";`)}
${each(numbers, ({ key, label }) => `  if (!(draft.${key} >= 0)) errors.${key} = "${label} cannot be negative.";`)}
  return errors;
}

export function use${name}s() {
  const [items, setItems] = useState(${noun}s);
  const [query, setQuery] = useState("");
  const [sortKey, setSortKey] = useState<keyof ${name}>("id");
  const [page, setPage] = useState(0);

  const found = useMemo(() => {
    const needle = query.trim().toLowerCase();
    return items
      .filter((item) => [${texts.map(({ key }) => `item.${key}`).join(", ")}].some((text) => text.toLowerCase().includes(needle)))
      .sort((a, b) => (a[sortKey] < b[sortKey] ? -1 : a[sortKey] > b[sortKey] ? 1 : 0));
  }, [items, query, sortKey]);

  const save = useCallback((next: ${name}) => setItems((all) => all.map((item) => (item.id === next.id ? next : item))), []);
  const remove = useCallback((id: number) => setItems((all) => all.filter((item) => item.id !== id)), []);
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const visible = found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  return { items, visible, query, setQuery, sortKey, setSortKey, page, pages, setPage, save, remove };
}
`,

    [`components/${name}Table.tsx`]: `import { ArrowUpDown, Pencil, Trash2 } from "lucide-react";
${importType}

interface Props {
  rows: ${name}[];
  sortKey: keyof ${name};
  onSort: (key: keyof ${name}) => void;
  onEdit: (id: number) => void;
  onRemove: (id: number) => void;
}

export function ${name}Table({ rows, sortKey, onSort, onEdit, onRemove }: Props) {
  if (rows.length === 0) return <p className="py-12 text-center text-slate-500">No ${noun} matches the search.</p>;
  return (
    <table className="w-full overflow-hidden rounded-xl bg-white text-sm shadow-sm">
      <thead className="bg-${colour}-50 text-left text-xs uppercase tracking-wide text-${colour}-900">
        <tr>
${each(
  fields,
  ({ key, label }) => `          <th className="px-3 py-2" aria-sort={sortKey === "${key}" ? "ascending" : "none"}>
            <button className="flex items-center gap-1 hover:text-${colour}-600" onClick={() => onSort("${key}")}>
              ${label}
              {sortKey === "${key}" && <ArrowUpDown className="h-3 w-3" />}
            </button>
          </th>`,
)}
          <th className="w-20" />
        </tr>
      </thead>
      <tbody className="divide-y divide-slate-100">
        {rows.map((row) => (
          <tr key={row.id} className="transition-colors hover:bg-${colour}-50">
${each(texts, ({ key }) => `            <td className="whitespace-nowrap px-3 py-2 text-slate-700">{row.${key}}</td>`)}
${each(numbers, ({ key }) => `            <td className="px-3 py-2 tabular-nums">{row.${key}.toFixed(0)}</td>`)}
            <td className="flex gap-1 px-3 py-2">
              <button aria-label="Edit" className="rounded p-1 hover:bg-${colour}-100" onClick={() => onEdit(row.id)}>
                <Pencil className="h-4 w-4" />
              </button>
              <button aria-label="Remove" className="rounded p-1 hover:bg-red-100" onClick={() => onRemove(row.id)}>
                <Trash2 className="h-4 w-4 text-red-600" />
              </button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
`,

    [`components/${name}Form.tsx`]: `import { type FormEvent, useState } from "react";
import { Save } from "lucide-react";
${importType}
import { validate${name} } from "../hooks/use${name}s";

export function ${name}Form({ initial, onSave }: { initial: ${name}; onSave: (next: ${name}) => void }) {
  const [draft, setDraft] = useState(initial);
  const errors = validate${name}(draft);

  function submit(event: FormEvent) {
    event.preventDefault();
    if (Object.keys(errors).length === 0) onSave(draft);
  }

  return (
    <form className="grid grid-cols-2 gap-4 rounded-xl border border-${colour}-200 bg-white p-6 md:grid-cols-5" onSubmit={submit}>
${each(
  fields,
  ({ key, label, type }) => `      <div className="space-y-1">
        <label htmlFor="${noun}-${key}" className="block text-sm font-medium text-slate-700">
          ${label}
        </label>
        <input
          id="${noun}-${key}"
          type="${type === "string" ? "text" : "number"}"
          className="w-full rounded-md border border-slate-300 px-3 py-2 text-sm focus:border-${colour}-500 focus:ring-2 focus:ring-${colour}-200"
          value={draft.${key}}
          aria-invalid={errors.${key} !== undefined}
          onChange={(event) => setDraft({ ...draft, ${key}: event.target.${type === "string" ? "value" : "valueAsNumber"} })}
        />
        {errors.${key} && <p className="text-xs text-red-600">{errors.${key}}</p>}
      </div>`,
)}
      <button className="flex items-center justify-center gap-2 rounded-md bg-${colour}-600 px-4 py-2 text-white hover:bg-${colour}-700">
        <Save className="h-4 w-4" /> Save ${noun}
      </button>
    </form>
  );
}
`,

    [`components/${name}Summary.tsx`]: `import { useMemo } from "react";
${importType}

function describe(values: number[]) {
  const total = values.reduce((sum, value) => sum + value, 0);
  const highest = Math.max(1, ...values);
  return { total, highest, mean: total / Math.max(1, values.length) };
}

export function ${name}Summary({ items }: { items: ${name}[] }) {
${each(numbers, ({ key }) => `  const ${key} = useMemo(() => describe(items.map((item) => item.${key})), [items]);`)}
  return (
    <div className="grid grid-cols-2 gap-4 lg:grid-cols-5">
${each(
  numbers,
  ({ key, label }) => `      <article className="rounded-xl border border-${colour}-100 bg-white p-4 shadow-sm">
        <h3 className="text-sm font-medium text-slate-500">Total ${key}</h3>
        <p className="mt-1 text-2xl font-bold text-${colour}-700">{${key}.total}</p>
        <div className="mt-3 h-2 overflow-hidden rounded-full bg-${colour}-100">
          <div className="h-full bg-${colour}-500" style={{ width: (100 * ${key}.mean) / ${key}.highest + "%" }} />
        </div>
        <p className="mt-2 text-xs text-slate-500">
          ${label} for each ${noun} is <strong className="text-slate-700">{${key}.mean.toFixed(1)}</strong> on average.
        </p>
      </article>`,
)}
    </div>
  );
}
`,

    [`pages/${name}Page.tsx`]: `import { useState } from "react";
import { ChevronLeft, ChevronRight, ${icon} } from "lucide-react";
import { ${name}Form } from "../components/${name}Form";
import { ${name}Summary } from "../components/${name}Summary";
import { ${name}Table } from "../components/${name}Table";
import { use${name}s } from "../hooks/use${name}s";

export function ${name}Page() {
  const { items, visible, query, setQuery, sortKey, setSortKey, page, pages, setPage, save, remove } = use${name}s();
  const [editing, setEditing] = useState(1);
  const selected = items.find((item) => item.id === editing);
  return (
    <section className="space-y-4">
      <div className="flex items-center gap-3">
        <${icon} className="h-9 w-9 rounded-lg bg-${colour}-100 p-2 text-${colour}-700" />
        <h2 className="flex-1 text-xl font-semibold">${name}s</h2>
        <input
          className="w-64 rounded-md border border-slate-300 px-3 py-2 text-sm"
          placeholder="Search ${noun}s"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </div>
      <${name}Summary items={items} />
      <${name}Table rows={visible} sortKey={sortKey} onSort={setSortKey} onEdit={setEditing} onRemove={remove} />
      <div className="flex items-center justify-end gap-2 text-sm text-slate-600">
        <button className="rounded border p-1 disabled:opacity-40" disabled={page === 0} onClick={() => setPage(page - 1)}>
          <ChevronLeft className="h-4 w-4" />
        </button>
        <span>Page {page + 1} of {pages}</span>
        <button className="rounded border p-1 disabled:opacity-40" disabled={page + 1 >= pages} onClick={() => setPage(page + 1)}>
          <ChevronRight className="h-4 w-4" />
        </button>
      </div>
      {selected && <${name}Form key={selected.id} initial={selected} onSave={save} />}
    </section>
  );
}
`,
  };
}
