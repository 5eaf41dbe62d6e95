// The libraries that shadcn/ui's primitives are commonly used with.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { openScreen } from "./screen.mjs";

let screen;
let page;
before(async () => ({ page } = screen = await openScreen()));
afterEach(() => screen.assertClean());
after(() => page.close());

/** Each wants a name of three letters. */
const FORMS = {
  "TanStack Form with zod": `import { useForm } from "@tanstack/react-form"; import { z } from "zod";
    function Ask({ say }) {
      const validators = { onSubmit: z.object({ name: z.string().min(3, "Too short") }) };
      const form = useForm({ defaultValues: { name: "" }, validators, onSubmit: ({ value }) => say(value.name) });
      return <form onSubmit={(event) => (event.preventDefault(), form.handleSubmit())}><form.Field name="name">
        {(field) => <><input value={field.state.value} onChange={(event) => field.handleChange(event.target.value)} />
          <FieldError errors={field.state.meta.errors} /></>}</form.Field></form>;
    }`,
  "Formisch with Valibot": `import { Field, Form, useForm } from "@formisch/react"; import * as v from "valibot";
    const schema = v.object({ name: v.pipe(v.string(), v.minLength(3, "Too short")) });
    function Ask({ say }) {
      const form = useForm({ schema, initialInput: { name: "" } });
      return <Form of={form} onSubmit={({ name }) => say(name)}><Field of={form} path={["name"]}>
        {(field) => <><input {...field.props} value={field.input} /><FieldError errors={field.errors} /></>}</Field></Form>;
    }`,
  "next/form with an action": `import Form from "next/form"; import { useActionState } from "react";
    function Ask({ say }) {
      const [error, act] = useActionState(async (_, data) => (data.get("name").length < 3 ? "Too short" : say(data.get("name"))));
      return <Form action={act}><input name="name" /><FieldError>{error}</FieldError></Form>;
    }`,
};

for (const [name, code] of Object.entries(FORMS)) {
  test(`${name} validates and submits`, async () => {
    await screen.render(`import { useState } from "react"; import { FieldError } from "@/components/ui/field"; ${code}
      export default function App() { const [said, say] = useState(); return <><Ask say={say} /><output>{said}</output></>; }`);
    await page.clickIn("input");
    await page.press("Enter");
    await screen.sees("[role=alert]", "Too short");
    await page.type("Ada");
    await page.press("Enter");
    await screen.sees("output", "Ada");
  });
}

test("next/form goes to a path, with its fields as the query", async () => {
  await screen.render(`import Form from "next/form"; import { usePathname, useSearchParams } from "next/navigation";
    export default function App() {
      return <Form action="/find"><input name="q" defaultValue="a&b" /><output>{usePathname()} {useSearchParams().get("q")}</output></Form>;
    }`);
  await page.clickIn("input");
  await page.press("Enter");
  await screen.sees("output", "/find a&b");
});

const TABLES = {
  8: `T.useReactTable({ data, columns, getCoreRowModel: T.getCoreRowModel(), getSortedRowModel: T.getSortedRowModel() })`,
  9: `T.useTable({ data, columns, features })`,
};

for (const [version, call] of Object.entries(TABLES)) {
  test(`a table written for TanStack Table ${version} sorts`, async () => {
    await screen.render(`import * as T from "@tanstack/react-table";
      const data = [{ n: 2 }, { n: 3 }, { n: 1 }];
      const columns = [T.createColumnHelper().accessor("n", { cell: ({ getValue }) => <i>{getValue()}</i> })];
      const features = T.tableFeatures({ rowSortingFeature: T.rowSortingFeature, sortedRowModel: T.createSortedRowModel() });
      export default function App() {
        const table = ${call};
        const cells = table.getRowModel().rows.flatMap((row) => row.getAllCells());
        return <button onClick={() => table.getColumn("n").toggleSorting(true)}>
          {cells.map((cell) => <b key={cell.id}>{T.flexRender(cell.column.columnDef.cell, cell.getContext())}</b>)}</button>;
      }`);
    await screen.sees("button", "231");
    await page.clickIn("button");
    await screen.sees("button", "321");
  });
}

test("Tabler's icons come a few at a time, outlined or filled, and an unknown one warns", async () => {
  await screen.render(`import { Icon123, IconHeart, IconHeartFilled, IconZzzOff, IconNoSuch } from "@tabler/icons-react";
    export default () => <p className="text-[#ff0000]"><Icon123 /><IconHeart id="line" stroke={1} size={30} /><IconHeartFilled id="full" /><IconZzzOff /><IconNoSuch /></p>`);
  assert.deepEqual(await screen.style("#line", "width", "strokeWidth", "fill"), ["30px", "1px", "none"]);
  assert.deepEqual(await screen.style("#full", "fill", "stroke"), ["rgb(255, 0, 0)", "none"]);
  assert.equal(await page.inFrame(() => document.querySelectorAll("svg:has(path)").length), 4);
  assert.ok(screen.assets().filter((name) => /^tabler.*-\d+$/.test(name)).length <= 5);
  assert.ok(!screen.assets().includes("tabler-icons-react-all"));
  await page.waitFor(() => self.faults.length > 0);
  assert.match((await screen.faults()).join(), /^warning: .*no icon named IconNoSuch/);
});

test("a forgotten import is a primitive's, or that of the commoner library", async () => {
  const diagnostics = await screen.render(`export default function App() {
    return <Field><FieldLabel>{typeof useForm().register} {useStore.length} {useFormState.length}</FieldLabel></Field>;
  }`);
  const homes = Object.fromEntries(diagnostics.map((message) => /^`(\w+)`.* from `(.*)`/.exec(message).slice(1)));
  assert.deepEqual(homes, {
    Field: "@/components/ui/field",
    FieldLabel: "@/components/ui/field",
    useForm: "react-hook-form",
    useStore: "zustand",
    useFormState: "react-dom",
  });
});

test("cn merges the classes of Tailwind 4, and leaves a source's start beside its left", async () => {
  await screen.render(
    `import { cn } from "@/lib/utils"; export default () => <p>{cn("w-72 !p-2 ps-4", "w-(--wide) p-0! pl-2")}</p>`,
  );
  assert.equal(await screen.text("p"), "ps-4 w-(--wide) p-0! pl-2");
});

test("a forgotten chart is not taken for the primitive of the same name", async () => {
  const diagnostics = await screen.render(`import { Bar } from "react-chartjs-2";
    export default () => <><Bar data={{ datasets: [] }} /><Bubble data={{ datasets: [] }} /></>`);
  assert.match(diagnostics.join(), /`Bubble`.* from `react-chartjs-2`/);
});
