for (const name of ["dispose", "asyncDispose"]) (Symbol as any)[name] ??= Symbol(name);
const log: string[] = [];
const open = (name: string, fails = false) => ({ [Symbol.dispose]() { log.push(`close ${name}`);
  if (fails) throw new Error(name); } });
const connect = (name: string) => ({ async [Symbol.asyncDispose]() { await 0; log.push(`disconnect ${name}`); } });
function returns() { using a = open("a"), b = open("b"); using none = null; log.push("body"); return 1; }
function throws() { using c = open("c", true); using d = open("d", true); throw new Error("body"); }
async function waits() { await using e = connect("e"); using f = open("f"); await using g = open("g");
  log.push("async body"); }
function* steps() { using h = open("h"); yield 1; }
returns();
try { throws(); } catch (error: any) { log.push(error.name, error.error.message, error.suppressed.error.message,
  error.suppressed.suppressed.message); }
try { using bad = {} as any; } catch (error: any) { log.push(error.name); }
try { using i = open("i"); throw undefined; } catch (error) { log.push(`caught ${error}`); }
for (using item of [open("1"), open("2")]) log.push("pass");
for (const _ of steps()) break;
await waits();
using top = open("top");
export class Kept {}
export const actual = [log, Kept.name];
