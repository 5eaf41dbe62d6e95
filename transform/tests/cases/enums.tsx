const PREFIX = "app", STEP = 5;
let size = () => 3;
enum Flag { None, Read = 1 << 0, Write = 1 << 1, All = Read | Write, Next, Negative = -2, AfterNegative, Half = 0.5 }
enum Route { Home = "home", Start = Home, Deep = `${PREFIX}/${Home}`, Joined = PREFIX + "!", Copy = Route.Home,
  Index = Route["Deep"] }
enum Other { Borrowed = Route.Home, Count = Flag.All, Then, Stepped = STEP, Last, Computed = size(),
  Length = "abc".length }
enum Odd { "with space" = 1, "quote\"d", Odd = 9, After = Odd + 1, name = 3, toString, Infinity1 = Infinity }
enum Merged { A = 1 }
enum Merged { B = A + 1, C }
export enum Shared { X }
export enum Shared { Y = X + 4 }
const enum Inline { Low = 2, High = Low * 2 }
declare enum Ambient { Nothing }
function local(n: number) { enum Flag { Own = n, Shadow = ((Own) => Own + 1)(10) } return Flag; }
{ enum Merged { Block = 7 } size = () => Merged.Block; }
export const actual = [Flag, Route, Other, Odd, Merged, Shared, Inline.High, local(1), local(2),
  size()].map((it) => typeof it === "object" ? Object.entries(it) : it);
