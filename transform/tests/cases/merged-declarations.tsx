function format(n: number) { return format.prefix + n; }
namespace format { export const prefix = "#"; }
class Album { static kind = "album"; label = new Album.Label(); }
namespace Album { export class Label { text = Album.kind; } }
enum Color { Red = 1 }
namespace Color { export const parse = (name: string) => (Color as any)[name]; }
interface Point { x: number }
interface Point { y: number }
const Point = { origin: 0 };
type Status = "on";
const Status = { on: 1 };
interface Widget { extra?: number }
class Widget { id = 1; }
namespace Only { export type T = 1; }
const Only = 3;
export function Menu() { return <ul><Menu.Item text="a" /><Menu.Pair /></ul>; }
export namespace Menu { export const Item = ({ text }: { text: string }) => <li>{text}</li>;
  export const parts = { Item }; }
export namespace Menu { export const Pair = () => <><Item text="b" /><parts.Item text="c"></parts.Item></>; }
export default function App() { return <main><Menu /><App.Note>n</App.Note></main>; }
App.Note = ({ children }: any) => <i>{children}</i>;
export { Point, type Status };
export const actual = [format(1), new Album().label.text, Color.parse("Red"), Point, Status, new Widget().id, Only];
