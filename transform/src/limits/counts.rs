//! Refuses text that is within the limit on size, but so dense that its tree would take gigabytes.

use oxc::span::Span;

use crate::Problem;
use crate::parse::scan::{Kind, Nest, Token};

/// The most JSX elements in one program. Each takes about 700 bytes, however short it is.
pub const MAX_ELEMENTS: usize = 250_000;

/// The most attributes in a page, or pieces of text in a Markdown document.
pub const MAX_ATTRIBUTES: usize = 1_000_000;

/// The most names, operators and pairs of brackets in one file. Strings and numbers are free.
pub const MAX_TOKENS: usize = 4_000_000;

/// The tokens of one file so far.
#[derive(Default)]
pub(super) struct Counts {
    elements: usize,
    tokens: usize,
}

impl Counts {
    /// The refusal, if `token` is one too many.
    #[inline]
    pub fn add(&mut self, token: &Token) -> Option<Problem> {
        use Kind::{Close, Colon, Comma, Literal, Semicolon, String};
        self.elements += usize::from(token.kind == Kind::Open(Nest::Tag));
        self.tokens += usize::from(!matches!(
            token.kind,
            Literal | String | Comma | Colon | Semicolon | Close(_)
        ));
        if self.elements > MAX_ELEMENTS {
            return Some(too_many_elements(token.span));
        }
        (self.tokens > MAX_TOKENS).then(|| too_many_tokens(token.span))
    }
}

/// The error for a page with too many parts.
pub fn too_much_markup(span: Span) -> Problem {
    let message = format!(
        "The page has more than {MAX_ELEMENTS} elements, or more than {MAX_ATTRIBUTES} attributes or pieces of text."
    );
    Problem::error("too-large", span, message).with_help("Send a smaller page.")
}

/// `span` is the first element past the limit.
#[cold]
pub fn too_many_elements(span: Span) -> Problem {
    let message =
        format!("The source has more than {MAX_ELEMENTS} JSX elements, which is the limit.");
    Problem::error("too-large", span, message)
        .with_help("Make elements that repeat from an array, with `map`.")
}

#[cold]
fn too_many_tokens(span: Span) -> Problem {
    let message = format!(
        "The file has more than {MAX_TOKENS} names, operators and brackets, which is the limit."
    );
    Problem::error("too-large", span, message)
        .with_help("Keep large data out of the source, and read it through a capability.")
}
