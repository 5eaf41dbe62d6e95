// Two small model-written apps as they are checked in, and a suite that hands a sandbox their bytes as bytes.
import { screenSuite } from "../screen/suite.mjs";

export const appSuite = (define) => screenSuite(define, { inlineSources: { images: true, media: true } });

/** One pixel. A test's files cross as JSON, so this stands for its bytes. */
export const DOT = { base64: "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7" };

export function show(screen, files, options = {}) {
  const render = ([given, how]) => {
    const toBytes = (base64) =>
      ((self.bytes ??= {})[base64] ??= Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0)));
    const all = Object.entries(given).map(([name, it]) => [name, it.base64 ? toBytes(it.base64) : it]);
    return self.sandbox.render({ files: Object.fromEntries(all) }, how);
  };
  return screen.page.run(render, [files, options]);
}

export const edited = (files, name, from, to) => ({ ...files, [name]: files[name].replace(from, to) });

export const VITE = {
  "package.json": `{ "dependencies": { "react": "^18.3.1" }, "devDependencies": { "tailwindcss": "^3.4.1" } }`,
  "tsconfig.json": `{ "compilerOptions": { /* As the template has it. */ "paths": { "#/*": ["./src/*"], } } }`,
  "index.html": `<!doctype html><html lang="de"><head><title>Kiln</title></head>
    <body class="bg-clay"><div id="root"></div><script type="module" src="/src/main.tsx"></script></body></html>`,
  "tailwind.config.ts": `import type { Config } from "tailwindcss";
    export default { content: [], theme: { extend: { colors: { clay: "#b45309" } } },
      plugins: [require("tailwindcss-animate"), require("@tailwindcss/typography")] } satisfies Config;`,
  "src/index.css": `@tailwind base; @tailwind components; @tailwind utilities;
    @layer components { .chip { @apply p-2 text-clay; } } #root { max-width: 500px }`,
  "src/main.tsx": `import { createRoot } from "react-dom/client";
    import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
    import { BrowserRouter } from "react-router-dom";
    import App from "#/App";
    import "./index.css";
    createRoot(document.getElementById("root")!).render(
      <QueryClientProvider client={new QueryClient()}><BrowserRouter><App /></BrowserRouter></QueryClientProvider>);`,
  "src/App.tsx": `import { lazy, Suspense, useState } from "react";
    import { useQuery } from "@tanstack/react-query";
    import { Link, Route, Routes, useParams } from "react-router-dom";
    const Map = lazy(() => import("./Map"));
    function Pot() { return <h2>Pot {useParams().id} at {location.pathname}</h2>; }
    export default function App() {
      const [count, setCount] = useState(0);
      const { data } = useQuery({ queryKey: ["name"], queryFn: async () => "Kiln" });
      return <main><h1 className="chip">{data}</h1><button onClick={() => setCount(count + 1)}>Fired {count}</button>
        <Link to="/pots/7">Seventh</Link>
        <Suspense><Routes><Route path="/" element={<h2>Home</h2>} /><Route path="/pots/:id" element={<Pot />} />
          <Route path="/map" element={<Map />} /></Routes></Suspense></main>;
    }`,
  "src/Map.tsx": `import { Atlas } from "no-such-maps";\nexport default () => <Atlas />;`,
  "src/unused.ts": "not ( code",
  "README.md": "# Kiln",
  ".env": "VITE_SECRET=hidden",
};

export const NEXT = {
  "package.json": `{ "dependencies": { "next": "15.2.4", "tailwindcss": "^4" } }`,
  "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }`,
  "app/globals.css": `@import "tailwindcss"; @import "tw-animate-css";
    @custom-variant dark (&:is(.dark *)); @theme { --color-moss: #3f6212; } @utility wide { letter-spacing: 3px; }`,
  "app/layout.tsx": `import { Analytics } from "@vercel/analytics/next";
    import { Inter } from "next/font/google";
    import Link from "next/link";
    import "./globals.css";
    const inter = Inter({ subsets: ["latin"] });
    export const metadata = { title: { default: "Ferns", template: "%s | Ferns" } };
    export default function Layout({ children }) {
      return <html lang="fr" className="dark"><body className={inter.className + " bg-moss"}>
        <Link href="/shop/royal">Royal</Link>{children}<Analytics /></body></html>;
    }`,
  "app/(home)/page.tsx": `export default () => <h1 className="wide animate-in dark:p-3">Home</h1>;`,
  "app/not-found.tsx": `export default () => <h1>No such fern</h1>;`,
  "app/shop/layout.tsx": `"use client";
    import { useState } from "react";
    export default function Shop({ children }) {
      const [count, setCount] = useState(0);
      return <section><button onClick={() => setCount(count + 1)}>Cart {count}</button>{children}</section>;
    }`,
  "app/shop/loading.tsx": `export default () => <h1>Growing</h1>;`,
  "app/shop/error.tsx": `"use client";\nexport default ({ error }) => <h1>Wilted: {error.message}</h1>;`,
  "app/shop/[name]/page.tsx": `import { notFound, redirect } from "next/navigation";
    export const generateMetadata = async ({ params }) => ({ title: (await params).name });
    export default async function Fern({ params }) {
      const { name } = await params;
      if (name === "slow") await new Promise((done) => (self.grow = done));
      if (name === "dry") throw new Error("no water");
      if (name === "none") notFound();
      if (name === "old") redirect("/shop/new");
      return <h1>Fern {name}</h1>;
    }`,
  "app/order/page.tsx": `import { cookies } from "next/headers";
    import { order } from "@/app/actions";
    export default async () => <h1 onClick={() => order().catch(() => {})}>Hello {(await cookies()).get("name") ?? "stranger"}</h1>;`,
  "app/actions.ts": `"use server";\nimport { Pool } from "pg";\nexport async function order() { await new Pool().query("x"); }`,
  "app/api/stock/route.ts": `import { Pool } from "pg";\nexport const GET = () => Response.json(new Pool());`,
};
