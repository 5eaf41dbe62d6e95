//! Reads a bare `>`, `}` or `<` in JSX text as the character that it is.
//!
//! The parser is given a copy with a stand-in of one byte for each, and the text nodes of the tree
//! then get their own characters back.

use oxc::ast::ast::{JSXText, Program};
use oxc::ast_visit::VisitJsMut;
use oxc::span::Span;

use crate::Problem;
use crate::parse::scan::{Kind, Scanner};

/// More warnings of one kind tell a model nothing new.
const MAX_WARNINGS: usize = 10;

/// `text` with a stand-in for each bare character, and the warnings. None if it has none.
pub fn mask(text: &str) -> Option<(String, Vec<Problem>)> {
    let mut masked = String::new();
    let mut warnings = Vec::new();
    // `<!--` is a comment that went wrong, and must not show.
    let is_text = |span: Span| !text[span.start as usize..].starts_with("<!");
    for token in
        Scanner::whole(text, true).filter(|token| token.kind == Kind::Bare && is_text(token.span))
    {
        masked.push_str(&text[masked.len()..token.span.start as usize]);
        masked.push('~');
        if warnings.len() < MAX_WARNINGS {
            warnings.push(bare_character(token.span, token.span.source_text(text)));
        }
    }
    (!warnings.is_empty()).then(|| {
        masked.push_str(&text[masked.len()..]);
        (masked, warnings)
    })
}

/// Undoes [`mask`] in the tree that was parsed from its result.
pub fn restore<'a>(program: &mut Program<'a>, text: &'a str) {
    program.source_text = text;
    Restore(text).visit_program(program);
}

struct Restore<'a>(&'a str);

impl<'a> VisitJsMut<'a> for Restore<'a> {
    fn visit_jsx_text(&mut self, text: &mut JSXText<'a>) {
        text.value = text.span.source_text(self.0).into();
        text.raw = Some(text.value);
    }
}

fn bare_character(span: Span, character: &str) -> Problem {
    Problem::warning(
        "bare-jsx-character",
        span,
        format!("A bare `{character}` in JSX text was read as text."),
    )
    .with_help(format!("Write `{{\"{character}\"}}`."))
}
