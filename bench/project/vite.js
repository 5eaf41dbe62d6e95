// Vite's dev server as a contender: its page is opened once, and an edit is a file that is written to its disk.
export function open(container, { url, edited }) {
  const frame = document.createElement("iframe");
  frame.style.cssText = "width: 100%; height: 100%; border: 0";
  return {
    async show({ files }, revision) {
      if (revision === 0) {
        container.append(Object.assign(frame, { src: url }));
        return {};
      }
      const response = await fetch(`${url}__edit`, { method: "POST", body: files[edited] });
      return { since: await response.json() };
    },
  };
}
