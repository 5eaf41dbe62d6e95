// What every part of the frame's runtime shares.
import type { FrameHooks } from "../../protocol/guest.js";
import type { GuestMethods, Setup } from "../../protocol/messages.js";
import type { PageRenderer } from "../../protocol/page-renderer.js";
import type { Renderer } from "../../protocol/renderer.js";
import type { DrawBox } from "./standins/box.js";
import type { Revision } from "./render/revision.js";

export const frame: {
  setup: Setup;
  /** A frame has one of the two at most. */
  renderer?: Renderer;
  pages?: PageRenderer;
  /** These come with late.ts, which arrives before any second revision. */
  holdPlace?(): () => void;
  drawBox?: DrawBox;
  onStored?(key: string): void;
  chooseTheme?(): void;
  onGrants?: (() => void) | undefined;
  /** `fetch` and `XMLHttpRequest`, for when the host has granted them. */
  fetch?: typeof fetch;
  Request?: new () => object;
  /** With `height: "auto"`: moves what has just opened over the frame to where the person is looking. */
  placeOverlays?(): void;
  /** The host has acted on the screen, and no person has since. */
  isActedOn?: boolean;
  /** How many copies of the screen are being made, whose images the policy may refuse. */
  copies?: number;
  /** What `requestUnmount` took, or the frame before this one gave, for the next revision. */
  handedOver: { state?: unknown };
  /** The revision that a person sees. */
  visible?: Revision;
  /** The revision that is on its way to the screen. */
  loading?: Revision;
} = {
  handedOver: {},
  setup: {
    context: null,
    env: {},
    capabilities: [],
    events: [],
    theme: {},
    autoHeight: false,
    loopGuardMs: 0,
    refPrefix: "",
  },
};

/** What the host may ask for. */
export const methods: Partial<GuestMethods> = {};

/** What `localStorage`, `sessionStorage` and `document.cookie` hold. */
export const localItems = new Map<string, string>();
export const sessionItems = new Map<string, string>();
export const cookies = new Map<string, [pair: string, expires: number]>();

/** As in a build for production, under what the host has set. */
export const env = () => ({
  MODE: "production",
  PROD: true,
  DEV: false,
  SSR: false,
  BASE_URL: "/",
  ...frame.setup.env,
});

export const hooks: FrameHooks[] = [];

/** The revisions that are not closed, by id. */
export const revisions = new Map<number, Revision>();

/** The frame's own nodes and observers. */
export const adopted = new WeakSet<object>();

export function adopt<T extends object>(own: T): T {
  adopted.add(own);
  return own;
}

/** Marks a part of a screen that is mounted, but out of sight. */
export const AWAY = "data-viv-away";

export function addStyle(css: string): HTMLStyleElement {
  const style = adopt(document.createElement("style"));
  style.textContent = css;
  return document.head.appendChild(style);
}

/** The timers as they were before generated code, or its tracking, could touch them. */
export const later = setTimeout.bind(self) as (task: () => void, ms?: number) => number;
export const beforePaint = requestAnimationFrame.bind(self);
