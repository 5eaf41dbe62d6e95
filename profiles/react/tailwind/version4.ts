// Classes in version 4's syntax that mean nothing in version 3, and have a spelling there.
import type { Rule } from "./rule.js";

/** The same class as version 3 spells it. Any other class comes back as it is. */
export function respell(name: string): string {
  if (!/\(--|--spacing\(|!$|(data|aria)-[\w-]+[:/]|\*\*:/.test(name)) return name;
  const parts = name.split(/:(?![^[]*\])/);
  const utility = parts
    .pop()!
    .replace(/^(.+)!$/, "!$1")
    .replace(/-\((--[\w-]+)\)(?=$|\/)/, "-[var($1)]")
    .replace(/--spacing\(([\d.]+)\)/g, (_, steps: string) => `${Number(steps) / 4}rem`);
  const variants = parts.map((variant) =>
    variant
      .replace(/^((?:group-|peer-)?data)-([\w-]+)(?=$|\/)/, "$1-[$2]")
      .replace(/^((?:group-|peer-)?aria)-invalid(?=$|\/)/, "$1-[invalid=true]")
      .replace(/^\*\*$/, "[&_*]"),
  );
  // Version 4 applies variants from the left, so those after `**:` narrow the descendants.
  return [...(parts.includes("**") ? variants.reverse() : variants), utility].join(":");
}

/** A rule that was made for a class's other spelling, with its selector for `name`. */
export function rename(rule: Rule, name: string): Rule {
  const unescape = (text: string) =>
    text.replace(/\\(?:([\da-f]{1,6}) ?|(.))/g, (_, hex?: string, letter?: string) =>
      hex ? String.fromCodePoint(parseInt(hex, 16)) : letter!,
    );
  const css = rule.css.replace(/\.((?:\\[\da-f]{1,6} ?|\\.|[\w-])+)/g, (selector, written: string) =>
    unescape(written) === rule.name ? `.${CSS.escape(name)}` : selector,
  );
  return { ...rule, css };
}
