// tsc reports each of these, and still emits code that runs.
import { useId } from "react";
import { useId } from "react";
import type { FC } from "react";
import type { FC } from "react";
type Twice = 1;
type Twice = 2;
interface Clash {}
type Clash = 3;
type Tuple = [a?: number, b: string];
function optionalFirst(a?: number, b: number) { return b; }
function both(a?: number = 2) { return a; }
class Loose {
  abstract gone(): void;
  forgotten(): void;
  readonly public order = 1;
  sure!: number = 2;
  order = 3;
  set size(value = 1) {}
}
const nullable: string? = "a";
const seen: number[] = [];
for (const item: number of [1, 2]) seen.push(item);
const wrong: string = 5;
export const actual = [optionalFirst(1, 2), both(), { ...new Loose() }, nullable, seen, wrong, typeof useId];
