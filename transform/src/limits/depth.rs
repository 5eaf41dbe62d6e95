//! Estimates the height of the syntax tree from the tokens.
//!
//! Brackets are not the only nesting: `a + b + c` and `if … else if …` make trees as tall as they
//! are long. Each construct costs a share of one budget, in proportion to the stack that it takes.

use oxc::span::Span;

use crate::Problem;
use crate::parse::scan::{Kind, Nest, Scanner, Word};

/// This many brackets, elements, templates or type arguments inside one another always fit.
pub const MAX_NESTING: u32 = 500;
/// So do this many links of a chain that nests to the right: `else if`, `?:`, `=>`, `=`, `!`.
pub const MAX_RIGHT_CHAIN: u32 = 1000;
/// So do this many links of a chain that nests to the left: `+`, `&&`, `.name`, calls.
pub const MAX_LEFT_CHAIN: u32 = 2000;

/// About the stack that V8 gives wasm, the least of the three engines. The costs were measured there.
const BUDGET: u32 = 5400;
const LEFT: u32 = 2;
const RIGHT: u32 = 3;
const STATEMENT: u32 = 4;
const ANGLE: u32 = 7;

/// The parser reads what follows `a <` as a type first, and again if it is not one. Each expression
/// inside such a type, as in `a < (b = a < (b = …`, doubles the work.
const MAX_REREADS: u8 = 8;

fn cost(nest: Nest) -> u32 {
    match nest {
        Nest::Tag | Nest::Element => 3,
        Nest::Paren | Nest::Head | Nest::Container => 5,
        Nest::Brace | Nest::Template => 7,
        Nest::Bracket => 9,
    }
}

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
    /// Whether this may be inside type arguments.
    in_angles: bool,
    /// How many expressions around it may be inside type arguments.
    rereads: u8,
}

impl Level {
    fn open_cost(&self) -> u32 {
        self.statement + self.angles + self.chain
    }

    fn start_expression(&mut self) {
        self.rereads += u8::from(std::mem::take(&mut self.in_angles));
    }

    fn end_expression(&mut self) {
        self.height = self.height.max(self.open_cost() + self.tallest);
        (self.chain, self.conditions, self.tallest) = (0, 0, 0);
    }
}

/// The refusal, at the first token that takes the tree past the limits.
#[inline(never)]
pub fn measure(text: &str, code: Span, has_jsx: bool) -> Option<Problem> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let (mut type_end, mut last_end) = (0, 0);
    for token in Scanner::new(text, code, has_jsx) {
        // In an interface, a line that ends in `>` or `void` needs no semicolon.
        let follows_type = std::mem::replace(&mut last_end, token.span.end) == type_end
            || token.previous == Kind::Word(Word::Prefix);
        let starts_member =
            token.on_new_line && follows_type && token.kind == Kind::Word(Word::Name);
        if token.previous == Kind::Semicolon || token.starts_statement() || starts_member {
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
                let is_type = level.in_angles || level.angles > 0;
                let starts_key = matches!(
                    token.previous,
                    Kind::Open(Nest::Brace) | Kind::Comma | Kind::Semicolon
                );
                level = Level {
                    outside: level.outside + level.open_cost() + cost(nest),
                    in_angles: is_type && nest != Nest::Tag,
                    rereads: level.rereads,
                    ..Level::default()
                };
                if nest == Nest::Bracket && starts_key {
                    level.start_expression();
                }
                if nest == Nest::Tag {
                    level.tallest = token.span.source_text(text).matches('.').count() as u32 * LEFT;
                }
            }
            Kind::Close(nest) => {
                level.end_expression();
                let height = level.height + cost(nest);
                level = outer.pop().unwrap_or_default();
                level.tallest = level.tallest.max(height);
                continue;
            }
            Kind::Comma | Kind::TemplateMiddle => {
                level.end_expression();
                continue;
            }
            Kind::Less => level.angles += ANGLE,
            Kind::Greater if level.angles > 0 => {
                (level.angles, type_end) = (level.angles - ANGLE, token.span.end)
            }
            Kind::Word(Word::If | Word::Loop) => level.statement += STATEMENT,
            // A label nests. The `:` of a conditional is paid for by its `?`.
            Kind::Colon if level.conditions > 0 => level.conditions -= 1,
            Kind::Colon => level.chain += LEFT,
            Kind::Question => {
                (level.chain, level.conditions) = (level.chain + RIGHT, level.conditions + 1)
            }
            Kind::Assign => {
                level.chain += RIGHT;
                level.start_expression();
            }
            Kind::Arrow | Kind::Prefix | Kind::At | Kind::Word(Word::Prefix) => {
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
            // A union of types is flat, and some list thousands of names. Bitwise chains are short.
            Kind::Bar => level.chain += LEFT / 2,
            Kind::TypeArguments => {
                level.tallest = level.tallest.max(type_argument_cost(token.span.source_text(text)))
            }
            _ => continue,
        }
        if level.outside + level.open_cost() + level.tallest > BUDGET || level.rereads > MAX_REREADS
        {
            return Some(too_deep(token.span));
        }
    }
    None
}

/// The scanner takes a tag's type arguments as one token, so each mark in it counts.
fn type_argument_cost(arguments: &str) -> u32 {
    arguments.bytes().filter(|byte| matches!(byte, b'<' | b'(' | b'[' | b'{' | b'?')).count() as u32
        * ANGLE
}

#[inline(never)]
fn too_deep(span: Span) -> Problem {
    let message = format!(
        "The code is nested too deeply here. Stay within {MAX_NESTING} brackets or elements inside one another, \
         {MAX_RIGHT_CHAIN} links of `else if` or `?:`, and {MAX_LEFT_CHAIN} operators or calls in a row."
    );
    Problem::error("too-deep", span, message).with_help(
        "Split it into several functions or variables, or build it from an array in a loop.",
    )
}
