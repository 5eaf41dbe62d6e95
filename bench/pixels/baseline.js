// The usual pipeline: Sucrase, one sandboxed frame, libraries through an import map, and a remount for each edit.
import { transform } from "sucrase";
import imports from "bench:imports";

export function open(container) {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style.cssText = "width: 100%; height: 100%; border: 0";
  frame.srcdoc = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <div id="root"></div><script type="module" src="/libraries/baseline-frame.js"></script>`;
  const answer = () =>
    new Promise((resolve, reject) => {
      addEventListener("message", function listener({ source, data }) {
        if (source !== frame.contentWindow || !("done" in data)) return;
        removeEventListener("message", listener);
        if (data.done) resolve(data);
        else reject(new Error(data.message));
      });
    });
  const ready = answer();
  container.append(frame);

  return {
    ready: () => ready,
    async show(source) {
      const start = performance.now();
      const { code } = transform(source, {
        transforms: ["typescript", "jsx"],
        jsxRuntime: "automatic",
        production: true,
        disableESTransforms: true,
        filePath: "App.tsx",
        sourceMapOptions: { compiledFilename: "App.js" },
      });
      const transformed = performance.now();
      await ready;
      const shown = answer();
      frame.contentWindow.postMessage(code, "*");
      const { libraries, commit } = await shown;
      return { transform: transformed - start, libraries, commit };
    },
  };
}
