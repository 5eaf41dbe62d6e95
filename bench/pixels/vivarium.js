// Vivarium, with its default options unless the plan has others. A `stored` result is shown in the source's place.
import { mountSandbox, preload } from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";

let loading;

export async function open(container, { stored, ...options } = {}) {
  const profile = await (loading ??= loadReactProfile());
  const sandbox = mountSandbox(container, { profile, ...options });
  return {
    ready: () => Promise.all([sandbox.whenReady(), preload({ profile })]),
    async show(source) {
      const { transform, libraries, commit } = (await sandbox.render(stored ?? source)).timings;
      return { transform, libraries, commit };
    },
  };
}
