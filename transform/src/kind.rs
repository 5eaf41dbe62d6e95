//! What kind of source a text is: by its name, by its fence, or where it is plain about it.
//!
//! A text that can be read as a program is one, so a reply with a component in it stays a script
//! whatever else it holds.

use oxc::allocator::Allocator;
use oxc::span::Span;
use viv_profiles::SourceKind;

use crate::files::extension;
use crate::parse::{Goal, parse};
use crate::repair::{self, fence, reasoning};
use crate::{Problem, limits};

/// The diagrams whose first line is their name alone, or with one of [`DIAGRAM_OPTIONS`].
const DIAGRAMS: &str = "sequenceDiagram classDiagram stateDiagram erDiagram journey gantt pie \
    quadrantChart requirementDiagram gitGraph mindmap timeline kanban sankey xychart block packet \
    architecture radar treemap graph flowchart C4Context C4Container C4Component C4Dynamic \
    C4Deployment";
const DIAGRAM_OPTIONS: &str = "TD TB BT LR RL title showData horizontal";

/// The kind of the entry called `name`. A text that has no name is judged by what it holds.
pub fn kind_of(name: Option<&str>, text: &str) -> SourceKind {
    let named = name.and_then(|name| of_language(extension(name)));
    if text.len() > limits::MAX_SOURCE_BYTES {
        return named.unwrap_or_default();
    }
    let Some(named) = named else {
        let is_script = name.is_some_and(crate::files::has_script_extension);
        return of_text(text, !is_script);
    };
    // Any name but a script's own used to mean TSX.
    let is_program = text.contains("export default")
        && of_text(text, true) == SourceKind::Script
        && match fence::find(text) {
            Some(fenced) => fenced.code.size() as usize * 2 > text.len(),
            None => fence::starts_like_code(text),
        };
    if is_program { SourceKind::Script } else { named }
}

/// What a lone text of this kind is called, if it has been given no name.
pub fn default_name(kind: SourceKind) -> &'static str {
    match kind {
        SourceKind::Script => crate::files::DEFAULT_FILENAME,
        SourceKind::Html => "index.html",
        SourceKind::Svg => "image.svg",
        SourceKind::Mermaid => "diagram.mmd",
        SourceKind::Markdown => "document.md",
    }
}

/// The kind of page that a file's extension or a fence's language names.
pub(crate) fn of_language(language: &str) -> Option<SourceKind> {
    Some(match &*language.to_ascii_lowercase() {
        "html" | "htm" | "xhtml" => SourceKind::Html,
        "svg" => SourceKind::Svg,
        "mmd" | "mermaid" => SourceKind::Mermaid,
        "md" | "markdown" => SourceKind::Markdown,
        _ => return None,
    })
}

/// Without `may_be_fragment`, tags that could also be JSX are.
fn of_text(text: &str, may_be_fragment: bool) -> SourceKind {
    let answer = answer(text).source_text(text);
    if let Some(kind) = of_start(answer) {
        let is_plain = kind == SourceKind::Mermaid || starts_with(answer, "<!doctype");
        let is_page = is_plain || may_be_fragment && !is_jsx(answer);
        return if is_page { kind } else { SourceKind::Script };
    }
    if !is_heading(answer) && fence::starts_like_code(answer) {
        return SourceKind::Script;
    }
    let blocks = blocks(answer);
    let page = blocks.iter().filter(|it| it.kind.is_some()).max_by_key(|it| it.rank());
    let headings = answer.lines().filter(|line| is_heading(line)).count();
    let is_most = |block: &Block| block.code.size() as usize * 2 > answer.len();
    let kind = match page {
        Some(page) if page.is_document || is_most(page) => page.kind,
        // A text about its blocks, such as a report with a diagram.
        _ if is_heading(answer) && (page.is_none() || headings > 1) => Some(SourceKind::Markdown),
        Some(page) if page.kind != Some(SourceKind::Markdown) => page.kind,
        _ => match markup_line(answer).filter(|_| blocks.is_empty() && may_be_fragment) {
            Some(at) if !is_jsx(answer) => of_start(&answer[at..]),
            _ if is_markdown(answer, headings, &blocks) => Some(SourceKind::Markdown),
            _ => page.and_then(|page| page.kind),
        },
    };
    kind.filter(|_| !has_program(text, answer, &blocks)).unwrap_or_default()
}

/// The kind that the first words of `text` show.
fn of_start(text: &str) -> Option<SourceKind> {
    let mut rest = text.trim_start();
    while let Some((open, close)) =
        [("<!--", "-->"), ("<?", ">")].into_iter().find(|(open, _)| rest.starts_with(open))
    {
        let Some((_, after)) = rest[open.len()..].split_once(close) else {
            return Some(SourceKind::Html);
        };
        rest = after.trim_start();
    }
    let Some(tag) = rest.strip_prefix('<') else {
        return is_diagram(text).then_some(SourceKind::Mermaid);
    };
    if starts_with(tag, "svg") || starts_with(tag, "!doctype svg") {
        let has_more = text.rsplit_once("</svg>").is_some_and(|(_, after)| after.contains("</"));
        return Some(if has_more { SourceKind::Html } else { SourceKind::Svg });
    }
    tag.starts_with(|it: char| it.is_ascii_alphabetic() || it == '!').then_some(SourceKind::Html)
}

fn is_diagram(text: &str) -> bool {
    let text = text.trim_start();
    let body = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let mut body = body.map_or(text, |(_, body)| body).trim_start();
    while body.starts_with("%%") {
        let end = if body.starts_with("%%{") { "}%%" } else { "\n" };
        body = body.split_once(end).map_or("", |(_, rest)| rest.trim_start());
    }
    let line = body.split(['\n', ';']).next().unwrap_or_default();
    let mut words = line.split_whitespace().map(|word| word.trim_end_matches(':'));
    let name = words.next().unwrap_or_default();
    let name = ["-beta", "-v2", "-elk"].iter().find_map(|it| name.strip_suffix(it)).unwrap_or(name);
    let lists = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    lists(DIAGRAMS, name) && words.next().is_none_or(|word| lists(DIAGRAM_OPTIONS, word))
}

/// Whether tags with no document around them are React's.
fn is_jsx(text: &str) -> bool {
    let outside_scripts = text.split("<script").next().unwrap_or(text);
    let is_document = ["<html", "<head", "<body"].iter().any(|tag| outside_scripts.contains(tag));
    !is_document && (outside_scripts.contains(" className=") || outside_scripts.contains("={"))
        || text.contains("\nexport default ") && !text.contains("</")
        || outside_scripts.contains("\nexport default ") && !is_document
}

fn is_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    (1..=6).contains(&(line.len() - title.len())) && title.starts_with(' ')
}

/// Prose alone is more often an apology than a document, so it takes some of Markdown's marks.
fn is_markdown(text: &str, headings: usize, blocks: &[Block]) -> bool {
    let is_marked =
        |line: &&str| ["- ", "* ", "1. ", "> ", "|"].iter().any(|it| line.starts_with(it));
    let has_code = blocks.iter().any(|block| block.code.size() as usize * 2 > text.len());
    !has_code && (headings > 0 || text.lines().filter(is_marked).count() > 1)
}

/// Whether a reply holds a component, or the start of one.
fn has_program(text: &str, answer: &str, blocks: &[Block]) -> bool {
    let Some(fenced) = fence::find(text).filter(|it| !it.code.is_empty()) else { return false };
    let code = fenced.code.source_text(text);
    // What a page's own text quotes is no part of the reply.
    let is_quoted = blocks
        .iter()
        .any(|block| block.kind.is_some() && block.code.source_text(answer).contains(code.trim()));
    let is_react = blocks.iter().any(|block| block.is_react) && !fenced.is_closed;
    let exports = code.contains("export default") || code.contains("module.exports");
    !is_quoted
        && (is_react
            || exports
            || limits::with_stack(text.len(), || {
                let allocator = Allocator::default();
                let parsed = parse(&allocator, text, crate::files::DEFAULT_FILENAME, Goal::Module);
                match parsed.is_ok() {
                    true => repair::default_export(&parsed.program).0.is_some(),
                    false => blocks.iter().any(|block| block.is_react),
                }
            }))
}

/// The part of `text` that is a page of this kind, and the warning if anything else was left out.
pub(crate) fn content(text: &str, kind: SourceKind) -> (Span, Option<Problem>) {
    let whole = answer(text);
    let answer = whole.source_text(text);
    let place = |span: Span| span.move_right(whole.start);
    let is_markup = |kind| matches!(kind, SourceKind::Html | SourceKind::Svg);
    let is_alike = |other: SourceKind| other == kind || is_markup(other) && is_markup(kind);
    let blocks = if of_start(answer).is_some() { Vec::new() } else { blocks(answer) };
    let wanted = blocks.iter().filter(|block| block.kind.is_some_and(is_alike));
    let block = wanted.max_by_key(|block| block.rank()).filter(|block| {
        kind != SourceKind::Markdown || block.code.size() as usize * 2 > answer.len()
    });
    if let Some(block) = block {
        return (place(block.code), Some(fence::unwrapped(place(block.fence), blocks.len() - 1)));
    }
    if kind == SourceKind::Markdown {
        return (whole, None);
    }

    let start = if of_start(answer).is_some() { 0 } else { markup_line(answer).unwrap_or(0) };
    // The opening fence may have been part of the prompt, and prose may follow the page.
    let root = if kind == SourceKind::Svg { "</svg>" } else { "</html>" };
    let root_end = rfind(answer, root).map(|at| at + root.len());
    let last_tag = if is_markup(kind) { answer.rfind("</").unwrap_or(0) } else { 0 };
    let end = match root_end {
        Some(end) if last_tag < end => end,
        _ => lines(answer, last_tag).find(|it| is_fence(it.1)).map_or(answer.len(), |it| it.0),
    };
    let code = place(Span::new(start as u32, end.max(start) as u32));
    let has_prose = start > 0 || !answer[end..].trim().is_empty();
    (code, has_prose.then(|| prose_ignored(Span::empty(if start > 0 { 0 } else { code.end }))))
}

/// `text` without its byte order mark, and without the reasoning at its head.
fn answer(text: &str) -> Span {
    let words = |text: &'_ str| text.trim_start_matches('\u{feff}').trim_start().len();
    let start = &text[text.len() - words(text)..];
    let is_page =
        of_start(start).is_some() && !start.starts_with("<th") && !start.starts_with("<rea");
    let reasoning = if is_page { Vec::new() } else { reasoning::find(text) };
    let from = reasoning.last().map_or(0, |last| last.end as usize);
    Span::new((text.len() - words(&text[from..])) as u32, text.len() as u32)
}

/// Where the first line starts that opens a document or an image.
fn markup_line(text: &str) -> Option<usize> {
    let opens = |line: &str| ["<!doctype", "<html", "<svg"].iter().any(|it| starts_with(line, it));
    lines(text, 0).find(|(_, line)| opens(line)).map(|(at, _)| at)
}

/// A fenced block.
struct Block {
    fence: Span,
    code: Span,
    /// `None` unless it is a page.
    kind: Option<SourceKind>,
    /// Whether it is a whole HTML document.
    is_document: bool,
    is_react: bool,
}

impl Block {
    fn rank(&self) -> (bool, u32) {
        (self.is_document, self.code.size())
    }
}

fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut from) = (Vec::new(), 0);
    let mut has_root_end = true;
    while let Some((at, line, marks)) = opening_fence(text, from) {
        let start = at + line.len();
        let info = line[marks.len()..].trim();
        let word = info.split([' ', ':', '{']).next().unwrap_or_default();
        let language = if word.contains('.') { extension(word) } else { word };
        let rest = text[start..].trim_start();
        let head = &rest[..rest.floor_char_boundary(400)];
        let kind = match of_language(language) {
            Some(SourceKind::Html) if starts_with(head, "<svg") => Some(SourceKind::Svg),
            None if matches!(language, "" | "xml") && !is_jsx(head) => {
                of_start(head).filter(|&it| language.is_empty() || it == SourceKind::Svg)
            }
            named => named,
        };
        let is_document = kind == Some(SourceKind::Html)
            && (starts_with(head, "<!doctype") || starts_with(head, "<html"));
        let closes = |line: &str| is_fence(line) && line.trim_start().starts_with(marks);
        // A script may hold a fence of its own, and so may Markdown.
        let root_end = (is_document && has_root_end).then(|| text[start..].find("</html>"));
        has_root_end &= root_end != Some(None);
        let inside = root_end.flatten().map_or(0, |at| at + "</html>".len());
        let mut nested = 0;
        let close = lines(text, start + inside).find(|(_, line)| {
            if kind == Some(SourceKind::Markdown) && line.trim_start().starts_with(marks) {
                nested += if closes(line) { -1 } else { 1 };
                return nested < 0;
            }
            closes(line)
        });
        let end = close.map_or(text.len(), |(at, _)| at);
        blocks.push(Block {
            fence: Span::sized(at as u32, line.trim_end().len() as u32),
            code: Span::new(start as u32, end as u32),
            kind,
            is_document,
            is_react: ["tsx", "jsx", "react"].iter().any(|it| it.eq_ignore_ascii_case(language)),
        });
        from = close.map_or(text.len(), |(at, line)| at + line.len());
    }
    blocks
}

/// The next fence that opens a block: where it starts, the rest of its line, and its marks.
fn opening_fence(text: &str, from: usize) -> Option<(usize, &str, &str)> {
    lines(text, from).find_map(|(at, line)| {
        let fence = fence::next_fence(line, 0)?;
        let (before, info) = (&line[..fence.start as usize], &line[fence.end as usize..]);
        let opens = before.trim().is_empty() || of_language(info.trim()).is_some();
        (opens && !info.contains('`'))
            .then(|| (at + before.len(), &line[before.len()..], fence.source_text(line)))
    })
}

fn is_fence(line: &str) -> bool {
    let marks = line.trim();
    marks.len() >= 3 && (marks.bytes().all(|it| it == b'`') || marks.bytes().all(|it| it == b'~'))
}

/// Each line from `from` on with its line break, and where it starts.
pub(crate) fn lines(text: &str, mut from: usize) -> impl Iterator<Item = (usize, &str)> {
    text[from..].split_inclusive('\n').map(move |line| {
        from += line.len();
        (from - line.len(), line)
    })
}

/// In any case. `start` is ASCII.
pub(crate) fn starts_with(text: &str, start: &str) -> bool {
    text.as_bytes().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start.as_bytes()))
}

fn rfind(text: &str, tag: &str) -> Option<usize> {
    text.rmatch_indices("</").map(|it| it.0).find(|&at| starts_with(&text[at..], tag))
}

fn prose_ignored(span: Span) -> Problem {
    Problem::warning("prose", span, "The text around the page was ignored.")
        .with_help("Send the page alone.")
}

/// The error for a source that is no page, under a profile that shows nothing else.
pub(crate) fn unsupported(profile: &str) -> Problem {
    let message = format!(
        "The source is not HTML, SVG, Mermaid or Markdown, so the profile `{profile}` cannot show it."
    );
    Problem::error("unsupported-kind", Span::empty(0), message).with_help(
        "Write one HTML page. For components, the host can add `loadReactProfile()` to `profile`.",
    )
}
