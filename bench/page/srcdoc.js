// The peer: a sandboxed frame, whose process has been started by an empty document.
export function open(container) {
  const iframe = document.createElement("iframe");
  iframe.sandbox = "allow-scripts";
  iframe.style.cssText = "display: block; width: 100%; height: 100%; border: 0";
  const load = (srcdoc) => new Promise((onload) => Object.assign(iframe, { srcdoc, onload }));
  const loaded = load("<!DOCTYPE html>");
  container.append(iframe);
  return { ready: () => loaded, show: (source) => load(source).then(() => ({})) };
}
