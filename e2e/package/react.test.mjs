// `vivarium-oxc/react`, hydrated under StrictMode on React's development build.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { build } from "esbuild";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { Vivarium } from "vivarium-oxc/react";
import { root } from "../../scripts/lib/run.mjs";
import { installedPackage } from "../docs/blocks.mjs";
import { openPage } from "../harness/index.mjs";

const counter = (title) => `import { useState } from "react";
export default function App({ api }) {
  const [n, setN] = useState(0);
  return <main><h1>${title}</h1><button onClick={() => setN(n + 1)}>{n}</button><i>{api.context.user}</i></main>;
}`;

const html = renderToString(createElement(Vivarium, { source: counter("One"), className: "screen" }));

const HOST = `import { StrictMode, useState } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { loadHtmlProfile } from "vivarium-oxc/profiles/html";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { useVivarium, Vivarium } from "vivarium-oxc/react";

Object.assign(window, { log: [], complaints: [], frames_: 0 });
console.error = console.warn = (...parts) => complaints.push(parts.join(" "));
new MutationObserver((records) => {
  const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
  frames_ += added.filter(({ localName }) => localName === "iframe").length;
}).observe(document.body, { childList: true, subtree: true });

function Host() {
  const [{ tag = "first", user = "Ada", ...props }, setProps] = useState({ source: ${JSON.stringify(counter("One"))} });
  window.change = (next) => setProps((props) => ({ ...props, ...next }));
  return (
    <Vivarium
      className="screen"
      ref={(handle) => void (window.sandbox = handle)}
      context={{ user }}
      requestTimeoutMs={100000}
      onRender={() => log.push(tag + " rendered")}
      onError={(error) => log.push(tag + " error " + (error.code ?? error.message))}
      onSelectionChanged={(element) => log.push(tag + " picked " + element.tag)}
      {...props}
    />
  );
}
window.root = hydrateRoot(document.querySelector("#app"), <StrictMode><Host /></StrictMode>);

function Hooked(props) {
  const { ref, status, error } = useVivarium({ ...props, requestTimeoutMs: 100000, onError() {} });
  return <><section ref={ref} /><p id="state">{status} {error?.message}</p></>;
}
const hooked = createRoot(document.querySelector("#hook"));
window.useHook = (props) => hooked.render(<StrictMode><Hooked {...props} /></StrictMode>);

const kinds = { root: createRoot(document.body.appendChild(document.createElement("div"))) };
window.showKinds = async (props) => {
  const [react, html] = await (kinds.profiles ??= Promise.all([loadReactProfile(), loadHtmlProfile()]));
  kinds.root.render(<Vivarium ref={(handle) => void (kinds.sandbox = handle)} profile={[react, html]} requestTimeoutMs={100000} {...props} />);
};
window.heading = async () => (await kinds.sandbox?.describeElements((await kinds.sandbox.listIds()).map(({ id }) => id)))?.[0]?.text;`;

const { outputFiles } = await build({
  stdin: { contents: HOST, loader: "jsx", resolveDir: root },
  bundle: true,
  format: "esm",
  jsx: "automatic",
  write: false,
  define: { "process.env.NODE_ENV": '"development"' },
  plugins: [installedPackage],
});
const page = await openPage("chromium", {
  body: `<style>#box { display: none }</style><div id="app">${html}</div><div id="hook"></div>
    <script type="module" src="/host.js"></script>`,
  routes: { "/host.js": { body: outputFiles[0].text } },
});
after(page.close);

const change = (props) => page.run((props) => window.change(props), props);
const shows = (text) =>
  page.waitInFrame((text) => document.querySelector("#vivarium-root")?.textContent === text, text);
const logs = (line) => page.waitFor((line) => window.log?.includes(line), line);
const status = (value) => page.waitFor((value) => document.querySelector(".screen").dataset.status === value, value);

test("on the server it is an empty element", () => {
  assert.equal(html, '<div class="screen" data-status="loading"></div>');
});

test("it hydrates to one frame and one render", async () => {
  await logs("first rendered");
  await status("ready");
  await shows("One0Ada");
  assert.deepEqual(await page.run(() => [frames_, log, sandbox.iframe.isConnected]), [1, ["first rendered"], true]);
});

test("a new source, a theme and new inline props keep the frame and its state", async () => {
  await page.clickIn("button");
  await shows("One1Ada");
  await change({ tag: "second", source: counter("Two"), theme: { mode: "dark" } });
  await logs("second rendered");
  await shows("Two1Ada");
  await page.waitInFrame(() => getComputedStyle(document.documentElement).colorScheme === "dark");
  assert.equal(await page.run(() => frames_), 1);
});

test("a bad source is reported, and the last screen stays", async () => {
  await change({ source: "export default () => <p>{1 +}</p>;" });
  await logs("second error -32002");
  await status("error");
  await shows("Two1Ada");
});

test("a growing source is drawn before it ends", async () => {
  const source = "export default function App() { return <main><h1>Early</h1><p>Late</p></main>; }";
  await change({ tag: "stream", streaming: true, source: source.slice(0, source.indexOf("<h1>")) });
  await change({ source: source.slice(0, source.indexOf("<p>")) });
  await shows("Early");
  await status("rendering");
  await change({ streaming: false, source });
  await logs("stream rendered");
  await shows("EarlyLate");
});

test("with keepScreen a growing rewrite leaves the screen up, and then keeps its state", async () => {
  await change({ tag: "before", source: counter("Before") });
  await shows("Before0Ada");
  await page.clickIn("button");
  await shows("Before1Ada");
  const source = counter("After");
  for (const text of [undefined, "", source.slice(0, source.indexOf("<button"))]) {
    await change({ tag: "kept", streaming: true, keepScreen: true, source: text ?? null });
    await status(text === undefined ? "idle" : "rendering");
    assert.equal((await page.run(() => sandbox.listIds())).length, 4);
    await shows("Before1Ada");
  }
  await change({ streaming: false, source });
  await logs("kept rendered");
  await shows("After1Ada");
  await change({ source: "export default () => <p>Other</p>;" });
  await shows("Other");
});

test("a new context makes a new sandbox, in the same mode, with the newest callbacks", async () => {
  await change({ selecting: true });
  await change({ tag: "third", user: "Grace", source: counter("Three") });
  await logs("third rendered");
  await shows("Three0Grace");
  await change({ tag: "fourth" });
  await page.clickIn("button");
  await logs("fourth picked button");
  assert.deepEqual(await page.run(() => [frames_, document.querySelectorAll("iframe").length]), [2, 1]);
});

test("unmounting removes the frame", async () => {
  await page.run(() => root.unmount());
  assert.deepEqual(await page.run(() => [document.querySelectorAll("iframe").length, sandbox]), [0, null]);
});

test("the hook gives each status, and names an unknown option", async () => {
  const says = async (props, pattern) => {
    await page.run((props) => useHook(props), props);
    await page.waitFor((pattern) => new RegExp(pattern).test(document.querySelector("#state")?.textContent), pattern);
  };
  await says({ profile: null }, "^idle");
  await says({ profile: null, source: 'export default function mount(root) { root.append("plain"); }' }, "^ready");
  await shows("plain");
  await says({ profile: null, source: null }, "^idle");
  await page.waitInFrame(() => document.body.innerText === "");
  await says({ profile: null, hieght: 10 }, "^error .*hieght");
});

test("React had no complaint", async () => {
  assert.deepEqual(await page.run(() => complaints), []);
});

test("with a list of profiles it takes pages too, streamed or whole", async () => {
  await page.run(() => window.showKinds({ source: "<!DOCTYPE html><h1>Dra", streaming: true }));
  const heads = (text) => page.waitFor((wanted) => window.heading().then((found) => found === wanted), text);
  await heads("Dra");
  for (const [source, text] of [
    ["<!DOCTYPE html><h1>Drawn</h1>", "Drawn"],
    ["export default () => <h1>Component</h1>", "Component"],
    ["# Document", "Document"],
  ]) {
    await page.run((given) => window.showKinds({ source: given }), source);
    await heads(text);
  }
});
