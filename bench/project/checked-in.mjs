// The admin app at the size of a median model-written one, with all that such an app has around it.
import { makeProject } from "./generate.mjs";
import { SECTIONS } from "./section.mjs";

export const PACKAGES = [
  "react",
  "react-dom",
  "react-router-dom",
  "@tanstack/react-query",
  "lucide-react",
  "tailwindcss-animate",
];

const MAIN = `import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Route, Routes } from "react-router-dom";
import App from "./App";
import "./index.css";

createRoot(document.getElementById("root")!).render(
  <QueryClientProvider client={new QueryClient()}>
    <BrowserRouter>
      <Routes>
        <Route path="/" element={<App />} />
      </Routes>
    </BrowserRouter>
  </QueryClientProvider>,
);
`;
const BASE = "@layer base { body { @apply bg-paper antialiased; } }";

const STYLING = {
  3: {
    "src/index.css": `@tailwind base;\n@tailwind components;\n@tailwind utilities;\n${BASE}`,
    "tailwind.config.js": `import animate from "tailwindcss-animate";
export default { content: ["./src/**/*.tsx"], theme: { extend: { colors: { paper: "#fafaf9" } } }, plugins: [animate] };`,
    "postcss.config.js": "export default { plugins: { tailwindcss: {} } };",
    "vite.config.js": `import react from "@vitejs/plugin-react";\nexport default { plugins: [react()] };`,
  },
  4: {
    "src/index.css": `@import "tailwindcss" source(".");\n@theme { --color-paper: #fafaf9; }\n${BASE}`,
    "vite.config.js": `import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
export default { plugins: [react(), tailwind()] };`,
  },
};

/** @param {3 | 4} version Of Tailwind. */
export function makeApp(version) {
  const own = Object.entries(makeProject({ sections: SECTIONS.slice(0, 4) }).files);
  const files = {
    ...Object.fromEntries(own.map(([name, text]) => [`src/${name}`, text])),
    ...STYLING[version],
    "package.json": JSON.stringify({ type: "module", devDependencies: { tailwindcss: `^${version}` } }),
    "index.html": '<!doctype html><div id="root"></div><script type="module" src="/src/main.tsx"></script>',
    "src/main.tsx": MAIN,
  };
  return { files };
}
