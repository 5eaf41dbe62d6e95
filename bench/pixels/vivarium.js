// Vivarium, with its default options.
import { mountSandbox, preload } from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";

let loading;

export async function open(container) {
  const profile = await (loading ??= loadReactProfile());
  const sandbox = mountSandbox(container, { profile });
  return {
    ready: () => Promise.all([sandbox.whenReady(), preload({ profile })]),
    async show(source) {
      const { transform, libraries, commit } = (await sandbox.render(source)).timings;
      return { transform, libraries, commit };
    },
  };
}
