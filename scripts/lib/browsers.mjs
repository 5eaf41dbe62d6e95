// Finds or installs the browsers that the tests drive.
import { fail, output, run, which } from "./run.mjs";

/** For each engine: the names its program goes by, the variable that overrides them, and its Debian packages. */
const ENGINES = {
  chromium: {
    programs: ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser"],
    variable: "VIV_CHROMIUM",
    packages: ["chromium"],
  },
  firefox: { programs: ["firefox-esr", "firefox"], variable: "VIV_FIREFOX", packages: ["firefox-esr"] },
  webkit: {
    programs: ["WebKitWebDriver"],
    helper: "Xvfb",
    variable: "VIV_WEBKIT_DRIVER",
    // WebKit's audio and media are GStreamer's, and a page that uses them crashes without these.
    packages: ["webkit2gtk-driver", "xvfb", "gstreamer1.0-plugins-base", "gstreamer1.0-plugins-good"],
  },
};

/** Font families that the examples draw with, and their packages. */
const FONTS = { "Liberation Sans": "fonts-liberation", "Noto Color Emoji": "fonts-noto-color-emoji" };

/**
 * All three engines, or those in `VIV_ENGINES`.
 * @returns {string[]}
 */
export function chosenEngines() {
  const all = Object.keys(ENGINES);
  const chosen = process.env.VIV_ENGINES?.split(/[\s,]+/).filter(Boolean) ?? [];
  const unknown = chosen.find((engine) => !all.includes(engine));
  if (unknown) throw new Error(`VIV_ENGINES has "${unknown}". The engines are ${all.join(", ")}.`);
  return chosen.length ? chosen : all;
}

/**
 * The program that starts an engine. Throws, naming what to install, if there is none.
 * @param {string} engine
 * @returns {string}
 */
export function findBrowser(engine) {
  const path = locate(engine);
  if (!path) throw new Error(advice(engine));
  return path;
}

/**
 * Installs what is missing with apt, as root or through passwordless sudo. Anywhere else it names what to install.
 * @param {string[]} [engines]
 */
export function ensureBrowsers(engines = chosenEngines()) {
  const missing = () => engines.filter((engine) => !locate(engine));
  const packages = [...missing().flatMap((engine) => ENGINES[engine].packages), ...missingFonts()];
  if (!packages.length) return;
  const apt = aptCommand();
  if (apt) {
    const [program, ...args] = apt;
    run(program, [...args, "update", "-q"]);
    run(program, [...args, "install", "-q", "-y", "--no-install-recommends", "fontconfig", ...packages]);
  }
  if (missing().length) fail(`${missing().map(advice).join("\n")}\nVIV_ENGINES=chromium tests in one engine only.`);
  const fonts = missingFonts();
  if (fonts.length) console.error(`warning: text may be drawn as boxes. On Debian: apt-get install ${fonts.join(" ")}`);
}

/**
 * @param {string} engine
 * @returns {string | undefined}
 */
function locate(engine) {
  const { programs, helper, variable } = ENGINES[engine];
  if (helper && !which(helper)) return undefined;
  return process.env[variable] || programs.map(which).find(Boolean);
}

/** @param {string} engine */
function advice(engine) {
  const { programs, helper, variable, packages } = ENGINES[engine];
  return (
    `Tests in ${engine} need ${programs[0]} (on PATH, or named by ${variable})${helper ? ` and ${helper}` : ""}. ` +
    `On Debian: apt-get install ${packages.join(" ")}`
  );
}

/** @returns {string[]} */
function missingFonts() {
  if (process.platform !== "linux") return [];
  const families = output("fc-list", [":", "family"]) ?? "";
  return Object.entries(FONTS).flatMap(([family, name]) => (families.includes(family) ? [] : [name]));
}

/** @returns {string[] | undefined} */
export function aptCommand() {
  if (!which("apt-get")) return undefined;
  // Another installer may hold the lock for a while.
  const apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"];
  if (process.getuid() === 0) return apt;
  return output("sudo", ["-n", "true"]) === undefined ? undefined : ["sudo", "-n", ...apt];
}
