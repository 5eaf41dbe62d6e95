// The host's own data, and the capabilities through which both screens and scripts reach it.
import { CapabilityRegistry } from "vivarium-oxc";
import { z } from "zod4";

export interface Order {
  id: number;
  customer: string;
  item: string;
  total: number;
  ageDays: number;
  status: "open" | "shipped" | "cancelled";
}

const START: readonly Order[] = [
  { id: 1041, customer: "Reading room", item: "Fern cabinet", total: 240, ageDays: 64, status: "open" },
  { id: 1042, customer: "Corner cafe", item: "Misting kit", total: 38.5, ageDays: 52, status: "shipped" },
  { id: 1043, customer: "Science lab", item: "Grow light", total: 89, ageDays: 45, status: "open" },
  { id: 1044, customer: "Front desk", item: "Glass cloche", total: 54, ageDays: 33, status: "open" },
  { id: 1045, customer: "Roof garden", item: "Cork bark", total: 17.25, ageDays: 2, status: "open" },
];

export class Shop extends EventTarget {
  orders = structuredClone([...START]);
  /** How often the handler of `orders.cancel` has run, by order. */
  readonly cancelRuns = new Map<number, number>();

  createRegistry(): CapabilityRegistry {
    const registry = new CapabilityRegistry();
    registry.grantEvent({ name: "orders.changed", description: "An order was added or changed" });
    registry.grant({ name: "orders.list", description: "Every order" }, () => this.orders);

    const item = z.object({ item: z.string().min(1).max(80) });
    registry.grant({ name: "orders.create", description: "Opens an order", input: item }, (input) => {
      const id = this.orders.at(-1)!.id + 1;
      this.orders.push({ id, customer: "Walk-in", item: input.item, total: 25, ageDays: 0, status: "open" });
      this.#changed();
      return { id };
    });

    const id = z.object({ id: z.number().int() });
    registry.grant({ name: "orders.cancel", description: "Cancels an order", input: id, approval: true }, (input) => {
      const order = this.orders.find((candidate) => candidate.id === input.id);
      if (!order) throw new Error(`There is no order ${input.id}.`);
      this.cancelRuns.set(order.id, (this.cancelRuns.get(order.id) ?? 0) + 1);
      order.status = "cancelled";
      this.#changed();
      return order;
    });
    return registry;
  }

  reset(): void {
    this.orders = structuredClone([...START]);
    this.cancelRuns.clear();
    this.#changed();
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}
