// Runs one source in the sandbox, and beside it on React as its package has it, compiled by a third party.
import { build, transform } from "esbuild";
import { root } from "../../../scripts/lib/run.mjs";

const STOCK = `import * as react from "react";
  import * as dom from "react-dom";
  import * as jsx from "react/jsx-runtime";
  import { createRoot } from "react-dom/client";
  const libraries = { react, "react-dom": dom, "react/jsx-runtime": jsx };
  let root;
  self.showOnStock = (code) => {
    root?.unmount();
    self.trace = [];
    const module = {};
    new Function("require", "module", code)((name) => libraries[name], module);
    root = createRoot(document.body.appendChild(document.createElement("div")), { onCaughtError() {} });
    dom.flushSync(() => root.render(react.createElement(module.exports.default)));
  };`;

/** A function that plays steps on a source in both places, and gives what was seen in each after every step. */
export async function comparer(screen) {
  const { page } = screen;
  const { outputFiles } = await build({
    stdin: { contents: STOCK, resolveDir: root },
    define: { "process.env.NODE_ENV": '"production"' },
    bundle: true,
    write: false,
  });
  await page.run((code) => void (self.showOnStock || new Function(code)()), outputFiles[0].text);

  return async (source, steps) => {
    const { code } = await transform(source, { loader: "tsx", jsx: "automatic", format: "cjs" });
    await page.run(prepare);
    await page.run((text) => self.showOnStock(text), code);
    const stock = await page.run(play, steps);

    await screen.render("export default () => null", { fresh: true });
    await page.inFrame(prepare);
    await screen.render(source, { fresh: true });
    return { stock, sandbox: await page.inFrame(play, steps) };
  };
}

function prepare() {
  self.trace = [];
  self.outlet = document.createElement("aside");
}

async function play(steps) {
  const [main, serials] = [document.querySelector("main"), new Map()];
  /** A node's serial number tells whether it is the one that was there before. */
  const print = (node) => {
    if (!serials.has(node)) serials.set(node, serials.size);
    if (node instanceof Text) return `${serials.get(node)}"${node.data}"`;
    const attributes = node.getAttributeNames().filter((name) => name !== "data-viv-id");
    const own = attributes.map((name) => ` ${name}=${node.getAttribute(name)}`).join("");
    const inner = node.value || Array.from(node.childNodes, print).join("");
    return `<${node.localName}#${serials.get(node)}${own}>${inner}</>`;
  };
  const seen = [];
  const look = async () => {
    // React answers a click in a microtask. All the steps share one task, so no timing comes into it.
    for (let turn = 0; turn < 5; turn++) await undefined;
    seen.push({ dom: print(main) + print(self.outlet), effects: self.trace.splice(0) });
  };
  await look();
  for (const [selector, choice] of steps) {
    const all = [...main.querySelectorAll(selector), ...self.outlet.querySelectorAll(selector)];
    const element = all[Math.floor(choice * all.length)];
    if (element?.localName === "input") element.value += "x";
    else element?.click();
    await look();
  }
  return seen;
}
