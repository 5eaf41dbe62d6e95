const outer = "outer", shadowed = "top";
export namespace Counter {
  export let value = 0, unset: number;
  export var legacy = value + 1;
  export const { left, rest: [first = 9] } = { left: 1, rest: [] as number[] };
  const shadowed = "hidden";
  export function bump() { value++; [legacy] = [value * 2]; ({ unset = 4 } = {} as any); return { value, shadowed }; }
  export class Tick { at = value; }
  export abstract class Shape {}
  export const enum Unit { Step }
  export enum Mode { Up, Down }
  export interface Options { step: number }
  export type Name = string;
  export function pick(a: string): string;
  export function pick(a: unknown) { return a; }
}
export namespace Counter {
  export const later = () => [value, bump(), new Tick().at, Mode.Down, shadowed, outer, typeof left];
  export const own = (value: number) => value;
  export enum Mode { Still = Down + 1 }
  for (value of [20, 30]);
}
namespace A.B.C { export const deep = 1; }
namespace A { export namespace B { export const near = C.deep + 1; } export const far = B.near + 1; }
namespace A.B { export const again = near + far; namespace Private { export const x = 1; } export const y = Private.x; }
namespace Same { export const Same = 1; export const twice = Same * 2; }
namespace Types { export type T = string; export namespace Inner { export interface I {} } }
declare namespace Ambient { const nothing: number; }
import Deep = A.B.C;
import Unused = Types.Inner;
export import Near = A.B.near;
namespace Aliases { import B = A.B; export import Again = B.again; export const sum = B.near + Again; }
Counter.value = 5;
export const actual = [Counter.later(), Object.keys(Counter), Counter.legacy, Counter.unset, Counter.own(2),
  Counter.Mode, A, Same, Deep, Near, Aliases];
