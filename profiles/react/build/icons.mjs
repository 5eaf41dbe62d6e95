// Reads the icon sets as data, and cuts each into shards small enough that an icon costs about an icon.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "../../../scripts/lib/run.mjs";

const require = createRequire(join(root, "package.json"));
const PER_SHARD = 20;

/** Its six thousand names would double the list that every page downloads, so its shards are sorted and not listed. */
export const TABLER = "@tabler/icons-react";

/** Those that models use most come first, so that a screen's icons lie in a few shards. */
const POPULAR = `Check X Plus Minus Search Trash2 ChevronDown ChevronUp ChevronLeft ChevronRight ArrowLeft
  ArrowRight Info CircleAlert CircleCheckBig TriangleAlert Settings User Users Clock Calendar Star
  Heart House Mail Menu Download Upload Copy SquarePen Save RefreshCw RotateCcw Play Pause Eye
  FileText TrendingUp TrendingDown Zap Bell Funnel Send Target DollarSign Activity ChartColumn
  BookOpen Shield Lock Globe MapPin Phone Sun Moon Sparkles Brain Code Database LoaderCircle
  ExternalLink CircleX CircleCheck CircleQuestionMark MessageCircle MessageSquare ShoppingCart
  Package Award Trophy ArrowUp ArrowDown Share2 Layers Lightbulb Image LogOut EyeOff Volume2 Circle`.split(/\s+/);

/** @typedef {import("../icons/names.js").Icons} Icons */

/** @returns {Promise<{ sets: Record<string, Icons[]>, packages: string[] }>} The shards, by specifier. */
export async function readIcons() {
  const heroicons = ["24/outline", "24/solid", "20/solid"].map((style) => `@heroicons/react/${style}`);
  const sets = Object.fromEntries(heroicons.map((specifier) => [specifier, shard(readHeroicons(specifier), 2)]));
  return {
    sets: { "lucide-react": shard(readLucide(), 1), ...sets, [TABLER]: shard(readTabler(), 3) },
    packages: ["node_modules/lucide-react", "node_modules/@heroicons/react", `node_modules/${TABLER}`],
  };
}

/** @returns {Icons[]} One for each icon, with its aliases. */
function readLucide() {
  const lucide = require("lucide-react");
  const index = readFileSync(require.resolve("lucide-react/dist/esm/lucide-react.js"), "utf8");
  const icons = Array.from(index.matchAll(/^export \{(.*)\} from '\.\/icons\/(.*)\.js'/gm), ([, list, file]) => {
    const all = Array.from(list.matchAll(/as (\w+)/g), (found) => found[1]);
    const names = all.filter((name) => all.includes(`${name}Icon`));
    const main = names.find((name) => name in lucide.icons);
    const shapes = lucide[main].render({}, null).props.iconNode.map(([tag, { key: _key, ...rest }]) => [tag, rest]);
    return { ...Object.fromEntries(names.map((name) => [name, main])), [main]: [file, shapes] };
  });
  /** @param {Icons} icon */
  const rank = (icon) => (POPULAR.findIndex((name) => name in icon) + POPULAR.length + 1) % (POPULAR.length + 1);
  return icons.sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {string} specifier
 * @returns {Icons[]}
 */
function readHeroicons(specifier) {
  return Object.entries(require(specifier)).map(([name, icon]) => {
    const children = icon.render({}, null).props.children.filter(Boolean);
    return { [name]: [name, children.map(({ type, props }) => [type, props])] };
  });
}

/** @returns {Icons[]} One for each name, in order. */
function readTabler() {
  const tabler = require(TABLER);
  const names = Object.keys(tabler).filter((name) => /^Icon./.test(name));
  return names.sort().map((name) => {
    const { className, children, stroke } = tabler[name].render({}, null).props;
    const file = className.split(" tabler-icon-")[1];
    if (file.endsWith("-filled") !== (stroke === "none"))
      throw new Error(`The name of ${name} no longer says if it is filled.`);
    return { [name]: [file, children.filter(Boolean).map(({ type, props }) => [type, props])] };
  });
}

/**
 * @param {Icons[]} icons
 * @param {number} scale
 * @returns {Icons[]}
 */
function shard(icons, scale) {
  const size = PER_SHARD * scale;
  const count = Math.ceil(icons.length / size);
  return Array.from({ length: count }, (_, at) => Object.assign({}, ...icons.slice(at * size, (at + 1) * size)));
}
