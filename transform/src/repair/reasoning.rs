//! Finds a model's reasoning in its reply. It is never the answer, even where it holds code.
//!
//! ```text
//! <think>A draft: …</think> The answer.      Also <thinking>, and anywhere between the fences.
//! <think>A draft: …                          The stream has not reached the answer yet.
//! A draft: …</think> The answer.             The opening tag was part of the prompt.
//! ```
//!
//! A text that starts as a program does has none, whatever its strings and JSX hold.

use oxc::span::Span;

use super::fence::{next_fence, starts_like_code};
use crate::parse::scan::{Kind, Scanner, Word};

const TAGS: [(&str, &str); 4] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
];

/// Keywords that the scanner takes for names. No other two names stand side by side in code.
const NAMELIKE: &str = "abstract accessor asserts async break class continue declare defer enum \
    function get global implements infer interface is let module namespace override private \
    protected public readonly set source static type unique using";

/// The rest of a line is read again after each stretch, so only this many are looked for.
const MAX_STRETCHES: usize = 64;

/// How many tokens of the first line are looked at, to tell a sentence from a statement.
const FIRST_TOKENS: usize = 12;

/// The stretches of reasoning with their tags, in order. One that is not closed runs to the end.
pub fn find(text: &str) -> Vec<Span> {
    if is_program(text) { Vec::new() } else { find_in_reply(text) }
}

fn find_in_reply(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut lines = Lines { text, at: 0, fence: None };
    // The start of the reasoning that is open, and the tag that closes it.
    let mut open: Option<(usize, &str)> = None;
    while let Some(line) = lines.next() {
        let (mut from, to) = (line.span.start as usize, line.span.end as usize);
        if open.is_none() && !line.is_fenced {
            let words = trim_start(&text[from..to]);
            if let Some((opening, closing)) = TAGS.iter().find(|tags| words.starts_with(tags.0)) {
                open = Some((to - words.len(), closing));
                from = to - words.len() + opening.len();
            }
        }
        let rest = &text[from..to];
        let end = match open {
            // A draft may break off with its fence open. Its own tags are indented, or share a line.
            Some((_, tag)) if line.is_fenced => rest.starts_with(tag).then_some(tag.len()),
            Some((_, tag)) => end_of(tag, rest),
            None if line.is_fenced || !found.is_empty() => None,
            None => TAGS.iter().find_map(|(_, tag)| {
                let end = end_of(tag, rest)?;
                let is_at_edge = rest.trim().starts_with(tag) || rest[end..].trim().is_empty();
                (is_at_edge && !text[from + end..].trim().is_empty()).then_some(end)
            }),
        };
        let Some(end) = end.map(|end| from + end) else { continue };
        let start = open.take().map_or(0, |(opened, _)| opened);
        found.push(Span::new(start as u32, end as u32));
        if found.len() == MAX_STRETCHES || is_program(&text[end..]) {
            break;
        }
        lines = Lines { text, at: end, fence: None };
    }
    found.extend(open.map(|(start, _)| Span::new(start as u32, text.len() as u32)));
    // `<think>Hi</think>` with nothing else is an element.
    let is_element = |only: &Span| {
        open.is_none()
            && trim_start(&text[..only.start as usize]).is_empty()
            && matches!(text[only.end as usize..].trim(), "" | ";")
            && next_fence(text, 0).is_none()
    };
    if found.first().is_some_and(is_element) { Vec::new() } else { found }
}

/// Where the first `tag` in `line` ends, unless it is only quoted.
fn end_of(tag: &str, line: &str) -> Option<usize> {
    let mut ends = line.match_indices(tag).map(|(start, _)| (start, start + tag.len()));
    let is_quoted = |&(start, end): &(usize, usize)| {
        let quotes = ['`', '"', '\''];
        line[..start].ends_with(quotes)
            && line[end..].starts_with(quotes)
            && !line[end..].starts_with("```")
    };
    ends.find(|place| !is_quoted(place)).map(|(_, end)| end)
}

fn trim_start(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_start()
}

/// Whether the text opens with code, and not with a sentence, a fence or reasoning.
fn is_program(text: &str) -> bool {
    let words = trim_start(text);
    if words.starts_with("import ") || words.starts_with("export ") {
        return true;
    }
    let mut tokens = Scanner::whole(words, true);
    let Some(first) = tokens.next() else { return false };
    if matches!(first.kind, Kind::Open(_)) {
        return !TAGS.iter().any(|(opening, _)| words.starts_with(opening));
    }
    if words.starts_with("```") || words.starts_with("~~~") {
        return false;
    }
    let is_plain = |span: Span| !NAMELIKE.split(' ').any(|word| word == span.source_text(words));
    let (mut last, mut is_statement) = (first, false);
    for token in tokens.take(FIRST_TOKENS).take_while(|token| !token.on_new_line) {
        let is_name = token.kind == Kind::Word(Word::Name);
        if is_name && last.kind == token.kind && is_plain(last.span) && is_plain(token.span) {
            return false;
        }
        // `run(…)`, `rows = …` or `window.rows`.
        is_statement |= last.span == first.span
            && first.kind == Kind::Word(Word::Name)
            && match token.kind {
                Kind::Open(_) => token.span.start == first.span.end,
                Kind::Dot => words[token.span.end as usize..].starts_with(char::is_alphabetic),
                kind => kind == Kind::Assign,
            };
        last = token;
    }
    is_statement || starts_like_code(words)
}

/// The lines of a reply.
struct Lines<'t> {
    text: &'t str,
    at: usize,
    /// The one that is open.
    fence: Option<&'t str>,
}

struct Line {
    span: Span,
    /// Whether it is code: it lies between fences, and is not one of them.
    is_fenced: bool,
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let rest = &self.text[self.at..];
        let end = memchr::memchr(b'\n', rest.as_bytes());
        let line = &rest[..end.map_or(rest.len(), |end| end + 1)];
        let span = Span::sized(self.at as u32, line.len() as u32);
        self.at += line.len();
        let was_fenced = self.fence.is_some();
        if let Some(fence) = next_fence(line, 0) {
            let (marks, after) = (fence.source_text(line), line[fence.end as usize..].trim());
            let starts_line = trim_start(line).starts_with(marks);
            self.fence = match self.fence {
                Some(open)
                    if marks.starts_with(open) && (after.is_empty() || after.starts_with("</")) =>
                {
                    None
                }
                None if next_fence(after, 0).is_none() && (starts_line || !after.contains(' ')) => {
                    Some(marks)
                }
                unchanged => unchanged,
            };
        }
        (!line.is_empty()).then_some(Line { span, is_fenced: was_fenced && self.fence.is_some() })
    }
}
