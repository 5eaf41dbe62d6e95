//! Shows the frame each value that is thrown. Only an `Error` has a stack, so the frame takes one
//! for the others while it can.
//!
//! ```text
//! throw "text"               throw ($viv.thrown??(v=>v))(("text"))
//! Promise.reject(code)       Promise.reject(($viv.thrown??(v=>v))((code)))
//! ```
//!
//! In a frame without the helper, the value is thrown as it is.

use oxc::ast::ast::{CallExpression, Expression, NewExpression};
use oxc::ast_visit::VisitJs;
use oxc::span::GetSpan;

use super::Emitter;

impl<'a> Emitter<'_, 'a> {
    /// Visits `value`, which the code that starts at `blamed` throws.
    #[inline(never)]
    pub(super) fn thrown(&mut self, blamed: u32, value: &Expression<'a>) {
        let is_error = matches!(value, Expression::NewExpression(new)
            if self.global(&new.callee).is_some_and(|name| name.ends_with("Error")));
        if !self.is_guarded || is_error {
            return self.visit_expression(value);
        }
        self.out.copy_to(value.span().start);
        self.out.mark(blamed);
        self.out.write("($viv.thrown??(v=>v))((");
        self.visit_expression(value);
        self.out.insert(value.span().end, "))");
    }

    /// Remembers the second parameter in `new Promise((resolve, reject) => …)`.
    pub(super) fn note_executor(&mut self, new: &NewExpression<'a>) -> Option<()> {
        self.global(&new.callee).filter(|&name| name == "Promise")?;
        let parameters = match new.arguments.first()?.as_expression()? {
            Expression::ArrowFunctionExpression(arrow) => &arrow.params,
            Expression::FunctionExpression(function) => &function.params,
            _ => return None,
        };
        let reject = parameters.items.get(1)?.pattern.get_binding_identifier()?;
        self.rejecters.insert(reject.symbol_id.get()?);
        Some(())
    }

    /// If `call` rejects a promise: where its name starts, and the reason.
    #[inline(never)]
    pub(super) fn rejection<'c>(
        &self,
        call: &'c CallExpression<'a>,
    ) -> Option<(u32, &'c Expression<'a>)> {
        let name = match &call.callee {
            Expression::Identifier(name) if !self.rejecters.is_empty() => {
                self.rejecters.contains(&self.symbol(name)?).then_some(name.span)?
            }
            Expression::StaticMemberExpression(member) if member.property.name == "reject" => {
                (self.global(&member.object)? == "Promise").then_some(member.property.span)?
            }
            _ => return None,
        };
        let [reason] = call.arguments.as_slice() else { return None };
        Some((name.start, reason.as_expression()?))
    }

    fn global(&self, value: &Expression<'a>) -> Option<&'a str> {
        let Expression::Identifier(name) = value else { return None };
        self.symbol(name).is_none().then_some(name.name.as_str())
    }
}
