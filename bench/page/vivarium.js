// Vivarium with the HTML profile, and its default options.
import { mountSandbox, preload } from "/dist/index.js";
import { loadHtmlProfile } from "/dist/profiles/html.js";

export async function open(container) {
  const profile = await loadHtmlProfile();
  const sandbox = mountSandbox(container, { profile });
  return {
    ready: () => Promise.all([sandbox.whenReady(), preload({ profile })]),
    async show(source) {
      const { transform, libraries, commit } = (await sandbox.render(source)).timings;
      return { transform, libraries, commit };
    },
  };
}
