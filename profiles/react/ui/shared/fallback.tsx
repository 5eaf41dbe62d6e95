import { type ReactNode, useLayoutEffect } from "react";
import { createRoot, type Root } from "react-dom/client";
import type { Kernel } from "../../../../bridge/protocol/guest.js";

/**
 * An app mounts its toaster in a layout, which a lone component comes without. So `ensure` mounts one of ours,
 * unless a toaster that calls `useClaim` is on screen.
 */
export function fallbackToaster(toaster: () => ReactNode) {
  const kernel = require("vivarium/kernel") as Kernel;
  let claims = 0;
  let root: Root | undefined;
  return {
    ensure() {
      if (claims > 0) return;
      root ??= createRoot(document.body.appendChild(kernel.adopt(document.createElement("div"))));
      root.render(toaster());
    },
    useClaim() {
      useLayoutEffect(() => {
        claims++;
        root?.render(null);
        return () => void claims--;
      }, []);
    },
  };
}
