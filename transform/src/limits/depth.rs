//! Estimates the height of the syntax tree from the tokens.
//!
//! Brackets are not the only nesting: `a + b + c` and `if … else if …` make trees as tall as they
//! are long. Each construct costs a share of one budget, in proportion to the stack that it takes.

use oxc::span::Span;

use super::counts::Counts;
use crate::Problem;
use crate::parse::scan::{Kind, Nest, Scanner, Token, Word};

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
    /// Of the operators between the operands of the current expression.
    chain: u32,
    /// Of the members, calls and prefixes of the current operand.
    operand: u32,
    /// Of the costliest operand before it. Operands stand side by side, so theirs do not add up.
    costliest: u32,
    /// How many `?` in it wait for their `:`.
    conditions: u32,
    /// Of its tallest bracket, which later operators push further down.
    tallest: u32,
    /// Of the tallest finished expression.
    height: u32,
    /// Whether this may be inside type arguments.
    in_angles: bool,
    /// Whether the current expression has an `extends`, so that a `?` may be part of a type.
    has_extends: bool,
    /// Whether the current statement, or one around it, is a `type` or an `interface`.
    is_type: bool,
    /// How many expressions around it may be inside type arguments.
    rereads: u8,
}

impl Level {
    fn open_cost(&self) -> u32 {
        self.statement + self.angles + self.chain + self.operand.max(self.costliest)
    }

    fn end_operand(&mut self) {
        self.costliest = self.costliest.max(std::mem::take(&mut self.operand));
    }

    fn link(&mut self, cost: u32) {
        self.end_operand();
        self.chain += cost;
    }

    /// What follows cannot be a type, so each open `<` was a comparison.
    fn end_angles(&mut self) {
        self.chain += std::mem::take(&mut self.angles) / ANGLE * LEFT;
    }

    fn start_expression(&mut self) {
        self.rereads += u8::from(std::mem::take(&mut self.in_angles));
    }

    fn end_expression(&mut self) {
        self.height = self.height.max(self.open_cost() + self.tallest);
        (self.chain, self.conditions, self.tallest) = (0, 0, 0);
        (self.operand, self.costliest, self.has_extends) = (0, 0, false);
    }
}

/// The refusal, at the first token that takes the tree past the limits.
pub fn measure(text: &str, code: Span, has_jsx: bool) -> Option<Problem> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let (mut type_end, mut last, mut counts) = (0, Span::empty(0), Counts::default());
    for token in Scanner::new(text, code, has_jsx) {
        if let Some(problem) = counts.add(&token) {
            return Some(problem);
        }
        let previous = std::mem::replace(&mut last, token.span);
        let follows_type = previous.end == type_end || token.previous == Kind::Word(Word::Prefix);
        if token.previous == Kind::Semicolon
            || token.starts_statement()
            || starts_member(&token, text, follows_type, level.is_type)
        {
            level.end_expression();
            level.angles = 0;
            level.is_type = outer.last().is_some_and(|outer| outer.is_type);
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
                    level.operand += LEFT;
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
                    is_type: level.is_type,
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
            Kind::Colon if level.conditions > 0 => {
                level.conditions -= 1;
                level.end_operand();
            }
            Kind::Colon => level.link(LEFT),
            Kind::Question => {
                if !level.has_extends {
                    level.end_angles();
                }
                level.conditions += 1;
                level.link(RIGHT);
            }
            Kind::Assign => {
                level.link(RIGHT);
                level.start_expression();
            }
            Kind::Arrow => level.link(RIGHT),
            Kind::Prefix | Kind::Word(Word::Prefix) => level.operand += RIGHT,
            // The decorators of one member are a list.
            Kind::At => {
                level.end_operand();
                level.operand += RIGHT;
            }
            Kind::Dot | Kind::Postfix | Kind::Template => level.operand += LEFT,
            Kind::Word(Word::Infix) if token.span.source_text(text) == "extends" => {
                level.has_extends = true;
                level.link(RIGHT);
            }
            Kind::Word(Word::Name) if token.previous == token.kind && !token.on_new_line => {
                level.is_type |= matches!(previous.source_text(text), "type" | "interface");
            }
            // `case 1: case 2:` is flat.
            Kind::Word(Word::Statement) if token.previous == Kind::Colon => level.end_expression(),
            // So is a union or an intersection of types, and some list thousands of names.
            Kind::Bar | Kind::Binary if level.is_type => level.end_operand(),
            Kind::Bar if token.previous == Kind::String => level.end_operand(),
            // This may be a union too. Bitwise chains are short.
            Kind::Bar => level.link(LEFT / 2),
            Kind::Binary if matches!(token.span.source_text(text), "&&" | "||" | "??") => {
                level.end_angles();
                level.link(LEFT);
            }
            Kind::Binary | Kind::Greater | Kind::Word(Word::Infix) => level.link(LEFT),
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

/// Whether a member of a class or an interface starts here, though no semicolon came before it.
fn starts_member(token: &Token, text: &str, follows_type: bool, is_in_type: bool) -> bool {
    let follows_body = token.previous == Kind::Close(Nest::Brace);
    match token.kind {
        // A type may end in `>` or `void`.
        Kind::Word(Word::Name) | Kind::String | Kind::Literal | Kind::At => {
            token.on_new_line && follows_type
        }
        // A computed key, or a signature. A function's body is not indexed or called in a chain.
        Kind::Open(Nest::Bracket | Nest::Paren) => {
            follows_body
                || is_in_type
                    && token.on_new_line
                    && (follows_type || token.previous.ends_operand())
        }
        Kind::Binary => follows_body && token.span.source_text(text) == "*",
        _ => false,
    }
}

/// The scanner takes a tag's type arguments as one token, so each mark in it counts.
fn type_argument_cost(arguments: &str) -> u32 {
    arguments.bytes().filter(|byte| matches!(byte, b'<' | b'(' | b'[' | b'{' | b'?')).count() as u32
        * ANGLE
}

fn too_deep(span: Span) -> Problem {
    let message = format!(
        "The code is nested too deeply here. Stay within {MAX_NESTING} brackets or elements inside one another, \
         {MAX_RIGHT_CHAIN} links of `else if` or `?:`, and {MAX_LEFT_CHAIN} operators or calls in a row."
    );
    Problem::error("too-deep", span, message).with_help(
        "Split it into several functions or variables, or build it from an array in a loop.",
    )
}
