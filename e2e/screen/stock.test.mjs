// With no edit, a source behaves as it does on stock React. `VIV_SEEDS=2000` tries more programs than the suite does.
import assert from "node:assert/strict";
import { comparer } from "./stock/compare.mjs";
import { programOf, stepsOf } from "./stock/programs.mjs";
import { screenSuite } from "./suite.mjs";

const SEEDS = Number(process.env.VIV_SEEDS ?? 12);

const BOUNDARY = `import { Component, useEffect, useLayoutEffect, useState } from "react";
class Boundary extends Component {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render() { return this.state.failed ? <p>No chart</p> : this.props.children; }
}`;

screenSuite((test) => {
  test("random programs give the same DOM, mounts and order of effects", async (screen) => {
    const compare = await comparer(screen);
    // Each engine has programs of its own.
    const first = ["chromium", "firefox", "webkit"].indexOf(screen.engine) * 100_000;
    let effects = 0;
    for (let seed = first; seed < first + SEEDS; seed++) {
      const { stock, sandbox } = await compare(programOf(seed), stepsOf(seed, 30));
      stock.forEach((seen, step) => assert.deepEqual({ seed, step, ...sandbox[step] }, { seed, step, ...seen }));
      effects += stock.flatMap((seen) => seen.effects).length;
    }
    assert.ok(effects > SEEDS * 50, `${effects} effects are too few to prove anything.`);
  });

  test("an effect's error goes to the app's boundary, and outside one it is a fault", async (screen) => {
    await screen.render(`${BOUNDARY}
      function Chart({ name }) {
        const [n, setN] = useState(0);
        useEffect(() => { throw new Error(name); }, []);
        useEffect(() => setN(1), []);
        return <button onClick={() => setN(n + 1)}>{n}</button>;
      }
      export default () => <><Boundary><Chart name="inside" /></Boundary><Chart name="outside" /></>;`);
    await screen.waitForText("#vivarium-root", "No chart1");
    await screen.press("button");
    await screen.waitForText("button", "2");
    assert.deepEqual(
      (await screen.seen("faults", 1)).map(({ message }) => /inside|outside/.exec(message)[0]),
      ["outside"],
    );
  });

  test("a boundary that has caught something tries again after an edit, and others keep their state", async (screen) => {
    const source = (effect) => `${BOUNDARY}
      class Tally extends Component {
        state = { n: 0 };
        componentDidCatch() {}
        render() { return <button onClick={() => this.setState({ n: 1 })}>{this.state.n}</button>; }
      }
      function Chart() { useLayoutEffect(() => { ${effect} }, []); return <p>Chart</p>; }
      export default () => <><Boundary><Chart /></Boundary><Tally /></>;`;
    await screen.render(source('throw new Error("no data");'));
    await screen.press("button");
    await screen.waitForText("#vivarium-root", "No chart1");
    await screen.render(source(""));
    assert.equal(await screen.text(), "Chart1");
  });

  test("a class has one set of statics, and keeps the state of its own kind below it", async (screen) => {
    const source = (currency) => `import { Component } from "react";
      class Price extends Component {
        state = { n: 0 };
        render() {
          if (this.props.outer) return <Price />;
          return <button onClick={() => this.setState({ n: 5 })}>{this.state.n} {Price.currency} in ${currency}</button>;
        }
      }
      Price.currency = "${currency}";
      export default () => <p><Price outer /> {Object.keys(Price).join()} {Price.name}</p>;`;
    await screen.render(source("EUR"));
    await screen.press("button");
    await screen.waitForText("p", "5 EUR in EUR currency Price");
    await screen.render(source("CHF"));
    assert.equal(await screen.text(), "5 CHF in CHF currency Price");
  });
});
