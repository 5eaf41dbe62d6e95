//! Builds syntax from snippets of JavaScript, which are easier to check than builder calls.
//!
//! Each `HOLE` in a snippet takes the next expression, and the function body `{ BODY }` takes
//! statements. The snippet's own nodes get the empty span, so that nothing maps to them.

use std::cell::Cell;

use oxc::allocator::{Allocator, ArenaVec};
use oxc::ast::ast::*;
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitJsMut, walk_js_mut};
use oxc::parser::Parser;
use oxc::span::{SPAN, SourceType, Span};

/// The marks are not ASCII, so that they do not meet a name from the source in a snippet.
pub const HOLE: &str = "ǂhole";
pub const BODY: &str = "ǂbody";

pub type Statements<'a> = ArenaVec<'a, Statement<'a>>;

pub struct Templates<'a> {
    pub ast: AstBuilder<'a>,
    allocator: &'a Allocator,
    /// The start of each generated name. The source holds it nowhere.
    pub prefix: String,
    names: Cell<u32>,
}

impl<'a> Templates<'a> {
    pub fn new(allocator: &'a Allocator, source: &str) -> Self {
        let longest = source
            .split("_ts")
            .skip(1)
            .map(|after| after.bytes().take_while(|&byte| byte == b'_').count() + 1)
            .max();
        let prefix = format!("_ts{}", "_".repeat(longest.unwrap_or(0)));
        Self { ast: AstBuilder::new(allocator), allocator, prefix, names: Cell::new(0) }
    }

    /// A name that nothing else has.
    pub fn fresh_name(&self) -> &'a str {
        self.allocator.alloc_str(&format!(
            "{}{}",
            self.prefix,
            self.names.replace(self.names.get() + 1)
        ))
    }

    pub fn list<T>(&self) -> ArenaVec<'a, T> {
        ArenaVec::new_in(&self.ast)
    }

    pub fn statements(&self, code: &str, holes: Vec<Expression<'a>>) -> Statements<'a> {
        self.around(code, holes, None)
    }

    pub fn around(
        &self,
        code: &str,
        holes: Vec<Expression<'a>>,
        body: Option<Statements<'a>>,
    ) -> Statements<'a> {
        let parsed =
            Parser::new(self.allocator, self.allocator.alloc_str(code), SourceType::mjs()).parse();
        debug_assert!(!parsed.panicked, "{code}");
        let mut statements = parsed.program.body;
        Fill { holes: holes.into_iter(), body }.visit_statements(&mut statements);
        statements
    }

    pub fn expression(&self, code: &str, holes: Vec<Expression<'a>>) -> Expression<'a> {
        match self.statements(&format!("0,{code}"), holes).pop() {
            Some(Statement::ExpressionStatement(statement)) => match statement.unbox().expression {
                Expression::SequenceExpression(sequence) => {
                    sequence.unbox().expressions.swap_remove(1)
                }
                other => other,
            },
            _ => unreachable!("not an expression: {code}"),
        }
    }

    pub fn members(
        &self,
        code: &str,
        holes: Vec<Expression<'a>>,
    ) -> ArenaVec<'a, ClassElement<'a>> {
        match self.expression(&format!("class{{{code}}}"), holes) {
            Expression::ClassExpression(class) => class.unbox().body.unbox().body,
            _ => unreachable!("not class members: {code}"),
        }
    }

    /// The function that `source`, a file in `helpers/`, exports. It is hoisted, and named `name`.
    pub fn helper(&self, source: &str, name: &str) -> Statements<'a> {
        self.statements(
            &source.replacen("export default function ", &format!("function {name}"), 1),
            Vec::new(),
        )
    }
}

/// `text` as a string literal.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

struct Fill<'a> {
    holes: std::vec::IntoIter<Expression<'a>>,
    body: Option<Statements<'a>>,
}

impl<'a> VisitJsMut<'a> for Fill<'a> {
    fn visit_span(&mut self, span: &mut Span) {
        *span = SPAN;
    }

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::Identifier(name) if name.name == HOLE => {
                if let Some(filling) = self.holes.next() {
                    *expression = filling;
                }
            }
            _ => walk_js_mut::walk_expression(self, expression),
        }
    }

    fn visit_function_body(&mut self, body: &mut FunctionBody<'a>) {
        let is_hole = match body.statements.first() {
            Some(Statement::ExpressionStatement(only)) => only.expression.is_specific_id(BODY),
            _ => false,
        };
        match self.body.take_if(|_| is_hole) {
            Some(statements) => (body.span, body.statements) = (SPAN, statements),
            None => walk_js_mut::walk_function_body(self, body),
        }
    }
}
