// The messages with which a host looks at a screen, and uses it. bridge/look/ answers them.
import type { ElementSummary, Rect } from "./inspect.js";

/** The id of that part, as a bundle and as a module. */
export const LOOK = "vivarium/look";

/** One thing that a person could do to an element. */
export type Action =
  | { click: true }
  | { fill: string }
  /** An option's value, or its label. */
  | { select: string }
  /** A key as `KeyboardEvent.key` has it, after any of `Control+`, `Shift+`, `Alt+` and `Meta+`. */
  | { press: string }
  | { hover: true }
  /** Into view. */
  | { scroll: true };

export const REFUSALS = ["unfit", "missing", "ambiguous", "hidden", "covered", "disabled", "no-option"] as const;

/** Why an action was not made. */
export interface ActRefusal {
  reason: (typeof REFUSALS)[number];
  /** What covers the element. */
  by?: ElementSummary | undefined;
  /** The names or options that there are. */
  choices?: string[];
}

/** One line of an outline. It has a role, or is text, or stands for `more` items that are left out. */
export interface Line {
  depth: number;
  role?: string;
  name: string;
  value?: string | undefined;
  states?: string[];
  id?: string | undefined;
  more?: number;
}

export const FINDINGS = ["blank", "overflow", "clipped-text", "low-contrast", "no-name", "broken-image"] as const;
export const MAX_FINDINGS = 30;

export interface GuestFinding {
  code: (typeof FINDINGS)[number];
  /** The element's site, and then the uses of the components that hold it. */
  sites: number[];
  tag: string;
  /** Its text, its role or its address. */
  text: string;
  /** Pixels, or a ratio of contrast. */
  amount: number;
}

/** A screen as an SVG image that needs nothing else, and the part of it that is wanted. */
export interface Picture {
  svg: string;
  crop: Rect;
  background: string;
}

export const PICTURE_LIMITS = { characters: 64_000_000, side: 16_384, pixels: 64_000_000, elements: 10_000 };

export interface LookMethods {
  /** It stops soon after the lines hold `maxChars`. */
  outline(maxChars: number): Line[];
  /** The target is a ref, an id, or a role and a name. Null if the action was made. */
  act(request: {
    target: string | { role: string; name?: string | undefined };
    action: Action;
  }): Promise<ActRefusal | null>;
  findings(): { revision: number; width: number; findings: GuestFinding[] };
  /** Null for a target that is stale. */
  picture(request: { target?: string | undefined; fullPage: boolean }): Promise<Picture | null>;
}
