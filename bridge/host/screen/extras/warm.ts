import type { Linker } from "../../../../wasm/js/linker.js";
import type { Profile } from "../../profile.js";

/** Touches each stage that a first source would otherwise find cold. */
const SAMPLE = `import { useState } from "react";
export default function App({ items }: { items: string[] }) {
  const [open, setOpen] = useState<boolean>(false);
  return <ul className={\`a \${open ? "b" : ""}\`} onClick={() => setOpen(!open)}>{items.map((item) => <li key={item}>- {item}</li>)}</ul>;
}`;

export function warmUp(linker: Linker, profile: Profile): void {
  linker.link(SAMPLE, { profile });
  linker.match({ source: SAMPLE }, { source: SAMPLE.replace("- ", "<b />") });
}
