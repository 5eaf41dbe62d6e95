const log: string[] = [];
const note = <T,>(text: string, value: T) => (log.push(text), value);
function trace(label: string) {
  log.push(`evaluate ${label}`);
  return (value: any, context: any) => {
    log.push(`apply ${label} ${context.kind} ${String(context.name)} ${typeof value}`);
    log.push(`${context.static} ${context.private}`);
    log.push(Object.keys(context).join() + "|" + Object.keys(context.access ?? {}).join());
    context.addInitializer(function (this: any) { log.push(`initializer ${label} ${typeof this}`); });
    const init = (start: unknown) => note(`init ${label}`, start);
    if (context.kind === "field") return init;
    if (context.kind === "accessor") return { init };
  };
}
class Base { constructor() { log.push("base"); } }
@trace("outer") @trace("inner")
class Panel extends note("heritage", Base) {
  @trace("field a") @trace("field b") width = note("width", 1);
  plain = note("plain", 2);
  @trace("static field") static count = note("count", 3);
  static { log.push("block"); }
  @trace("method a") @trace("method b") [note("key", "open")]() {}
  @trace("static method") static make() {}
  @trace("getter") get size() { return 1; }
  @trace("setter") set size(_: number) {}
  @trace("accessor") accessor title = note("title", "t");
  @trace("static accessor") static accessor theme = note("theme", "dark");
  @trace("private field") #secret = note("secret", 4);
  @trace("private method") #check() {}
  @trace("private getter") get #shade() { return 1; }
  @trace("empty") later?: string;
  constructor(public id: number) { super(); log.push(`constructor ${this.id}`); }
}
log.push("defined");
export const actual = [{ ...new Panel(7) }, log, Reflect.ownKeys(Panel.prototype), Object.keys(Panel)];
