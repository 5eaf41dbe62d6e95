import { expect } from "./expect.js";
import { notify } from "./tasks.js";

/** The subscribers to one kind of event. One that throws does not keep the event from the rest. */
export class Listeners<Args extends unknown[]> {
  readonly #all = new Set<(args: Args) => unknown>();

  get isEmpty(): boolean {
    return !this.#all.size;
  }

  readonly add = (listener: (...args: Args) => unknown): (() => void) => {
    expect(typeof listener === "function", "A listener must be a function.");
    const subscription = (args: Args) => listener(...args);
    this.#all.add(subscription);
    return () => void this.#all.delete(subscription);
  };

  emit(...args: Args): void {
    for (const subscription of Array.from(this.#all)) void notify(subscription, args);
  }

  clear(): void {
    this.#all.clear();
  }
}
