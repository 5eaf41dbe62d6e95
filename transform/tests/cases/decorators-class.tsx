const names: unknown[] = [];
const wrap = <T extends new (...args: any[]) => object>(Base: T, context: ClassDecoratorContext) => {
  names.push(context.name, Base.name);
  context.addInitializer(function () { names.push((this as any).wrapped); });
  return class extends Base { static wrapped = true; extra = 1; };
};
@wrap
export class Store {
  static self = this;
  static early = Store;
  static #made = 0;
  static accessor label = "store";
  static { names.push(this === Store); }
  static create() { Store.#made++; this.#made++; return new Store(); }
  static get made() { return Store.#made; }
  static owns(value: object) { return #made in value; }
}
export @wrap class After {}
const Assigned = @wrap class {};
const table = { Keyed: @wrap class {}, named: @wrap class Own { me() { return Own; } } };
const registry = { seen: 0, add(this: any) { this.seen++; } };
const made = [1, 2].map((n) => class { @(registry.add) @registry.add static n = n; });
export const actual = [
  { ...Store.create() }, Store.made, Store.self === Store, Store.early === Store, Store.label, Store.owns(Store), names,
  "wrapped" in After, "wrapped" in Assigned, new table.named().me() === table.named, registry.seen,
  made.map((it) => it.n),
];
