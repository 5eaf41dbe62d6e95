// The module of an icon set. The host sends each icon that a source names as a module of its own, `<set>#<name>`,
// or all of them as `<set>#*`.
import { type ComponentType, createElement, useEffect } from "react";
import type { Kernel } from "../../../bridge/protocol/guest.js";
import { findIcon, type Icons, type Shape } from "./names.js";

type Icon = ComponentType<object>;

/** The frame's `require`, for ids that the bundler cannot know. */
const load: (id: string) => unknown = require;

const PLACEHOLDER: Shape[] = [
  [
    "rect",
    {
      x: "14%",
      y: "14%",
      width: "72%",
      height: "72%",
      rx: "12%",
      fill: "none",
      stroke: "currentColor",
      strokeDasharray: "3 3",
    },
  ],
];

/** `draw` makes the component of an icon, and `extras` are the module's other exports. */
export function iconSet(specifier: string, draw: (file: string, shapes: Shape[]) => Icon, extras: object = {}): object {
  const made = new Map<string, Icon>();
  const sent = (name: string): Icons | undefined => {
    try {
      return load(`${specifier}#${name}`) as Icons;
    } catch {
      return undefined;
    }
  };
  const find = (name: string) => findIcon(sent(name) ?? sent("*") ?? {}, name);

  function get(name: string): Icon {
    if (!made.has(name)) {
      const [file, shapes] = find(name) ?? [];
      const keyed = (shapes ?? PLACEHOLDER).map(([tag, attributes], key): Shape => [
        tag,
        { ...attributes, key: `${key}` },
      ]);
      const icon = draw(file ?? "placeholder", keyed);
      made.set(
        name,
        file ? icon : warning(icon, `"${specifier}" has no icon named ${name}, so a placeholder is drawn.`),
      );
    }
    return made.get(name)!;
  }

  const isName = (name: PropertyKey): name is string => typeof name === "string" && /^[A-Z]/.test(name);
  const namespace = (own: object) =>
    new Proxy(own, {
      get: (_, name) => (name in own ? Reflect.get(own, name) : isName(name) ? get(name) : undefined),
      has: (_, name) => name in own || (isName(name) && find(name) !== undefined),
      ownKeys: () => [...Object.keys(own).filter((name) => name !== "__esModule"), ...Object.keys(sent("*") ?? {})],
      getOwnPropertyDescriptor: (_, name) =>
        Reflect.getOwnPropertyDescriptor(own, name) ??
        (isName(name) && find(name) ? { value: get(name), enumerable: true, configurable: true } : undefined),
    });
  return namespace({ __esModule: true, ...extras, icons: namespace({}) });
}

/** Warns when it is drawn, since code may look a name up only to fall back on another. */
function warning(icon: Icon, message: string): Icon {
  let warned = false;
  return function Placeholder(props) {
    useEffect(() => {
      if (!warned) (require("vivarium/kernel") as Kernel).report("warning", message);
      warned = true;
    }, []);
    return createElement(icon, props);
  };
}
