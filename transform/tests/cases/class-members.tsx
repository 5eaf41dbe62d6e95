const log: string[] = [];
class Base {
  inherited = "base";
  constructor(protected readonly kind = "plain") { log.push(kind); }
  set watched(value: number) { log.push(`set ${value}`); }
}
class Late extends Base {
  doubled = [this.inherited];
  constructor(public count: number, private label?: string, ...rest: number[]) {
    log.push("before");
    super("late");
    log.push(`${this.count} ${rest.length}`);
  }
}
class Guarded extends Base {
  constructor(readonly id: number) { try { super(); log.push(`id ${this.id}`); } finally { log.push("finally"); } }
}
class Overloaded {
  constructor(a: string);
  constructor(a: number);
  constructor(public a: unknown, public override b = a) {}
}
abstract class Fields extends Base {
  declare inherited: string;
  abstract missing: number;
  abstract run(): void;
  optional?: string;
  definite!: number;
  static unset?: number;
  [key: string]: unknown;
  method?(): void;
}
class Concrete extends Fields { missing = 1; watched = 2; run() {} }
export const actual = [new Late(2, "x", 1), new Guarded(3), new Overloaded(1),
  new Concrete()].map(Object.entries).concat([Object.keys(Fields), log] as any);
