/** A browser that does nothing of its own accord. */
export const QUIET_FLAGS = [
  "--headless",
  // Containers rarely allow the operating system's sandbox. Site isolation does not depend on it.
  "--no-sandbox",
  "--remote-debugging-pipe",
  "--no-startup-window",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-component-extensions-with-background-pages",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-sync",
  "--disable-breakpad",
  "--disable-field-trial-config",
];

/** For `--disable-features`, which counts only once. */
export const QUIET_FEATURES = [
  "Translate,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled",
  // Each new window would load the address bar's pop-up, a page that keeps a core busy for half a second.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
].join();
