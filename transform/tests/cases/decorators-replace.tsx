const double = (method: any) => function (this: any, ...args: any[]) { return 2 * method.apply(this, args); };
const plus = (n: number) => () => (start: number) => start * 10 + n;
const clamp = ({ get, set }: any) => ({
  get(this: any) { return get.call(this) + 0.5; },
  set(this: any, value: number) { set.call(this, Math.min(value, 9)); },
  init: (value: number) => value + 1,
});
const reach: Record<string, any> = {};
const expose = (value: any, context: any) => { reach[context.name] = { ...context.access, name: value?.name }; };
function bound(_: unknown, context: ClassMethodDecoratorContext) {
  context.addInitializer(function (this: any) { this[context.name] = this[context.name].bind(this); });
}
class Parent { base() { return 4; } }
class Meter extends Parent {
  @plus(1) @plus(2) digits = 0;
  @clamp accessor level = 1;
  @clamp accessor #hidden = 2;
  @expose #code = 5;
  @double @expose #inner() { return this.base(); }
  @double get #view() { return this.#code; }
  @double set #view(value: number) { this.#code = value; }
  @double base() { return super.base(); }
  @double static unit() { return 3; }
  @bound read() { this.#hidden = 50; this.#view = 6; return [this.#inner(), this.#hidden, this.#view]; }
  @expose handler = () => {};
  @double "quoted name"() { return 1; }
  @double 7() { return 7; }
}
const meter = new Meter();
meter.level = 100;
const { read } = meter;
const code = reach["#code"];
export const actual = [
  meter.digits, meter.level, read(), Meter.unit(), code.has(meter), code.has({}), code.set(meter, 8), code.get(meter),
  reach["#inner"].name, meter.handler.name, meter["quoted name"](), meter[7](),
];
