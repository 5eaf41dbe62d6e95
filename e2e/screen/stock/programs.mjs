// Random React programs. Six switches decide what each one draws, and every component logs its effects.
import { pick as pickFrom, seeded } from "../../../bench/matching/edits.mjs";

const SWITCHES = 6;

const PARTS = `import { Activity, Children, Component, Fragment, PureComponent, Suspense, cloneElement, createContext, createElement,
  forwardRef, isValidElement, memo, use, useCallback, useContext, useEffect, useImperativeHandle, useInsertionEffect,
  useLayoutEffect, useMemo, useReducer, useRef, useState } from "react";
import { createPortal } from "react-dom";

const log = (...words) => void self.trace.push(words.join(" "));
const Switches = createContext([]);
const Tone = createContext("plain");
const NEVER = new Promise(() => {});
const CONSTANT = <Counter id="constant" />;

function useLogged(id, value) {
  useInsertionEffect(() => (log("insert", id), () => log("uninsert", id)), []);
  useLayoutEffect(() => (log("layout", id), () => log("unlayout", id)), [id]);
  useEffect(() => (log("mount", id), () => log("unmount", id)), []);
  useEffect(() => (log("effect", id, value), () => log("clean", id, value)), [value]);
}
function Counter({ id, title }) {
  const [count, setCount] = useState(0);
  useLogged(id, count);
  return <button title={title} onClick={() => setCount(count + 1)}>{id} {useContext(Tone)} {count}</button>;
}
const Still = memo(function Still({ id, children }) {
  const [count, add] = useReducer((sum) => sum + 1, 0);
  const doubled = useMemo(() => count * 2, [count]);
  const ref = useCallback((node) => log("ref", id, !!node), [id]);
  useEffect(() => log("drawn", id));
  return <><button ref={ref} onClick={add}>{doubled}</button>{children}</>;
});
const Field = forwardRef(({ id, title }, ref) => {
  useImperativeHandle(ref, () => ({ id }), [id]);
  useLogged(id, title);
  return <input name={id} title={title} />;
});
function Holder({ id }) {
  const ref = useRef();
  useEffect(() => log("handle", ref.current?.id));
  return <Field id={id} ref={ref} />;
}
class Classic extends Component {
  static #made = "own";
  static describe() { return this.#made; }
  state = { count: 0 };
  componentDidMount() { log("didMount", this.props.id, Classic.mounts++); }
  getSnapshotBeforeUpdate(_, { count }) { return count; }
  componentDidUpdate(_, __, was) { log("didUpdate", this.props.id, was); }
  componentWillUnmount() { log("willUnmount", this.props.id); }
  render() {
    const { id, unit, deep, children } = this.props;
    const add = () => this.setState(({ count }) => ({ count: count + 1 }));
    return <><button onClick={add}>{this.state.count} {unit} {this.context} {this.constructor.mark}</button>
      {deep ? <Classic id={id + "+"} /> : children}</>;
  }
}
Object.assign(Classic, { mounts: 0, mark: "!", defaultProps: { unit: "kg" } });
Classic.contextType = Tone;
class Derived extends Classic {
  render() { return <u>{Classic.mounts > 0 && Classic.describe()} {Derived.mark}{super.render()}</u>; }
}
class Pure extends PureComponent {
  componentDidUpdate() { log("pure"); }
  render() { return this.props.children ?? null; }
}
class Catch extends Component {
  state = { error: null };
  static getDerivedStateFromError = (error) => ({ error });
  componentDidCatch(error) { log("caught", this.props.id, error.message); }
  render() {
    const { error } = this.state;
    return error ? <button onClick={() => this.setState({ error: null })}>{error.message}</button> : this.props.children;
  }
}
function Bomb({ id, at, live }) {
  const go = (step) => { if (live && at === step) throw new Error(id + " " + step); };
  useLayoutEffect(() => go("layout"), [live]);
  useEffect(() => (go("effect"), () => go("cleanup")), [live]);
  useLogged(id, live);
  go("render");
  return <s>{id}</s>;
}
function Wait({ now }) { if (now) use(NEVER); return null; }

const Pass = ({ children }) => children;
const Box = ({ children }) => <div>{children}</div>;
const Titled = ({ on, children }) => <section>{on && <h2>Title</h2>}{children}</section>;
const OrElse = ({ children }) => <section>{children ?? <Counter id="else" />}</section>;
const Lone = ({ on, children }) => (on ? children : <>{children}<hr /></>);
const Twice = ({ on, children }) => <div>{children}{on && children}</div>;
const Mapped = ({ on, children }) => Children.map(children, (child, at) => (on && at === 1 ? <p>{child}</p> : child));
const Reversed = ({ on, children }) => <div>{on ? Children.toArray(children).reverse() : Children.toArray(children)}</div>;
const Spread = ({ children }) => createElement("div", null, ...[children].flat());
const Render = ({ on, draw }) => <div>{draw(on)}</div>;
const retitle = (child) => (isValidElement(child) && child.type !== Fragment ? cloneElement(child, { title: "new" }) : child);
const Cloned = ({ on, children }) => <label>Label {on ? retitle(children) : children}</label>;
const ClonedAll = ({ on, children }) => <div>{Children.map(children, (child) => (on ? retitle(child) : child))}</div>;
function Inspect({ children }) {
  const kinds = new Map([[Counter, "Counter"], [Classic, "Classic"], [Still, "Still"], [Field, "Field"], [Fragment, "<>"]]);
  const describe = (nodes) => Children.toArray(nodes).map((node) => !isValidElement(node) ? typeof node :
    [node.key, kinds.get(node.type) ?? (typeof node.type === "string" ? node.type : "?"), Object.keys(node.props),
      typeof node.props.children === "function" ? "" : "(" + describe(node.props.children) + ")"].join(" "));
  return <div><code>{Children.count(children)} {String(Array.isArray(children))} {String(children?.key)} {describe(children).join()}</code>{children}</div>;
}
`;

/** The source of one program. */
export function programOf(seed) {
  const random = seeded(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => pickFrom(list, random);
  let names = 0;
  const id = () => `id="n${names++}"`;
  const on = () => `${pick(["", "!"])}s[${below(SWITCHES)}]`;
  const components = [];

  // Few kinds of leaf, so that two branches often have the same one in the same position.
  const leaf = () =>
    pick([
      () => `<Counter ${id()} />`,
      () => `<Counter ${id()} />`,
      () => `<input />`,
      () => `<input />`,
      () => `<${pick(["Field", "Holder", "Still", "Classic", "Derived"])} ${id()} />`,
      () => `<Counter key={${on()} ? "a${names}" : "b${names}"} ${id()} />`,
      () => `createElement(Counter, { id: "made${names++}" })`,
      () => pick(["shared", "shared", "CONSTANT", "kept", "row()", "children", "children"]),
      () => pick(['"text"', "null", "0", "false", "undefined", '""']),
    ])();

  const node = (depth) => {
    if (depth <= 0) return leaf();
    const one = () => node(depth - 1 - below(2));
    const several = () => Array.from({ length: 1 + below(3) }, one);
    const inside = () => several().reduce((text, child) => `${text}{${child}}`, "");
    const around = (tag, props = "") => `<${tag} ${props}>${inside()}</${tag}>`;
    const bomb = () => `<Bomb ${id()} at="${pick(["render", "layout", "effect", "cleanup"])}" live={${on()}} />`;
    /** The same children in two of the ways that they can be written. */
    const reworded = (child, other = one()) => {
      const forms = [
        [child, `<>{${child}}</>`, `<>{${child}}{${other}}</>`, `[${child}]`, `[${child}, ${other}]`],
        [`<p>{${child}}</p>`, `createElement("p", null, ${child})`, `<p>{${child}}{${other}}</p>`],
        [`<Box>{${child}}</Box>`, `<Box children={${child}} />`, `<Box {...{ children: [${child}, ${other}] }} />`],
      ][below(3)];
      return `(${on()} ? ${pick(forms)} : ${pick(forms)})`;
    };
    return pick([
      () => around(pick(["div", "span", "Fragment"])),
      () => `<>${inside()}</>`,
      () => `(${on()} ? ${one()} : ${one()})`,
      () => `(${on()} && ${one()})`,
      () => reworded(leaf()),
      () => reworded(one()),
      () => `[${several()}]`,
      () => `(${on()} ? [1, 2, 3] : [3, 1]).map((n) => <Fragment key={n}>${inside()}</Fragment>)`,
      () => `(${on()} ? [1, 2] : [2]).map((n) => ${one()})`,
      () => `new Set([${several()}])`,
      () => `createPortal(${one()}, self.outlet)`,
      () => around(pick(["Pass", "Box", "Spread", "Inspect", "Inspect", "Pure"])),
      () => around(pick(["Titled", "Lone", "Twice", "Mapped", "Reversed", "ClonedAll"]), `on={${on()}}`),
      () => `<Cloned on={${on()}}>{${one()}}</Cloned>`,
      () => `<Lone on={${on()}}>{${one()}}</Lone>`,
      () => `<OrElse>{${on()} ? ${leaf()} : null}</OrElse>`,
      () => `<Render on={${on()}} draw={(on) => (on ? ${one()} : ${one()})} />`,
      () => around(pick(["Still", "Classic", "Derived"]), `${id()} deep={${on()} && ${on()}}`),
      () => around(pick(["Tone", "Tone.Provider"]), `value={${on()} ? "loud" : "soft"}`),
      () => `<Tone.Consumer>{(tone) => (tone === "loud" ? ${one()} : ${one()})}</Tone.Consumer>`,
      () => `<Catch ${id()}>${inside()}{${on()} && ${bomb()}}</Catch>`,
      () => `<Suspense fallback={${one()}}>${inside()}<Wait now={${on()}} /></Suspense>`,
      () => around("Activity", `mode={${on()} ? "visible" : "hidden"}`),
      () => around(component(depth - 1)),
    ])();
  };

  const component = (depth) => {
    const name = `Part${names++}`;
    const body = `({ children }) {
      const s = useContext(Switches);
      const shared = <input />, row = () => <Counter ${id()} />, kept = useMemo(() => <Counter ${id()} />, []);
      useLogged("${name}", s[${below(SWITCHES)}]);
      if (${on()} && ${on()}) return ${node(depth - 1)};
      return ${pick([() => node(depth), () => `<>{${node(depth)}}{${node(depth)}}</>`])()};
    }`;
    const forms = [`function ${name}${body}`, `const ${name} = memo(function ${body});`];
    components.push(pick([...forms, `const ${name} = forwardRef(function ${body});`]));
    return name;
  };

  const tops = [component(3), component(3), component(2)].map((name) => `<${name}><input /></${name}>`);
  return `${PARTS}${components.join("\n")}
export default function App() {
  const [s, set] = useState();
  const start = ${JSON.stringify(Array.from({ length: SWITCHES }, () => random() < 0.5))};
  if (!s) return <main><button className="switch" onClick={() => set(start)} /></main>;
  return <main>
    {s.map((_, at) => <button key={at} className="switch" onClick={() => set(s.with(at, !s[at]))} />)}
    <Switches value={s}><Catch id="top">${tops.join("")}</Catch></Switches>
  </main>;
}`;
}

/** What a person does: each step is a kind, and a number from 0 to 1 that chooses its element. */
export function stepsOf(seed, count) {
  const random = seeded(seed + 1e6);
  const kinds = [".switch", ".switch", "button:not(.switch)", "input"];
  return Array.from({ length: count }, (_, step) => [step ? pickFrom(kinds, random) : ".switch", random()]);
}
