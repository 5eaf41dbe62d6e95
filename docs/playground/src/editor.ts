// CodeMirror, set up the same way for sources and scripts.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { css } from "@codemirror/lang-css";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** Marks the JSX behind the selection. */
export const setPicked = StateEffect.define<{ from: number; to: number }[]>();

const PICKED = Decoration.mark({ class: "cm-picked" });

const picked = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const ranges = effects.find((effect) => effect.is(setPicked))?.value;
    return ranges
      ? Decoration.set(
          ranges.map(({ from, to }) => PICKED.range(from, to)),
          true,
        )
      : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// The colours are the page's, so light and dark need no second theme.
const look = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    "&.cm-focused .cm-gutters": { boxShadow: "inset 2px 0 var(--accent)" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { caretColor: "var(--text)" },
    ".cm-gutters": { border: "none", background: "var(--pane)", color: "var(--muted)" },
    ".cm-picked": { background: "var(--tint)", padding: "2.5px 0" },
    ".cm-tooltip, .cm-panels": { border: "1px solid var(--line)", background: "var(--soft)", color: "var(--text)" },
    ".cm-diagnostic": { maxWidth: "60ch" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--violet)" },
      { tag: [tags.string, tags.regexp, tags.attributeValue], color: "var(--accent)" },
      { tag: [tags.tagName, tags.typeName, tags.function(tags.variableName)], color: "var(--blue)" },
      { tag: [tags.number, tags.bool, tags.null, tags.attributeName], color: "var(--warning)" },
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    ]),
  ),
];

/** `onRun` is bound to Ctrl+Enter or ⌘+Enter. Tab is left alone, so that it moves the focus on. */
export function createState(name: string, doc: string, onRun: () => void, extra: Extension = []): EditorState {
  const run = () => (onRun(), true);
  return EditorState.create({
    doc,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      name.endsWith(".css") ? css() : javascript({ jsx: !name.endsWith(".ts"), typescript: true }),
      EditorView.contentAttributes.of({ "aria-label": `Text of ${name}` }),
      lineNumbers(),
      lintGutter(),
      history(),
      indentOnInput(),
      bracketMatching(),
      picked,
      look,
      extra,
    ],
  });
}

/** The smallest change that turns one text into another, so that the cursor and the scroll stay. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
