let calls = 0;
const key = () => `k${++calls}`;
abstract class Shape { abstract accessor sides: number; }
class Box extends Shape {
  accessor sides = 4;
  private accessor empty!: never;
  accessor [key()] = "computed";
  accessor #depth = this.sides * 2;
  static accessor shared = 1;
  grow() { return ++this.#depth; }
}
class Crate extends Box {}
Crate.shared += 1;
const box = new Box();
export const actual = [Object.keys(box), box.sides, (box as any).k1, calls, box.grow(), Box.shared, Box.name];
