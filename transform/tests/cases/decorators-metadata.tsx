(Symbol as any).metadata ??= Symbol("metadata");
const tag = (value: string) => (_: unknown, context: DecoratorContext) => { context.metadata![value] = context.kind; };
@tag("a") class A { @tag("b") b() {} }
class B extends A { @tag("c") c = 1; }
class Plain { accessor value = 1; }
const of = (it: any) => it[(Symbol as any).metadata];
const failure = (run: () => unknown) => { try { run(); } catch (error) { return String(error); } };
let late: any;
class Late { @((_: unknown, context: any) => { late = context; }) m() {} }
export const actual = [
  { ...of(A) }, { ...of(B) }, of(B).a, of(Plain), Late.name,
  failure(() => late.addInitializer(() => {})),
  failure(() => class { @((() => 5) as any) m() {} }),
  failure(() => class { @((() => 5) as any) accessor m = 1; }),
];
