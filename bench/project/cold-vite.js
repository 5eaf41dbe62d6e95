// Vite's dev server as a contender that has yet to be started.
export function open(container, starter) {
  return {
    async show() {
      const frame = Object.assign(document.createElement("iframe"), { src: await (await fetch(starter)).text() });
      frame.style.cssText = "width: 100%; height: 100%; border: 0";
      container.append(frame);
      return {};
    },
  };
}
