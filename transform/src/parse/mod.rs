//! Text to syntax tree.

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::parser::{ParseOptions, Parser};
use oxc::span::SourceType;

use crate::Problem;

/// What a text is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// An ES module.
    Module,
    /// The body of an async function, so `return` may stand at the top level.
    FunctionBody,
}

/// A syntax tree, and what was found on the way to it.
pub struct Parsed<'a> {
    /// Its `source_text`, which the output is copied from, has the byte offsets of the text as it
    /// was handed in. Parentheses are kept as nodes. JSX text is read from `JSXText::value`.
    pub program: Program<'a>,
    /// With an error among them, the tree is not used.
    pub problems: Vec<Problem>,
}

/// Parses `source` in the language that the extension of `filename` names.
pub fn parse<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    filename: &str,
    goal: Goal,
) -> Parsed<'a> {
    let options = ParseOptions {
        allow_return_outside_function: goal == Goal::FunctionBody,
        ..ParseOptions::default()
    };
    let parsed =
        Parser::new(allocator, source, source_type(filename)).with_options(options).parse();
    let problems = parsed.diagnostics.errors().map(|error| Problem::from_oxc("syntax", error));
    Parsed { problems: problems.collect(), program: parsed.program }
}

/// JavaScript may hold JSX, `.ts` may not, and an unknown extension means TSX.
pub fn source_type(filename: &str) -> SourceType {
    match filename.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "js" | "jsx" | "mjs" | "cjs" => SourceType::jsx(),
        "ts" | "mts" | "cts" => SourceType::ts(),
        _ => SourceType::tsx(),
    }
    .with_module(true)
}
