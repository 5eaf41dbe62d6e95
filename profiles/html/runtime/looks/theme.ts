// The host's theme, as defaults that anything a page says overrides.
import type { Theme } from "../../../../bridge/protocol/guest.js";
import { kernel } from "../page.js";

const style = kernel.adopt(document.createElement("style"));
let isDark = false;

/** `isWrittenDark` says whether the page's own markup has the class. `onChange` hears when the mode changes. */
export function followTheme(isWrittenDark: () => boolean, onChange: () => void): void {
  style.textContent = "@layer{:where(:root){}}";
  document.head.append(style);
  const rule = (style.sheet!.cssRules[0] as CSSLayerBlockRule).cssRules[0] as CSSStyleRule;
  kernel.use({
    theme({ mode, tokens = {} }: Theme) {
      rule.style.cssText = "";
      rule.style.colorScheme = mode ?? "";
      for (const [name, value] of Object.entries(tokens)) rule.style.setProperty(`--${name}`, value);
      if (isDark === (mode === "dark")) return;
      isDark = !isDark;
      document.documentElement.classList.toggle("dark", isDark || isWrittenDark());
      onChange();
    },
  });
}

export function isShownDark(): boolean {
  return isDark;
}
