//! HTML, SVG, Mermaid and Markdown, in the linked form.
//!
//! A frame's policy runs no inline code, and only the browser's parser can build the tree that a page
//! means. So a page becomes a module whose default export holds its markup, with a stamp on each
//! element, and beside that its scripts and handlers as guarded text.
//!
//! ```text
//! <p onclick="hi()">        html: '<p data-viv-at="0" onclick="hi()">…', handlers: [{ site: 0, code }]
//! <script>…</script>        scripts: [{ type: "classic", code }]
//! <link href="a.css" …>     html: "…<style>" + $viv0.default + "</style>…"
//! ```
//!
//! `tags` and `markdown` list the elements, `document` writes the module, `script` compiles code, with
//! `written` and `flow` for the sites in it, and `links` and `styles` follow addresses.

mod beside;
mod document;
mod flow;
mod joined;
mod links;
mod map;
mod markdown;
mod script;
mod styles;
mod tags;
mod written;

use std::collections::BTreeSet;

use oxc::allocator::Allocator;
use oxc::span::Span;
use viv_identity::markup::Element;
use viv_profiles::SourceKind;

use crate::files::{File, Files};
use crate::interface::Interface;
use crate::{Module, Problem, Profile, capabilities, kind, limits};
pub(crate) use beside::{Company, read_beside};
pub use links::library_at;
pub(crate) use script::code_near;
pub use script::compile_handler;

/// A file to read, and what for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'r> {
    pub allocator: &'r Allocator,
    pub files: &'r Files<'r>,
    pub file: File<'r>,
    pub profile: Option<&'r Profile>,
    /// False if only the sites are wanted.
    pub links: bool,
    pub is_prefix: bool,
}

/// All that a page, or a file beside one, gives.
#[derive(Default)]
pub(crate) struct Read {
    pub elements: Vec<Element>,
    pub problems: Vec<Problem>,
    pub module: Module,
    pub interface: Interface,
    pub mentions: BTreeSet<String>,
    pub capabilities: capabilities::Found,
    /// The paths that lead to no file.
    pub missing: Vec<String>,
    /// Whether it is a prefix that has nothing to show yet.
    pub is_blank: bool,
    /// Only the page itself has one.
    pub company: Option<Company>,
}

/// Reads the entry of a program, which is a page of this kind.
pub(crate) fn read(request: Request, kind: SourceKind) -> Read {
    let text = request.file.text;
    if let Some(problem) = limits::check(text) {
        return Read { problems: vec![problem], ..Read::default() };
    }
    let (mut content, warning) = kind::content(text, kind);
    if request.is_prefix {
        content = without_unfinished_end(text, content, kind);
    }
    let rendered = match kind {
        SourceKind::Markdown => Some(markdown::render(text, content, request.is_prefix)),
        SourceKind::Mermaid => Some(markdown::lone_diagram(text, content)),
        _ => None,
    };
    let mut read = document::write(request, kind, content, rendered);
    read.problems.extend(warning);
    read
}

/// The sites of one file of a page, as [`read`] or [`read_beside`] finds them.
pub(crate) fn elements(file: File, kind: Option<SourceKind>) -> Vec<Element> {
    limits::with_stack(file.text.len(), || {
        let (allocator, files) = (&Allocator::default(), &Files::lone(file.text, Some(file.name)));
        let request =
            Request { allocator, files, file, profile: None, links: false, is_prefix: false };
        match kind {
            Some(kind) => read(request, kind).elements,
            None => read_beside(request, &Company::default()).elements,
        }
    })
}

/// Why `markup` cannot take an element's place, if it cannot.
pub(crate) fn flaw_of_replacement(markup: &str) -> Option<&'static str> {
    let elements = tags::read(markup, 0).elements;
    let is_open = |it: &Element| !it.is_whole && !tags::has_optional_end(&it.tag);
    let last = elements.iter().rfind(|it| it.parent.is_none());
    if elements.iter().any(is_open) {
        Some("One of its elements has no end tag.")
    } else if elements.first().is_none_or(|first| first.span.start > 0)
        || last.is_none_or(|last| (last.span.end as usize) < markup.len())
    {
        Some("It must start and end with an element.")
    } else {
        None
    }
}

/// A stream may stop inside a tag's first signs, a character reference or a closing fence. Each
/// would show as text for a moment.
fn without_unfinished_end(text: &str, content: Span, kind: SourceKind) -> Span {
    let mut kept = content.source_text(text);
    if content.end as usize == text.len() && kind != SourceKind::Markdown {
        kept = kept.trim_end_matches('`');
        let name = kept.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
        let cut = [(name, "&"), (kept, "</"), (kept, "<")];
        kept = cut.iter().find_map(|(text, end)| text.strip_suffix(end)).unwrap_or(kept);
    }
    Span::sized(content.start, kept.len() as u32)
}

/// The error of a build that has been asked for a page, and reads none.
pub(crate) fn not_built() -> Problem {
    Problem::error("unsupported-kind", Span::empty(0), "This wasm reads no pages.")
        .with_help("Give the package's `dist/viv.wasm` as the `wasm` option.")
}
