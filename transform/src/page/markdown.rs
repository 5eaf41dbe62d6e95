//! Markdown and Mermaid as HTML, with the way from each place in it back to the source.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use oxc::span::Span;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};
use rustc_hash::FxHashMap;
use viv_identity::markup::{Element, Form, Text};
use viv_profiles::SourceKind;

use crate::kind;
use crate::limits::MAX_ATTRIBUTES;

/// The frame draws a diagram in it.
const DIAGRAM: &str = "<div data-viv-diagram></div>\n";

pub(super) struct Rendered {
    pub html: String,
    /// In the order of the HTML.
    pieces: Vec<Piece>,
    /// By where their elements start in the HTML.
    pub diagrams: FxHashMap<u32, Diagram>,
    /// Where the text stops being read, because it has too many parts.
    pub excess: Option<Span>,
}

pub(super) struct Diagram {
    pub text: String,
    /// Each line in the source, less the white space at its edges.
    pub lines: Vec<Span>,
}

/// What one event of the parser has written.
#[derive(Clone, Copy)]
struct Piece {
    /// Where it starts in the HTML.
    at: u32,
    source: Span,
    /// Whether it is HTML in the source too.
    is_copied: bool,
}

/// The whole of `content` as one diagram.
pub(super) fn lone_diagram(text: &str, content: Span) -> Rendered {
    let code = content.source_text(text).trim_end();
    let source = Span::sized(content.start, code.len() as u32);
    let diagram = Diagram { text: code.replace("\r\n", "\n"), lines: line_spans(text, source) };
    let pieces = vec![Piece { at: 0, source, is_copied: false }];
    Rendered {
        html: DIAGRAM.into(),
        pieces,
        diagrams: [(0, diagram)].into_iter().collect(),
        excess: None,
    }
}

/// Reads `content` as GitHub does.
pub(super) fn render(text: &str, content: Span, is_prefix: bool) -> Rendered {
    let markdown = content.source_text(text);
    let mut options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, markdown.starts_with("---"));
    let place = |range: Range<usize>| {
        let kept = markdown.get(range.clone()).unwrap_or_default().trim_end_matches(['\n', '\r']);
        Span::sized(content.start + range.start as u32, kept.len() as u32)
    };
    let mut parser =
        Parser::new_ext(markdown, options).into_offset_iter().map(|it| (it.0, place(it.1)));
    let mut events: Vec<(Event, Span)> = parser.by_ref().take(MAX_ATTRIBUTES).collect();
    let excess = parser.next().map(|it| it.1);
    name_headings(&mut events);

    let (output, mut pieces, mut diagrams) =
        (RefCell::new(String::new()), Vec::new(), FxHashMap::default());
    let mut events = events.into_iter();
    let noted = std::iter::from_fn(|| {
        let (mut event, mut source) = events.next()?;
        let at = output.borrow().len() as u32;
        let is_copied = matches!(event, Event::Html(_) | Event::InlineHtml(_));
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = &event
            && info.split(' ').next().and_then(kind::of_language) == Some(SourceKind::Mermaid)
            // Half a diagram does not parse, so a stream shows its text.
            && !(is_prefix && text[source.end as usize..].trim().is_empty())
        {
            diagrams.insert(at, take_diagram(&mut events, text));
            event = Event::Html(DIAGRAM.into());
        } else if let Event::End(_) = event {
            // The end of a table's head opens its body.
            source = Span::empty(source.end);
        }
        pieces.push(Piece { at, source, is_copied });
        Some(event)
    });
    _ = html::write_html_fmt(Shared(&output), noted);
    Rendered { html: output.into_inner(), pieces, diagrams, excess }
}

fn take_diagram<'e>(events: &mut impl Iterator<Item = (Event<'e>, Span)>, text: &str) -> Diagram {
    let (mut code, mut whole) = (String::new(), None::<Span>);
    while let Some((Event::Text(part), span)) = events.next() {
        code.push_str(&part);
        whole = Some(whole.map_or(span, |whole| whole.merge(span)));
    }
    Diagram { text: code, lines: whole.map_or(Vec::new(), |whole| line_spans(text, whole)) }
}

fn line_spans(text: &str, whole: Span) -> Vec<Span> {
    let lines = kind::lines(&text[..whole.end as usize], whole.start as usize);
    let span = |(at, line): (usize, &str)| {
        let indent = if line.trim().is_empty() { 0 } else { line.len() - line.trim_start().len() };
        Span::sized((at + indent) as u32, line.trim().len() as u32)
    };
    lines.take(MAX_ATTRIBUTES).map(span).collect()
}

/// Gives each heading the id by which a table of contents links to it.
fn name_headings(events: &mut [(Event, Span)]) {
    let (mut open, mut counts) = (None, FxHashMap::<String, u32>::default());
    for index in 0..events.len() {
        match (&events[index].0, &mut open) {
            (Event::Start(Tag::Heading { .. }), _) => open = Some((index, String::new())),
            (Event::Text(words) | Event::Code(words), Some((_, name))) => {
                let kept = words.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
                name.extend(
                    kept.flat_map(char::to_lowercase).map(|it| if it == ' ' { '-' } else { it }),
                );
            }
            (Event::End(TagEnd::Heading(_)), _) => {
                let Some((start, name)) = open.take().filter(|it| !it.1.is_empty()) else {
                    continue;
                };
                let count = *counts.entry(name.clone()).and_modify(|it| *it += 1).or_default();
                if let Event::Start(Tag::Heading { id, .. }) = &mut events[start].0 {
                    *id = Some(if count == 0 { name } else { format!("{name}-{count}") }.into());
                }
            }
            _ => {}
        }
    }
}

impl Rendered {
    /// An element of the HTML, with its places in the source `text`.
    pub fn locate(&self, element: &Element, text: &str) -> Element {
        let piece = self.piece_at(element.span.start);
        let is_generated = !piece.is_copied && !piece.source.is_empty();
        let span = if is_generated { piece.source } else { self.span(element.span, text) };
        let texts =
            element.texts.iter().map(|it| Text { span: self.span(it.span, text), computed: None });
        let is_diagram = self.diagrams.contains_key(&element.span.start);
        Element {
            tag: element.tag.clone(),
            form: if is_diagram { Form::Diagram } else { Form::Markdown },
            span,
            opening: Span::empty(span.start),
            is_whole: true,
            attributes: element.attributes.iter().filter(|it| it.name != "id").cloned().collect(),
            texts: texts.collect(),
            ..Element::default()
        }
    }

    fn piece_at(&self, at: u32) -> Piece {
        self.pieces[self.pieces.partition_point(|piece| piece.at <= at).saturating_sub(1)]
    }

    fn span(&self, Span { start, end, .. }: Span, text: &str) -> Span {
        let (first, last) = (self.piece_at(start), self.piece_at(end.saturating_sub(1)));
        let inside = |piece: Piece, at: u32| {
            let offset = (piece.source.start + at.saturating_sub(piece.at)).min(piece.source.end);
            text.floor_char_boundary(offset as usize) as u32
        };
        let start = if first.is_copied { inside(first, start) } else { first.source.start };
        let end = if last.is_copied { inside(last, end) } else { last.source.end };
        let words = text.get(start as usize..end as usize).unwrap_or_default();
        let blank =
            if words.trim().is_empty() { 0 } else { words.len() - words.trim_start().len() };
        Span::sized(start + blank as u32, words.trim().len() as u32)
    }
}

/// Lets the events be counted against the output while it is written.
struct Shared<'s>(&'s RefCell<String>);

impl fmt::Write for Shared<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().push_str(text);
        Ok(())
    }
}
