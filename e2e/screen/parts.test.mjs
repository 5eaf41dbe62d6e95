// A direct edit changes the element that it names, or is refused with one that could be edited instead.
import assert from "node:assert/strict";
import { screenSuite, slice } from "./suite.mjs";

const HOST = `import { Component, createContext, memo, useContext, useEffect, useId, useState, useSyncExternalStore, useTransition } from "react";
  export const Panel = ({ title, children }) => <section><h2>{title}</h2><div className="body">{children}</div></section>;
  export const Field = ({ label, ...props }) => <label><span>{label}</span><input {...props} /></label>;
  export const Term = ({ word, children }) => <><dt>{word}</dt><dd>{children}</dd></>;
  export const Dot = () => <i className="dot" />;
  export const Price = ({ children }) => <b>{children} EUR</b>;
  export const Shout = ({ children }) => <b>{children.toUpperCase()}</b>;
  export const Letters = ({ children }) => <b>{[...children].map((letter, at) => <u key={at}>{letter}</u>)}</b>;
  const Tone = createContext("q");
  class Quote extends Component { render() { return <Tone.Consumer>{(Tag) => <Tag {...this.props} />}</Tone.Consumer>; } }
  export const Busy = memo(function Busy(props) {
    useId(); useTransition(); useSyncExternalStore(() => () => {}, () => 1); useContext(Tone);
    const [isReady, setReady] = useState(false);
    useEffect(() => { self.effects = (self.effects ?? 0) + 1; setReady(true); }, [props.className, props.children]);
    return isReady && <Tone value="cite"><Quote {...props} /></Tone>;
  });`;

const HEAD = `import { useEffect, useRef } from "react"; import Markdown from "react-markdown"; import { motion } from "framer-motion";
  import { Bell } from "lucide-react"; import { Bar, BarChart, Legend } from "recharts";
  import { Panel, Field, Term, Dot, Price, Shout, Letters, Busy } from "@inn/ui";
  import { Button, Card, CardTitle, Checkbox, Dialog, DialogContent, DialogTitle, Input, Progress, Table, TableBody, TableCell, TableRow,
    Select, SelectContent, SelectItem, SelectTrigger, SelectValue, Tabs, TabsList, TabsTrigger } from "@/components/ui";
  const Chip = ({ children }) => <em>{children}</em>;
  const Outer = ({ children }) => <Chip>{children}</Chip>;
  const Save = ({ children = "Save" }) => <Button>{children}</Button>;
  const Tag = ({ children }) => <em>#{children}</em>;
  const Name = () => "Ada";
  function Drawn() { const box = useRef(); useEffect(() => void (box.current.innerHTML = "<s>Old</s><s>Older</s>"), []); return <figure ref={box} />; }
`;
const program = (jsx) => `${HEAD}export default () => <main>${jsx}</main>;`;

const TEXT = { text: "New" };
const CLASS = { className: "p-1" };
const REMOVE = { remove: true };
const SOURCE = { source: "<hr />" };
const FILL = { attribute: "fill", value: "red" };

const PANEL = '<Panel title="Rooms">Rooms</Panel>';
const DIALOG = "<Dialog open><DialogContent><DialogTitle>Old</DialogTitle></DialogContent></Dialog>";
const SELECT =
  '<Select open value="Old"><SelectTrigger><SelectValue /></SelectTrigger><SelectContent><SelectItem value="Old">Old</SelectItem></SelectContent></Select>';
const CHART =
  '<BarChart width={300} height={200} data={[{ n: 1 }, { n: 2 }]}><Legend /><Bar dataKey="n" isAnimationActive={false} /></BarChart>';
const MARKDOWN = '<article><Markdown>{"One\\n\\nTwo"}</Markdown></article>';
const TABLE = "<Table><TableBody><TableRow><TableCell>Old</TableCell></TableRow></TableBody></Table>";

/** The JSX, the element, the edit, and what it replaces in the JSX with what. */
const MADE = [
  ["<Button><Bell /> Old</Button>", "button", TEXT, "Old", "New"],
  ["<Button><Bell /></Button>", "button", TEXT, "<Bell />", "<Bell />New"],
  ["<Button>Old</Button>", "button", CLASS, "<Button>", '<Button className="p-1">'],
  ["<Button>Old</Button>", "button", { attribute: "variant", value: "ghost" }, "<Button>", '<Button variant="ghost">'],
  ['<Button asChild><a href="#a">Old</a></Button>', "a", TEXT, "Old", "New"],
  ["<Button><span>Old</span></Button>", "button", TEXT, "Old", "New"],
  ["<Card><CardTitle></CardTitle></Card>", "h3, [data-slot=card-title]", TEXT, "<CardTitle>", "<CardTitle>New"],
  ["<Card><CardTitle>Old</CardTitle></Card>", "main > div", REMOVE, /.+/, ""],
  ["<Bell />", "svg", REMOVE, /.+/, ""],
  ["<Bell />", "svg", CLASS, "<Bell", '<Bell className="p-1"'],
  ["<form><Checkbox /></form>", "button", REMOVE, "<Checkbox />", ""],
  ["<form><Checkbox /></form>", "button", { attribute: "disabled", value: true }, "<Checkbox", "<Checkbox disabled"],
  [
    '<Tabs value="a"><TabsList><TabsTrigger value="a">Old</TabsTrigger></TabsList></Tabs>',
    "button",
    TEXT,
    "Old",
    "New",
  ],
  ["<motion.p animate={{ x: 1 }}>Old</motion.p>", "p", TEXT, "Old", "New"],
  ["<motion.p animate={{ x: 1 }}>Old</motion.p>", "p", CLASS, "}}", '}} className="p-1"'],
  ["<p hidden>Old</p>", "p", CLASS, "hidden", 'hidden className="p-1"'],
  [TABLE, "table", CLASS, "<Table>", '<Table className="p-1">'],
  [TABLE, "table", REMOVE, /.+/, ""],
  [DIALOG, "[role=dialog]", CLASS, "<DialogContent>", '<DialogContent className="p-1">'],
  [DIALOG, "[role=dialog]", REMOVE, /<DialogContent>.*<\/DialogContent>/, ""],
  [DIALOG, "[role=dialog] h2", TEXT, "Old", "New"],
  [SELECT, "[role=option]", TEXT, ">Old<", ">New<"],
  [SELECT, "[role=option] span[id]", TEXT, ">Old<", ">New<"],
  [SELECT, "[role=listbox]", CLASS, "<SelectContent>", '<SelectContent className="p-1">'],
  [CHART, ".recharts-bar", FILL, "{false}", '{false} fill="red"'],
  [CHART, ".recharts-legend-wrapper", REMOVE, "<Legend />", ""],
  [PANEL, ".body", TEXT, ">Rooms<", ">New<"],
  [PANEL, "section", SOURCE, /.+/, "<hr />"],
  ['<Field label="Name" />', "input", CLASS, '"Name"', '"Name" className="p-1"'],
  ["<Shout>Old</Shout>", "b", TEXT, "Old", "New"],
  ["<Letters>Old</Letters>", "b", TEXT, "Old", "New"],
  ["<Busy>Old</Busy>", "cite", TEXT, "Old", "New"],
  ["<Busy>Old</Busy>", "cite", CLASS, "<Busy>", '<Busy className="p-1">'],
  ["<Markdown>Old</Markdown>", "p", TEXT, "Old", "New"],
  ["<Chip>Old</Chip>", "em", TEXT, "Old", "New"],
  ["<Outer>Old</Outer>", "em", TEXT, "Old", "New"],
  ["<Save />", "button", TEXT, /.+/, "<Save>New</Save>"],
];

/** The JSX, the element, the edit, the start of the JSX that is blamed, and the element that is offered instead. */
const REFUSED = [
  [PANEL, "h2", TEXT, "<Panel", ".body"],
  [PANEL, "section", TEXT, "<Panel", ".body"],
  [PANEL, "h2", REMOVE, "<Panel", "section"],
  [PANEL, "h2", SOURCE, "<Panel", "section"],
  [PANEL, "h2", { attribute: "title", value: "New" }, "<Panel", "section"],
  [PANEL, "h2", CLASS, "<Panel", null],
  [PANEL, "section", CLASS, "<Panel", null],
  ['<Panel title="Rooms"><p>Old</p></Panel>', "h2", TEXT, "<Panel", "p"],
  ['<Field label="Name" />', "label", CLASS, "<Field", "input"],
  ['<Field label="Name" />', "span", TEXT, "<Field", null],
  ['<Field label="Name" />', "input", REMOVE, "<Field", "label"],
  ['<dl><Term word="Inn">Old</Term></dl>', "dt", REMOVE, "<Term", "dl"],
  ["<Dot />", "i", TEXT, "<Dot", null],
  ["<Input />", "input", TEXT, "<Input", null],
  ["<Price>12</Price>", "b", TEXT, "<Price", null],
  ["<Tag>news</Tag>", "em", TEXT, "<Tag>", null],
  ["<p>Hello <Name /></p>", "p", TEXT, "<p>", null],
  ["<h1><Price>12</Price></h1>", "h1", TEXT, "<h1>", null],
  ['<h1><Field label="Name" /></h1>', "h1", TEXT, "<h1>", null],
  ["<Drawn />", "s", REMOVE, "<figure", "figure"],
  ["<Drawn />", "s", TEXT, "<figure", null],
  ["<Bell />", "path", REMOVE, "<Bell", "svg"],
  ["<Bell />", "svg", TEXT, "<Bell", null],
  ["<Progress value={40} />", "[role=progressbar] > *", CLASS, "<Progress", "[role=progressbar]"],
  ["<Progress value={40} />", "[role=progressbar] > *", REMOVE, "<Progress", "[role=progressbar]"],
  [DIALOG, "[role=dialog] button", REMOVE, "<DialogContent", "[role=dialog]"],
  [DIALOG, "[role=dialog] button", TEXT, "<DialogContent", "[role=dialog] h2"],
  [DIALOG, ".fixed.inset-0", CLASS, "<DialogContent", "[role=dialog]"],
  [SELECT, "[role=combobox] svg", REMOVE, "<SelectTrigger", "[role=combobox]"],
  [SELECT, "[role=combobox]", TEXT, "<SelectTrigger", null],
  [CHART, ".recharts-legend-item-text", TEXT, "<Legend", null],
  [CHART, ".recharts-legend-item", REMOVE, "<Legend", ".recharts-legend-wrapper"],
  [CHART, "path.recharts-rectangle", REMOVE, "<Bar ", ".recharts-bar"],
  [CHART, "path.recharts-rectangle", FILL, "<Bar ", ".recharts-bar"],
  [MARKDOWN, "p", REMOVE, "<Markdown", "article"],
  [MARKDOWN, "p", TEXT, "<Markdown", null],
  [MARKDOWN, "p", CLASS, "<Markdown", null],
];

async function mount({ page }) {
  await page.run(async (source) => {
    const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
    const profile = await loadReactProfile({ modules: { "@inn/ui": { source } } });
    await (await import("/repo/e2e/screen/page.js")).start({ profile });
  }, HOST);
}

async function show(screen, jsx, selector) {
  await screen.render(program(jsx), { fresh: true });
  return screen.page.waitInFrame((query) => document.querySelector(query)?.dataset.vivId, selector);
}

screenSuite((test) => {
  test("an edit that changes the element is made", async (screen) => {
    await mount(screen);
    const wrong = [];
    for (const [jsx, selector, edit, from, to] of MADE) {
      const { source, message } = await screen.sandbox
        .applyEdit(await show(screen, jsx, selector), edit)
        .catch((error) => error);
      if (source !== program(jsx.replace(from, to)))
        wrong.push([jsx, selector, edit, message ?? source.slice(HEAD.length)]);
    }
    assert.deepEqual(wrong, []);
  });

  test("an edit that would change something else is refused, and names what takes it", async (screen) => {
    await mount(screen);
    const wrong = [];
    for (const [jsx, selector, edit, blamed, other] of REFUSED) {
      const { code, message, data } = await screen.sandbox
        .applyEdit(await show(screen, jsx, selector), edit)
        .catch((error) => error);
      const id = other && (await screen.id(other));
      const isRight =
        code === -32602 &&
        data.diagnostics[0].code === "edit-out-of-reach" &&
        slice(program(jsx), data.diagnostics[0].range).startsWith(blamed) &&
        (other ? data.instead?.id === id && message.includes(id) : data.instead === null);
      if (!isRight) wrong.push([jsx, selector, edit, message ?? "made"]);
      else {
        assert.equal(await screen.page.run(() => self.sandbox.source), program(jsx));
        if (other) assert.notEqual((await screen.sandbox.applyEdit(data.instead.ref, edit)).source, program(jsx));
      }
    }
    assert.deepEqual(wrong, []);
  });

  test("a refusal names the whole that a part belongs to, and disturbs nothing", async (screen) => {
    await mount(screen);
    const item = await show(screen, CHART, ".recharts-legend-item-text");
    const { data, message } = await screen.sandbox.applyEdit(item, TEXT).catch((error) => error);
    assert.equal(data.whole.id, await screen.id(".recharts-legend-wrapper"));
    assert.match(
      message,
      /^The element's text is not the text that is written in `<Legend>`\. It is a part of the <div> "viv:/,
    );

    const quote = await show(screen, "<Busy>Old <Name /></Busy>", "cite");
    const state = () => screen.page.inFrame(() => [self.effects, document.body.innerHTML]);
    const before = await state();
    await assert.rejects(screen.sandbox.applyEdit(quote, TEXT), { code: -32602 });
    await screen.idle();
    assert.deepEqual([await state(), await screen.seen("faults")], [before, []]);
  });
});
