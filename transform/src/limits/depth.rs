//! Estimates the height of the syntax tree from the tokens.
//!
//! Brackets are not the only nesting: `a + b + c` and `if … else if …` make trees as tall as they
//! are long. Each construct costs a share of one budget, in proportion to the stack that it takes.

use oxc::span::Span;

use crate::Problem;
use crate::parse::scan::{Kind, Nest, Scanner, Word};

/// The most brackets, elements, templates or type arguments inside one another.
pub const MAX_NESTING: u32 = 400;
/// The most links in a chain that nests to the right: `else if`, `?:`, `=>`, `=`, `!`.
pub const MAX_RIGHT_CHAIN: u32 = 2 * MAX_NESTING;
/// The most links in a chain that nests to the left: `+`, `&&`, `.name`, calls.
pub const MAX_LEFT_CHAIN: u32 = 8 * MAX_NESTING;

const LEFT: u32 = 1;
const RIGHT: u32 = MAX_LEFT_CHAIN / MAX_RIGHT_CHAIN;
const NEST: u32 = MAX_LEFT_CHAIN / MAX_NESTING;
/// A quarter more than the limits, for the functions and statements around a construct at its limit.
const BUDGET: u32 = MAX_LEFT_CHAIN + MAX_LEFT_CHAIN / 4;

/// The costs inside one bracket.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Of everything around it.
    outside: u32,
    /// Of the `if`s and loops that govern the current statement.
    statement: u32,
    /// Of the `<` that no `>` has closed. Type arguments nest across commas.
    angles: u32,
    /// Of the operators in the current expression.
    chain: u32,
    /// How many `?` in it wait for their `:`.
    conditions: u32,
    /// Of its tallest bracket, which later operators push further down.
    tallest: u32,
    /// Of the tallest finished expression.
    height: u32,
}

impl Level {
    fn open_cost(&self) -> u32 {
        self.statement + self.angles + self.chain
    }

    fn end_expression(&mut self) {
        self.height = self.height.max(self.open_cost() + self.tallest);
        (self.chain, self.conditions, self.tallest) = (0, 0, 0);
    }
}

/// The refusal, at the first token that takes the tree past the limits.
pub fn measure(text: &str, code: Span, has_jsx: bool) -> Option<Problem> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    for token in Scanner::new(text, code, has_jsx) {
        if token.previous == Kind::Semicolon || token.starts_statement() {
            level.end_expression();
            level.angles = 0;
            if token.kind != Kind::Word(Word::Else) {
                level.statement = 0;
            }
        }
        match token.kind {
            Kind::Open(nest) => {
                // A call, an index or a tagged template.
                if matches!(nest, Nest::Paren | Nest::Bracket | Nest::Template)
                    && token.previous.ends_operand()
                {
                    level.chain += LEFT;
                }
                outer.push(level);
                level =
                    Level { outside: level.outside + level.open_cost() + NEST, ..Level::default() };
            }
            Kind::Close(_) => {
                level.end_expression();
                let height = level.height + NEST;
                level = outer.pop().unwrap_or_default();
                level.tallest = level.tallest.max(height);
                continue;
            }
            Kind::Comma | Kind::TemplateMiddle => {
                level.end_expression();
                continue;
            }
            Kind::Less => level.angles += NEST,
            Kind::Greater if level.angles > 0 => level.angles -= NEST,
            Kind::Word(Word::If | Word::Loop) => level.statement += RIGHT,
            // A label nests. The `:` of a conditional is paid for by its `?`.
            Kind::Colon if level.conditions > 0 => level.conditions -= 1,
            Kind::Colon => level.chain += RIGHT,
            Kind::Question => {
                (level.chain, level.conditions) = (level.chain + RIGHT, level.conditions + 1)
            }
            Kind::Arrow | Kind::Assign | Kind::Prefix | Kind::At | Kind::Word(Word::Prefix) => {
                level.chain += RIGHT
            }
            Kind::Word(Word::Infix) if token.span.source_text(text) == "extends" => {
                level.chain += RIGHT
            }
            // `case 1: case 2:` is flat.
            Kind::Word(Word::Statement) if token.previous == Kind::Colon => level.end_expression(),
            Kind::Binary
            | Kind::Greater
            | Kind::Dot
            | Kind::Postfix
            | Kind::Template
            | Kind::Word(Word::Infix) => level.chain += LEFT,
            Kind::TypeArguments => {
                level.tallest = level.tallest.max(type_argument_cost(token.span.source_text(text)))
            }
            _ => continue,
        }
        if outer.len() > MAX_NESTING as usize
            || level.outside + level.open_cost() + level.tallest > BUDGET
        {
            return Some(too_deep(token.span));
        }
    }
    None
}

/// The scanner takes a tag's type arguments as one token, so each mark in it counts.
fn type_argument_cost(arguments: &str) -> u32 {
    arguments.bytes().filter(|byte| matches!(byte, b'<' | b'(' | b'[' | b'{' | b'?')).count() as u32
        * NEST
}

fn too_deep(span: Span) -> Problem {
    let message = format!(
        "The code is nested too deeply here. The limits are {MAX_NESTING} brackets or elements inside one another, \
         {MAX_RIGHT_CHAIN} links of `else if` or `?:`, and {MAX_LEFT_CHAIN} operators or calls in a row."
    );
    Problem::error("too-deep", span, message).with_help(
        "Split it into several functions or variables, or build it from an array in a loop.",
    )
}
