//! Text to syntax tree: the limits, the repairs that come before a tree exists, and syntax errors.

mod explain;
pub(crate) mod scan;

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::parser::{ParseOptions, Parser};
use oxc::span::{SourceType, Span};

use crate::repair::{clashes, duplicate_exports, fence, jsx_text};
use crate::{Problem, limits, typescript};

#[cfg(test)]
thread_local! {
    /// How often the parser has run.
    pub(crate) static PARSES: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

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

impl Parsed<'_> {
    /// Whether the tree can be used.
    pub fn is_ok(&self) -> bool {
        !self.problems.iter().any(Problem::is_error)
    }
}

/// Parses `source` in the language that the extension of `filename` names.
///
/// Call it, and whatever walks the tree, inside [`limits::with_stack`].
pub fn parse<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    filename: &str,
    goal: Goal,
) -> Parsed<'a> {
    let source_type = source_type(filename);
    let refuse = |problem| Parsed {
        problems: vec![problem],
        ..parse_strictly(allocator, "", source_type, goal)
    };
    if let Some(problem) = limits::check(source) {
        return refuse(problem);
    }
    let (text, warning) = match fence::find(source) {
        Some(fenced) if fenced.problem.is_error() => return refuse(fenced.problem),
        Some(fenced) => {
            let mut text = fence::blank_before(source, fenced.code);
            fence::push_blank(&mut text, &source[fenced.code.end as usize..]);
            (allocator.alloc_str(&text), Some(fenced.problem))
        }
        None => (source, None),
    };
    if let Some(problem) =
        limits::nesting(text, Span::sized(0, text.len() as u32), source_type.is_jsx())
    {
        return refuse(problem);
    }

    let mut parsed = parse_code(allocator, text, source_type, goal);
    if !parsed.is_ok() {
        crate::needs_whole();
        let parses_as = |source_type| parse_code(allocator, text, source_type, goal).is_ok();
        explain::reword(&mut parsed.problems, text, source_type, &parses_as);
    } else if let Some((repaired, warnings)) = clashes::without_clashing_icons(&parsed.program) {
        parsed = parse_code(allocator, allocator.alloc_str(&repaired), source_type, goal);
        parsed.problems.extend(warnings);
    }
    parsed.problems.splice(0..0, warning);
    parsed
}

/// Parses a script of a page, in which nothing is repaired.
pub(crate) fn parse_script<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    source_type: SourceType,
    goal: Goal,
) -> Parsed<'a> {
    match limits::nesting(text, Span::sized(0, text.len() as u32), source_type.is_jsx()) {
        Some(problem) => {
            Parsed { problems: vec![problem], ..parse_strictly(allocator, "", source_type, goal) }
        }
        None => parse_code(allocator, text, source_type, goal),
    }
}

/// Parses text that has no fences and is within the limits. Errors are in oxc's words.
pub(crate) fn parse_code<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    source_type: SourceType,
    goal: Goal,
) -> Parsed<'a> {
    let parsed = parse_strictly(allocator, text, source_type, goal);
    if parsed.is_ok() || !source_type.is_jsx() {
        return parsed;
    }
    crate::needs_whole();
    let Some((masked, warnings)) = jsx_text::mask(text) else { return parsed };
    let mut repaired = parse_strictly(allocator, allocator.alloc_str(&masked), source_type, goal);
    if repaired.is_ok() {
        jsx_text::restore(&mut repaired.program, text);
        repaired.problems.extend(warnings);
    }
    repaired
}

fn parse_strictly<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    source_type: SourceType,
    goal: Goal,
) -> Parsed<'a> {
    #[cfg(test)]
    PARSES.set(PARSES.get() + 1);
    let options = ParseOptions {
        allow_return_outside_function: goal == Goal::FunctionBody,
        ..ParseOptions::default()
    };
    let parsed = Parser::new(allocator, text, source_type).with_options(options).parse();
    if parsed.diagnostics.errors().next().is_some() {
        crate::needs_whole();
    }
    let errors = parsed.diagnostics.errors().filter(|error| !duplicate_exports::is_refusal(error));
    let problems = if parsed.panicked {
        errors.map(|error| Problem::from_oxc("syntax", error)).collect()
    } else {
        errors.map(|error| typescript::judge(error, &parsed.program)).collect()
    };
    Parsed { problems, program: parsed.program }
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
