import { expect, expectName, expectShape, type Shape } from "./expect.js";
import { Listeners } from "./listeners.js";
import type { HandlerContext, Rules } from "./policy.js";
import { copyRules, expectRules } from "./rules.js";
import type { StandardSchema } from "./schema.js";

export interface CapabilityDescriptor<Input = unknown> extends Rules<Input> {
  /** Dotted and camelCase: `orders.listOpen`. */
  name: string;
  /** What it does, for a model's prompt and for a person's review. */
  description: string;
}

export interface EventDescriptor {
  name: string;
  description: string;
  /** Any Standard Schema, which what is emitted must fit. A screen gets its output. */
  payload?: StandardSchema | undefined;
}

export type CapabilityHandler<Input = unknown> = (params: Input, context: HandlerContext) => unknown;

export interface CapabilityGrant {
  descriptor: CapabilityDescriptor;
  handler: CapabilityHandler;
}

export type CapabilityChange =
  | { kind: "grant"; name: string; handler: CapabilityHandler }
  | { kind: "revoke" | "grantEvent" | "revokeEvent"; name: string };

/** All that generated code may do outside its sandbox. Changes reach live screens; revokes also running scripts. */
export class CapabilityRegistry {
  readonly #grants = new Map<string, CapabilityGrant>();
  readonly #events = new Map<string, EventDescriptor>();
  readonly #listeners = new Listeners<[CapabilityChange]>();

  /** Lets generated code call `handler` by name. To replace a grant, revoke it first. */
  grant<Input = unknown>(descriptor: CapabilityDescriptor<Input>, handler: CapabilityHandler<Input>): void {
    expectDescriptor(descriptor, "capability", this.#grants, { input: "", output: "", approval: "" });
    expectRules(descriptor, descriptor.name);
    expect(typeof handler === "function", `The handler of "${descriptor.name}" must be a function.`);
    this.#grants.set(descriptor.name, {
      descriptor: copyRules(descriptor) as CapabilityDescriptor,
      handler: handler as CapabilityHandler,
    });
    this.#changed({ kind: "grant", name: descriptor.name, handler: handler as CapabilityHandler });
  }

  /** Withdraws a capability, and says whether it was granted. A call that awaits approval no longer runs. */
  revoke(name: string): boolean {
    return this.#grants.delete(name) && this.#changed({ kind: "revoke", name });
  }

  has(name: string): boolean {
    return this.#grants.has(name);
  }

  /** The granted capabilities, in the order of their grants. */
  list(): CapabilityDescriptor[] {
    return Array.from(this.#grants.values(), ({ descriptor }) => ({ ...descriptor }));
  }

  getDescriptor(name: string): CapabilityDescriptor | undefined {
    const grant = this.#grants.get(name);
    return grant && { ...grant.descriptor };
  }

  /** The bare handler. Calling it yourself skips the schema, approval and caps. */
  getHandler(name: string): CapabilityHandler | undefined {
    return this.#grants.get(name)?.handler;
  }

  /** Lets the host `emit` an event to screens. */
  grantEvent(descriptor: EventDescriptor): void {
    expectDescriptor(descriptor, "event", this.#events, { payload: "" });
    expectRules(descriptor, descriptor.name);
    this.#events.set(descriptor.name, { ...descriptor });
    this.#changed({ kind: "grantEvent", name: descriptor.name });
  }

  revokeEvent(name: string): boolean {
    return this.#events.delete(name) && this.#changed({ kind: "revokeEvent", name });
  }

  hasEvent(name: string): boolean {
    return this.#events.has(name);
  }

  listEvents(): EventDescriptor[] {
    return Array.from(this.#events.values(), (descriptor) => ({ ...descriptor }));
  }

  /** Calls `listener` after each grant or revoke, of a capability or an event. Returns its unsubscribe. */
  onChange(listener: (change: CapabilityChange) => void): () => void {
    return this.#listeners.add(listener);
  }

  #changed(change: CapabilityChange): true {
    this.#listeners.emit(change);
    return true;
  }
}

function expectDescriptor(
  descriptor: EventDescriptor,
  kind: string,
  granted: Map<string, unknown>,
  extra: Shape,
): void {
  expectShape(descriptor, `the ${kind}'s descriptor`, { name: "string", description: "string", ...extra });
  const { name } = descriptor;
  expect(
    typeof name === "string" && /^[a-z][\w-]*(\.[a-z][\w-]*)*$/.test(name),
    `Invalid ${kind} name ${JSON.stringify(name)}. Use dotted parts that each start with a lower-case letter and ` +
      `go on with letters, digits, "_" or "-", such as "orders.listOpen".`,
  );
  expectName(name);
  expect(!granted.has(name), `The ${kind} "${name}" is already granted. Revoke it first.`);
}
