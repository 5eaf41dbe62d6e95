//! Lets the frame stop code that never yields.
//!
//! ```text
//! while (busy) step();            while (busy) {--$viv.fuel<0&&$viv.tick(0);step();}
//! n => fib(n - 1)                 n => [--$viv.fuel<0&&$viv.tick(0),fib(n - 1)][1]
//! catch { … }                     catch {$viv.check(); … }
//! ```
//!
//! `tick` looks at the clock and throws once the time is up. `check` throws again from then on, so
//! no handler can swallow it. Even a function that calls nothing is guarded: a built-in can call it
//! without end, as `Array.from` does with an iterator.

use oxc::ast::ast::{BlockStatement, Expression, FunctionBody, Statement};
use oxc::ast_visit::VisitJs;
use oxc::span::{GetSpan, Span};

use super::Emitter;

impl<'a> Emitter<'_, 'a> {
    pub(super) fn loop_body(&mut self, owner: Span, body: &Statement<'a>) {
        if !self.is_guarded {
            return self.visit_statement(body);
        }
        if let Statement::BlockStatement(block) = body {
            self.guard(block.span.start + 1, "", owner, ";");
            return self.visit_statements(&block.body);
        }
        self.guard(body.span().start, "{", owner, ";");
        self.visit_statement(body);
        self.out.insert(body.span().end, "}");
    }

    pub(super) fn function_body(&mut self, owner: Span, body: &FunctionBody<'a>) {
        self.visit_directives(&body.directives);
        if self.is_guarded {
            let start = body.directives.last().map_or(body.span.start + 1, |last| last.span.end);
            self.guard(start, "", owner, ";");
        }
        self.visit_statements(&body.statements);
    }

    pub(super) fn concise_body(&mut self, owner: Span, body: &Expression<'a>) {
        if !self.is_guarded {
            return self.visit_expression(body);
        }
        // WebKit drops a function from the stack when it ends in a call, and the frame reads the stack
        // to learn whose a timer is.
        let may_end_in_call = matches!(
            body.get_inner_expression(),
            Expression::CallExpression(_)
                | Expression::ChainExpression(_)
                | Expression::ConditionalExpression(_)
                | Expression::LogicalExpression(_)
        );
        let (open, close) = if may_end_in_call { ("[", "][1]") } else { ("(", ")") };
        self.guard(body.span().start, open, owner, ",");
        self.visit_expression(body);
        self.out.insert(body.span().end, close);
    }

    /// The block of a `catch` or `finally`.
    pub(super) fn recovery_block(&mut self, block: &BlockStatement<'a>) {
        if self.is_guarded {
            self.out.insert(block.span.start + 1, "$viv.check();");
        }
        self.visit_statements(&block.body);
    }

    /// The mark is where the loop or function starts, in bytes of the text that was handed in.
    /// A text that a profile has rewritten has no such place.
    fn guard(&mut self, offset: u32, before: &str, owner: Span, after: &str) {
        let mark = self.original.map_or(owner.start, |it| it.origin.offset(owner.start));
        let mark = if self.settings.has_sites { mark } else { u32::MAX };
        self.out.insert(offset, before);
        self.out.write("--$viv.fuel<0&&$viv.tick(");
        self.out.write_number(mark);
        self.write_page_key();
        self.out.write(")");
        self.out.write(after);
    }
}
