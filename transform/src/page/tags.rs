//! Markup as a list of elements with their places.
//!
//! The browser builds the real tree. This one only has to say where each element ends and which one
//! holds it, so of the standard's tree construction it has the end tags that may be left out.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{State, Tokenizer};
use oxc::span::Span;
use viv_identity::markup::{Attribute, Element, Text, is_void};

use crate::limits::{MAX_ATTRIBUTES, MAX_ELEMENTS};

/// Browsers nest no deeper. It also bounds the search for the element that an end tag closes.
const MAX_DEPTH: usize = 512;

/// Their start tags end a paragraph.
const BLOCKS: &str = "address article aside blockquote center details dialog dd div dl dt fieldset \
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre \
    search section summary table ul";
const HEAD_CONTENT: &str = "base link meta noscript script style template title";
const OPTIONAL_ENDS: &str = "body caption colgroup dd dt head html li optgroup option p rp rt \
    tbody td tfoot th thead tr";

enum Token {
    Start {
        element: Element,
        is_self_closing: bool,
    },
    End(String, Span),
    /// A comment or a doctype.
    Other(Span),
}

/// What [`read`] finds.
#[derive(Default)]
pub(super) struct Tags {
    /// One that is still open at the end is not `is_whole`.
    pub elements: Vec<Element>,
    /// Whether there is text outside every element.
    pub has_loose_text: bool,
    /// The first tag that is past a limit. Nothing after it was read.
    pub excess: Option<Span>,
}

/// Reads `markup`, which starts at the byte `base` of its file.
pub(super) fn read(markup: &str, base: u32) -> Tags {
    let (mut pending, mut attributes) = (None::<Element>, 0);
    let on_event = |event: CallbackEvent<'_>, span: html5gum::Span<usize>| {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (start, end) =
            (markup.floor_char_boundary(span.start), markup.ceil_char_boundary(span.end));
        let span = Span::new(base + start as u32, base + end.max(start) as u32);
        match event {
            CallbackEvent::OpenStartTag { name } => {
                pending = Some(Element { tag: text(name), opening: span, ..Element::default() });
            }
            CallbackEvent::AttributeName { name } => {
                attributes += 1;
                let element = pending.as_mut().filter(|_| attributes <= MAX_ATTRIBUTES)?;
                let (span, written) = attribute_at(markup, start);
                let (span, written) = (span.move_right(base), written.move_right(base));
                element.attributes.push(Attribute {
                    name: text(name),
                    span,
                    written,
                    ..Attribute::default()
                });
            }
            CallbackEvent::AttributeValue { value } => {
                pending.as_mut()?.attributes.last_mut()?.value = text(value);
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let mut element = pending.take()?;
                element.opening.end = span.end;
                return Some(Token::Start { element, is_self_closing: self_closing });
            }
            CallbackEvent::EndTag { name } => return Some(Token::End(text(name), span)),
            CallbackEvent::String { .. } | CallbackEvent::Error(_) => {}
            _ => return Some(Token::Other(span)),
        }
        None
    };
    let mut tokens = Tokenizer::new_with_emitter(markup, CallbackEmitter::new(on_event));
    let mut tree =
        Tree { markup, base, at: base, last: base, open: Vec::new(), tags: Tags::default() };
    let mut kept_attributes = 0;
    while let Some(Ok(token)) = tokens.next() {
        match token {
            Token::Start { element, is_self_closing } => {
                kept_attributes += element.attributes.len();
                if tree.tags.elements.len() >= MAX_ELEMENTS || kept_attributes >= MAX_ATTRIBUTES {
                    tree.tags.excess = Some(element.opening);
                    break;
                }
                if let Some(state) = tree.start(element, is_self_closing) {
                    tokens.set_state(state);
                }
            }
            Token::End(tag, span) => tree.end(&tag, span),
            Token::Other(span) => tree.pass(span),
        }
    }
    tree.pass(Span::empty(base + markup.len() as u32));
    tree.close_from(0);
    tree.tags
}

/// The attribute whose name starts at `start`, and its value. The tokenizer gives no place for a
/// value that is empty, nor for its quotes.
fn attribute_at(markup: &str, start: usize) -> (Span, Span) {
    let find = |from: usize, test: &dyn Fn(u8) -> bool| {
        let rest = markup.as_bytes().get(from..).unwrap_or_default();
        rest.iter().position(|&it| test(it)).map_or(markup.len(), |at| from + at)
    };
    let span = |start: usize, end: usize| Span::new(start as u32, end.min(markup.len()) as u32);
    let name_end = find(start + 1, &|it| it.is_ascii_whitespace() || b"/>=".contains(&it));
    let sign = find(name_end, &|it| !it.is_ascii_whitespace());
    if markup.as_bytes().get(sign) != Some(&b'=') {
        return (span(start, name_end), span(name_end, name_end));
    }
    let value = find(sign + 1, &|it| !it.is_ascii_whitespace());
    if let Some(&quote @ (b'"' | b'\'')) = markup.as_bytes().get(value) {
        let end = find(value + 1, &|it| it == quote);
        return (span(start, end + 1), span(value + 1, end));
    }
    let end = find(value, &|it| it.is_ascii_whitespace() || it == b'>');
    (span(start, end), span(value, end))
}

pub(super) fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

/// Whether an element of this name shows nothing by being there.
pub(super) fn is_unseen(tag: &str) -> bool {
    matches!(tag, "html" | "head" | "body") || lists(HEAD_CONTENT, tag)
}

struct Tree<'m> {
    markup: &'m str,
    base: u32,
    /// The end of the last token.
    at: u32,
    /// The end of the last token or text, less white space.
    last: u32,
    /// Each open element, and whether its content is SVG or MathML.
    open: Vec<(usize, bool)>,
    tags: Tags,
}

impl Tree<'_> {
    /// Takes in the text before a token, and moves past the token.
    fn pass(&mut self, token: Span) {
        self.text_before(token.start);
        self.at = self.at.max(token.end);
        self.last = if token.is_empty() { self.last } else { self.at };
    }

    fn text_before(&mut self, end: u32) {
        let gap = self.markup.get((self.at - self.base) as usize..(end - self.base) as usize);
        let gap = gap.unwrap_or_default();
        let start = end - gap.trim_ascii_start().len() as u32;
        let span = Span::sized(start, gap.trim_ascii().len() as u32);
        self.at = self.at.max(end);
        if span.is_empty() {
            return;
        }
        self.last = span.end;
        match self.open.last() {
            Some(&(parent, _)) => {
                self.tags.elements[parent].texts.push(Text { span, computed: None })
            }
            None => self.tags.has_loose_text = true,
        }
    }

    /// Returns how the element's content is read, if it is not as markup.
    fn start(&mut self, mut element: Element, is_self_closing: bool) -> Option<State> {
        self.text_before(element.opening.start);
        let is_in_foreign = self.open.last().is_some_and(|it| it.1);
        if !is_in_foreign {
            self.close_before(&element.tag);
        }
        self.pass(element.opening);
        let tag = element.tag.as_str();
        let is_foreign = is_in_foreign || matches!(tag, "svg" | "math");
        let state = match tag {
            "script" => Some(State::ScriptData),
            "style" | "iframe" | "xmp" | "noembed" | "noframes" | "noscript" => {
                Some(State::RawText)
            }
            "textarea" | "title" => Some(State::RcData),
            "plaintext" => Some(State::PlainText),
            _ => None,
        };
        let is_too_deep = self.open.len() >= MAX_DEPTH && state.is_none();
        let is_empty = if is_foreign { is_self_closing } else { is_void(tag) } || is_too_deep;
        let holds_foreign = is_foreign && tag != "foreignobject";
        element.parent = self.open.last().map(|it| it.0 as u32);
        (element.span, element.content) = (element.opening, Span::empty(element.opening.end));
        element.is_whole = is_empty;
        self.open.extend((!is_empty).then_some((self.tags.elements.len(), holds_foreign)));
        self.tags.elements.push(element);
        state.filter(|_| !is_empty)
    }

    /// Closes what the start of a `tag` ends.
    fn close_before(&mut self, tag: &str) {
        let (closed, walls) = match tag {
            "li" => ("li", "ul ol menu"),
            "dd" | "dt" => ("dd dt", "dl"),
            "td" | "th" => ("td th", "table"),
            "tr" => ("tr", "table"),
            "thead" | "tbody" | "tfoot" => ("thead tbody tfoot tr caption colgroup", "table"),
            "option" => ("option", "select datalist"),
            "optgroup" => ("option optgroup", "select"),
            "rt" | "rp" => ("rt rp", "ruby"),
            "a" => ("a", "table"),
            "button" => ("button", "table"),
            _ => ("", ""),
        };
        if !closed.is_empty() {
            self.close_outermost(closed, walls);
        }
        let is_open = |tag: &str| self.open.iter().any(|it| self.tags.elements[it.0].tag == tag);
        if is_open("p") && lists(BLOCKS, tag) {
            self.close_outermost("p", "button table");
        }
        if self.open.last().is_some_and(|it| self.tags.elements[it.0].tag == "head")
            && !lists(HEAD_CONTENT, tag)
        {
            self.close_from(self.open.len() - 1);
        }
    }

    fn close_outermost(&mut self, closed: &str, walls: &str) {
        let tags = self.open.iter().map(|it| self.tags.elements[it.0].tag.as_str()).enumerate();
        let inside = tags.rev().take_while(|it| it.1 != "template" && !lists(walls, it.1));
        if let Some((depth, _)) = inside.filter(|it| lists(closed, it.1)).last() {
            self.close_from(depth);
        }
    }

    fn end(&mut self, tag: &str, span: Span) {
        self.text_before(span.start);
        let depth = self.open.iter().rposition(|it| self.tags.elements[it.0].tag == tag);
        let Some(depth) = depth else { return self.pass(span) };
        self.close_from(depth + 1);
        let element = &mut self.tags.elements[self.open[depth].0];
        (element.content.end, element.span.end) = (span.start.max(element.content.start), span.end);
        element.is_whole = true;
        self.open.pop();
        self.pass(span);
    }

    /// Ends the open elements from this depth on, which have no end tags.
    fn close_from(&mut self, depth: usize) {
        let is_at_end = self.at == self.base + self.markup.len() as u32 && depth == 0;
        for (index, _) in self.open.drain(depth..) {
            let element = &mut self.tags.elements[index];
            (element.content.end, element.span.end) = (self.last, self.last);
            element.is_whole = !is_at_end;
        }
    }
}

/// Whether HTML lets a writer leave out the end tag of this element.
pub(super) fn has_optional_end(tag: &str) -> bool {
    lists(OPTIONAL_ENDS, tag)
}
