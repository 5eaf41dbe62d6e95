import { useMemo, type ReactNode, ComponentProps } from "react";
import type Missing from "not-a-package";
import { OnlyAType } from "also-not-a-package";
import { Children } from "react";
function Children() { return "local"; }
export type { Missing };
declare const injected: number;
declare function ambient(): void;
declare global { interface Window { extra: OnlyAType } }
declare module "x" { export const y: number; }
const first = async <
  T,
>(items: T[]): Promise<
  T
> => items[0];
const typed = (a: number): a is 1 => a === 1;
function withThis(this: { n: number }, add = 1) { return this.n + add; }
function returned() {
  return <T,
  >(value: T) => value;
}
const box: { n?: number; list?: number[]; make?: new () => object } = { make: class { made = true } };
(box.n as any) = 2;
box.n! += 1;
(box as any).n++;
[(box.list as any)] = [[1]];
let definite!: number
type Alias = string
(definite = 4)
const mixed = box.n ?? 1 as number, power = (2 as number) ** -2, sum = (1 + 2 as number) * 3,
  chain = box.list?.[0]!.toFixed(1);
const instantiated = Array<number>, compared = definite < 5 == 5 > definite;
const nested = new (box.make as any)(), optional = new Map<string, number>().get?.<never>("a" as never);
const object = () => ({ a: 1 }) satisfies object as unknown;
const conditional = true ? (a: number): number => a : null;
export const actual = [
  await first([1]), typed(1), withThis.call({ n: 1 }), returned()(2), box.n, box.list, definite, mixed, power, sum,
  chain,
  instantiated.name, compared, { ...nested }, optional, object(), conditional!(3), Children(), typeof useMemo,
  typeof injected,
];
